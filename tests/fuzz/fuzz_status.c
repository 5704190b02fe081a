/* A search's status and its advice, here in one file, are refused or can be shown. */
#include "cli/status/annex.h"
#include "cli/status/status.h"
#include "fuzz/stored.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char checkpoint[LG_PATH_SIZE], path[LG_PATH_SIZE];
    const char *folder = scratch_folder();
    require(freopen("/dev/null", "w", stdout));
    require(lg_path_format(checkpoint, NULL, "%s/search", folder) &&
            annex_path(checkpoint, "", path, NULL) && lg_make_folders(path, NULL));
    require(annex_path(checkpoint, "status.json", path, NULL) &&
            lg_file_write_unsynced(path, data, size, NULL));
    require(annex_path(checkpoint, "advice.json", path, NULL) &&
            lg_file_write_unsynced(path, data, size, NULL));

    lg_error error = {0};
    json_t *status = status_of(checkpoint, LG_ENGLISH, &error);
    require(status || error.message[0]);
    if (status) {
        lg_position root;
        lg_game line;
        require(status_root(status, &root, NULL) && lg_game_init(&line, &root, NULL));
        status_print(status, &line, LG_ENGLISH, size % 2);
        lg_game_destroy(&line);
    }
    json_decref(status);
    return 0;
}
