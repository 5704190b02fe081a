#include "cli/tables/subcommands.h"

static const cli_command *const subcommands[] = {&tables_build, &tables_list,   &tables_probe,
                                                 &tables_stats, &tables_verify, NULL};

const cli_command tables_command = {
    .name = "tables",
    .summary = "build, probe, survey and check the endgame tablebases",
    .description = "They give perfect antichess with up to four men, and five on request. "
                   "Each stalemate rule has its own.",
    .subcommands = subcommands,
};
