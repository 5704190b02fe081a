#include "cli/status/naming.h"
#include "cli/status/status.h"

static const cli_option options[] = {
    [ADVICE_NONE] = {"free", CLI_TEXT, "MOVES", .help = "take back the advice on the last move"},
    [ADVICE_STEER] = {"to", CLI_TEXT, "MOVES", .help = "work on the last of these moves first"},
    [ADVICE_ASIDE] = {"aside", CLI_TEXT, "MOVES",
                      .help = "leave the last of these moves to the end"},
    {0},
};

static int run(const cli_args *args)
{
    if (!cli_given(args, "to") && !cli_given(args, "aside") && !cli_given(args, "free"))
        return cli_misuse(args, "give --to, --aside or --free");
    char path[LG_PATH_SIZE];
    lg_error error;
    if (!search_named(args, path, &error))
        return cli_report(&error);
    for (advice_kind kind = ADVICE_NONE; kind <= ADVICE_ASIDE; kind++) {
        const char *line;
        for (int i = 0; (line = cli_repeated(args, options[kind].name, i)); i++)
            if (!status_advise(path, line, cli_language(args), kind, &error))
                return cli_fail("--%s: %s", options[kind].name, error.message);
    }
    return CLI_DONE;
}

const cli_command steer_command = {
    .name = "steer",
    .operands = "[SEARCH]",
    .summary = "tell a search which move to work on first, or to set aside",
    .description = "Name the search as for `status`. The moves start at its root, and the advice "
                   "is on the last of them, whether attack or defence. A running search takes it "
                   "within seconds, and a stopped one when it goes on. It changes only the order "
                   "of the work, never the result.",
    .example = "--moves \"h3 Nh6\" --to \"g3 b5\"\nh3.checkpoint --aside \"g3 e5\"",
    .shared = CLI_POSITION | CLI_DATA,
    .options = options,
    .run = run,
};
