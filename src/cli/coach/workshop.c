#include "cli/coach/workshop.h"

#include "cli/tablebases.h"

bool workshop_open(lg_coach_options *shop, const cli_args *args, lg_error *error)
{
    *shop = (lg_coach_options){.hooks = cli_tables_hooks()};
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        if (!(shop->tables[rule] = cli_tables(args, (lg_stalemate)rule, error)))
            return false;
    return true;
}

lg_verify_options workshop_verifying(const lg_coach_options *shop, lg_rules rules)
{
    return (lg_verify_options){.tables = shop->tables[rules.stalemate], .hooks = shop->hooks};
}

bool workshop_print_pgn(const cli_args *args, lg_pgn *pgn, lg_error *error)
{
    bool ok = pgn && lg_pgn_write(pgn, cli_language(args), stdout, error);
    lg_pgn_destroy(pgn);
    return ok;
}
