#include "tablebase/set.h"

#include "rules/variant.h"
#include "tablebase/registry.h"

bool lg_tb_set_open(lg_tb_set *set, lg_tables_options options, lg_error *error)
{
    *set = (lg_tb_set){0};
    for (options.stalemate = 0; options.stalemate <= LG_STALEMATE_DRAW; options.stalemate++)
        if (!(set->by_rule[options.stalemate] = lg_tables_open(&options, error)))
            return false;
    return true;
}

void lg_tb_set_close(lg_tb_set *set)
{
    for (int rule = 0; rule <= LG_STALEMATE_DRAW; rule++)
        lg_tables_close(set->by_rule[rule]);
    *set = (lg_tb_set){0};
}

lg_tables *lg_tb_set_for(const lg_tb_set *set, lg_rules rules)
{
    return lg_is_plain_antichess(rules.variant) ? set->by_rule[rules.stalemate] : NULL;
}

lg_tables *lg_tb_set_ready(const lg_tb_set *set, lg_rules rules)
{
    lg_tables *tables = lg_tb_set_for(set, rules);
    lg_error error;
    if (tables && !lg_tables_build_all(tables, LG_TABLES_SMALL_MEN, NULL, &error))
        lg_registry_warn(tables, error.message, "play goes on without it");
    return tables;
}
