/* What the subcommands of `tables` share. */
#pragma once

#include "cli/cli.h"
#include "cli/tablebases.h"
#include "tablebase/estimate.h"

extern const cli_command tables_build, tables_list, tables_probe, tables_stats, tables_verify;

typedef int tables_work(const cli_args *args, lg_tables *tables);

/* Runs `work` with the tablebases of the rules in force, and returns its exit status. */
int tables_run(const cli_args *args, tables_work *work);
/* The same for work on their files, which fails where there is no data folder. */
int tables_run_in_folder(const cli_args *args, tables_work *work);

/* The stored class that an operand names. */
bool tables_class_named(const char *name, lg_class *key, lg_error *error);

/* Says on stderr what these classes, in build order, will cost, if a missing one has five men. */
void tables_warn_of_cost(lg_tables *tables, const lg_class *classes, int count);
void tables_warn_of_family(lg_tables *tables, lg_class key);
