/* The tables, progress and Ctrl-C that the commands about proofs share. */
#pragma once

#include "cli/cli.h"
#include "coach/coach.h"
#include "proof/verify.h"

/* Opens the tables of every stalemate rule, and catches Ctrl-C. */
bool workshop_open(lg_coach_options *shop, const cli_args *args, lg_error *error);

lg_verify_options workshop_verifying(const lg_coach_options *shop, lg_rules rules);

/* Writes a record that has just been made, and destroys it. NULL is its maker's failure. */
bool workshop_print_pgn(const cli_args *args, lg_pgn *pgn, lg_error *error);
