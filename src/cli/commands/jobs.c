#include "cli/jobs/subcommands.h"

const cli_command jobs_command = {
    .name = "jobs",
    .summary = "split a proof into job files for many machines, and merge their results",
    .description =
        "Largesse has no scheduler. Run the files with GNU parallel or a Slurm array, in "
        "any order and as often as need be.",
    .example = "split nf3 --moves Nf3 --winner black\nnext nf3\nmerge nf3 --proof nf3.lgp",
    .subcommands =
        (const cli_command *const[]){&jobs_split, &jobs_run, &jobs_next, &jobs_merge, NULL},
};
