#include "coach/ending_drill.h"

#include "base/random.h"
#include "rules/movegen.h"
#include "tablebase/dtm.h"

/* The hardest of so many fit positions is taken, so that few are over at once. */
enum { CANDIDATES = 12, MOST_DRAWINGS = 20000, PER_MILLE = 1000 };

static bool place_by_lot(lg_material material, lg_rules rules, lg_random *random,
                         lg_position *position)
{
    lg_setup setup = {.en_passant = LG_NO_SQUARE, .fullmove_number = 1};
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            while (lg_count(setup.men[color][piece]) < material.count[color][piece])
                setup.men[color][piece] |= lg_bit(lg_random_below(random, 64));
    return lg_position_from_setup(position, rules, &setup, NULL) == LG_SETUP_OK;
}

/* The share of the moves that are worth less than `value`. */
static int pitfalls(lg_tables *tables, const lg_position *position, lg_value value)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    int count = 0;
    for (int i = 0; i < legal.count; i++) {
        lg_position next = *position;
        lg_play(&next, legal.moves[i]);
        count += lg_value_flipped(
                     lg_value_of_wdl(lg_tables_wdl(tables, &next, LG_TABLES_MAX_MEN))) < value;
    }
    return legal.count ? count * PER_MILLE / legal.count : 0;
}

/* 0 for a position that is unfit. */
static int hardness(lg_tables *tables, const lg_position *position, lg_value aim)
{
    lg_move captures[LG_MAX_MOVES];
    lg_ending ending;
    if (lg_position_outcome(position).result != LG_ONGOING ||
        lg_movegen_for(position->rules.variant)->captures(position, captures) ||
        lg_value_of_wdl(lg_tables_wdl(tables, position, LG_TABLES_MAX_MEN)) != aim ||
        !lg_tables_probe(tables, position, &ending, NULL, NULL))
        return 0;
    int share = pitfalls(tables, position, aim), dtm = lg_dtm_of(tables, position);
    return share ? share + (dtm == LG_NO_DTM ? ending.dtz : dtm) * PER_MILLE : 0;
}

bool lg_ending_draw_by_lot(lg_tables *tables, lg_material material, lg_rules rules, lg_value aim,
                           uint64_t seed, lg_position *position)
{
    lg_random random = {seed};
    int most = 0;
    for (int drawn = 0, fit = 0; drawn < MOST_DRAWINGS && fit < CANDIDATES; drawn++) {
        lg_position each;
        int found =
            place_by_lot(material, rules, &random, &each) ? hardness(tables, &each, aim) : 0;
        fit += found > 0;
        if (found > most) {
            most = found;
            *position = each;
        }
    }
    return most > 0;
}

lg_move lg_ending_stubborn_move(lg_tables *tables, const lg_position *position,
                                const lg_ending_moves *ranked)
{
    if (ranked->count == 0)
        return LG_NO_MOVE;
    lg_move best = ranked->moves[0].move;
    if (ranked->moves[0].ending.value != LG_DRAW) {
        lg_move by_distance = lg_dtm_best_move(tables, position, false);
        return by_distance == LG_NO_MOVE ? best : by_distance;
    }
    for (int i = 0, most = -1;
         i < ranked->count && ranked->moves[i].ending.wdl == ranked->moves[0].ending.wdl; i++) {
        lg_position next = *position;
        lg_play(&next, ranked->moves[i].move);
        int share =
            ranked->moves[i].ending.value == LG_DRAW ? pitfalls(tables, &next, LG_DRAW) : -1;
        best = share > most ? ranked->moves[i].move : best;
        most = lg_max(most, share);
    }
    return best;
}
