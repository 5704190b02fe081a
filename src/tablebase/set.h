/* The tablebases of every stalemate rule. A process opens one set, and lends it to all its parts.
 */
#pragma once

#include <largesse/tables.h>

typedef struct lg_tb_set {
    lg_tables *by_rule[LG_STALEMATE_DRAW + 1];
} lg_tb_set;

/* The options' `stalemate` is ignored. Close the set even after a failure. */
bool lg_tb_set_open(lg_tb_set *set, lg_tables_options options, lg_error *error);
void lg_tb_set_close(lg_tb_set *set);

/* Whatever is built already, at once. NULL for rules that have no tablebases. */
lg_tables *lg_tb_set_for(const lg_tb_set *set, lg_rules rules);

/* The same after building any that are missing of up to three men, so not for a running clock. */
lg_tables *lg_tb_set_ready(const lg_tb_set *set, lg_rules rules);
