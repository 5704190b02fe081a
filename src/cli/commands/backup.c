#include "cli/cli.h"

#include "base/file.h"
#include "server/sqlite_store.h"

#include <string.h>
#include <sys/stat.h>

static bool check_paths(const char *source, const char *target, lg_error *error)
{
    struct stat from, to;
    if (stat(source, &from) != 0)
        return lg_fail_errno(error, "cannot open %s", source);
    return stat(target, &to) != 0 || from.st_dev != to.st_dev || from.st_ino != to.st_ino ||
           lg_fail(error, LG_ERROR_IO, "%s is the table's own file; name another", target);
}

static int run(const cli_args *args)
{
    const char *target = args->operands[0];
    char source[LG_PATH_SIZE];
    refusal why;
    lg_buffer copy = {0};
    if (!cli_data_path(args, STORE_FILE, source, &why.error) ||
        !check_paths(source, target, &why.error))
        return cli_report(&why.error);
    if (!sqlite_store_back_up(source, &copy, &why))
        return cli_fail("%s: %s", source, why.error.message);
    umask(077); /* it holds the seats' secrets */
    bool ok = true;
    if (strcmp(target, "-") == 0)
        fwrite(copy.bytes, 1, copy.length, stdout);
    else if ((ok = lg_file_write(target, copy.bytes, copy.length, &why.error)))
        fprintf(stderr, "The games are backed up in %s.\n", target);
    lg_buffer_destroy(&copy);
    return ok ? CLI_DONE : cli_report(&why.error);
}

const cli_command backup_command = {
    .name = "backup",
    .operands = "FILE",
    .summary = "copy the table's games to a file",
    .description = "The copy is whole whether the table is open, closed or has crashed. It holds "
                   "the secrets of the seats, so keep it to yourself. A FILE of - is standard "
                   "output.\n"
                   "To restore it, choose Import on the table's Games page.",
    .example = "club.sqlite",
    .shared = CLI_DATA,
    .run = run,
};
