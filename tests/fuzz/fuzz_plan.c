/* A plan of jobs, which is also the plan of its job "e4" and that job's effort, is refused or
 * shown. */
#include "cli/jobs/plan.h"
#include "cli/status/status.h"
#include "fuzz/stored.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"plan.json", "e4.json", "plan.effort"};
    char path[LG_PATH_SIZE];
    const char *folder = scratch_folder();
    for (int i = 0; i < LG_COUNT_OF(names); i++)
        require(lg_path_format(path, NULL, "%s/%s", folder, names[i]) &&
                lg_file_write_unsynced(path, data, size, NULL));

    lg_error error = {0};
    json_t *status = status_of(folder, LG_ENGLISH, &error);
    require(status || error.message[0]);
    json_decref(status);

    plan whole;
    if (plan_read(&whole, folder, NULL))
        for (size_t i = 0; i < whole.jobs.count; i++)
            require(!strpbrk(whole.jobs.items[i].name, "/."));
    plan_destroy(&whole);
    return 0;
}
