/* For targets whose input is a file in a data folder. */
#pragma once

#include "fuzz/fuzz.h"
#include "support/support.h"

static void *data_folder;

static inline void remove_data_folder(void) { remove_scratch_folder(&data_folder); }

/* The same one for every input. */
static inline const char *scratch_folder(void)
{
    if (!data_folder)
        require(make_scratch_folder(&data_folder) == 0 && atexit(remove_data_folder) == 0);
    return data_folder;
}

/* Writes the input there with its checksum mended, and gives its path. */
static inline void store_input(const char *folder, const char *name, const uint8_t *data,
                               size_t size, char path[LG_PATH_SIZE])
{
    char *bytes = text_of(data, size);
    require(lg_path_format(path, NULL, "%s/%s", scratch_folder(), folder) &&
            lg_make_folders(path, NULL));
    require(lg_path_format(path, NULL, "%s/%s/%s", scratch_folder(), folder, name));
    mend_checksum(bytes, size);
    require(lg_file_write_unsynced(path, bytes, size, NULL));
    free(bytes);
}
