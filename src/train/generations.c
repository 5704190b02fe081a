#include "train/generations.h"

#include "base/compiler.h"

#include <unistd.h>

bool generation_path(char path[LG_PATH_SIZE], const char *folder, int number, const char *kind,
                     lg_error *error)
{
    return lg_path_format(path, error, "%s/%d.%s", folder, number, kind);
}

int generation_next(const char *folder)
{
    char path[LG_PATH_SIZE];
    int number = 1;
    while (generation_path(path, folder, number, "lgnet", NULL) && access(path, F_OK) == 0)
        number++;
    return number;
}

bool generation_load(sample_set *set, const char *folder, int number, int count, lg_error *error)
{
    for (int older = lg_max(1, number - count + 1); older <= number; older++) {
        char path[LG_PATH_SIZE];
        if (!generation_path(path, folder, older, "samples", error))
            return false;
        /* Old samples are large, and may well have been deleted. */
        if ((older == number || access(path, F_OK) == 0) && !samples_load(set, path, error))
            return false;
    }
    return true;
}
