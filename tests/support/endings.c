#include "support/endings.h"

#include "rules/bitboard.h"

lg_material material_named(const char *name)
{
    lg_material material;
    lg_error error;
    assert_succeeds(lg_material_from_name(name, &material, &error), error);
    return material;
}

lg_tables *tables_with(const lg_tables_options *options, const char *name)
{
    lg_error error;
    lg_tables *tables = lg_tables_open(options, &error);
    assert_succeeds(tables && lg_tables_build(tables, material_named(name), NULL, &error), error);
    return tables;
}

lg_position random_ending(lg_random *random, const char *name, lg_stalemate stalemate)
{
    lg_material material = material_named(name);
    lg_rules rules = {LG_ANTICHESS, (uint8_t)stalemate};
    for (;;) {
        lg_setup setup = {.turn = lg_random_below(random, 2), .en_passant = LG_NO_SQUARE};
        int reversed = lg_random_below(random, 2), men = 0;
        lg_bitboard occupied = 0;
        for (int kind = 0; kind < 12; kind++)
            for (int i = 0; i < material.count[kind / 6][kind % 6]; i++, men++)
                occupied |= setup.men[kind / 6 ^ reversed][kind % 6] |=
                    lg_bit(lg_random_below(random, 64));
        lg_position position;
        if (lg_count(occupied) == men && !lg_position_from_setup(&position, rules, &setup, NULL))
            return position;
    }
}

lg_value value_at_end(const lg_position *position)
{
    lg_result result = lg_position_outcome(position).result;
    return result == LG_ONGOING                   ? LG_UNKNOWN
           : result == LG_DRAWN                   ? LG_DRAW
           : result == lg_win_for(position->turn) ? LG_WIN
                                                  : LG_LOSS;
}
