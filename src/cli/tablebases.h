/* The one set of tablebases that all the parts of a command share. */
#pragma once

#include "cli/arguments.h"
#include "proof/verify.h"
#include "tablebase/material.h"
#include "tablebase/set.h"

/* Opened at the first call: in the data folder or else in memory, with warnings on stderr. */
const lg_tb_set *cli_tablebases(const cli_args *args, lg_error *error);

/* Those of one rule. */
lg_tables *cli_tables(const cli_args *args, lg_stalemate stalemate, lg_error *error);

/* After the command has ended. */
void cli_close_tablebases(void);

/* Progress on stderr, and Ctrl-C to stop: this calls cli_catch_interrupt(). */
lg_tables_hooks cli_tables_hooks(void);

/* Says on stderr that a search wants this five-man class, and what it will cost. */
void cli_announce_table(lg_tables *tables, lg_class key);

/* For checking a proof under these rules, with those hooks. */
lg_verify_options cli_verify_options(const lg_tb_set *set, lg_rules rules);

/* Verifies with those options. A refusal begins with `path`. */
bool cli_verify_proof(const cli_args *args, lg_proof *proof, const char *path, lg_error *error);
