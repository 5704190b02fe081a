#include "engine/antichess_openings.h"

#include "base/compiler.h"
#include "rules/move_list.h"

#include <largesse/fen.h>

enum { OPENING_PLIES = 12 };

/* A tree, with each move before its replies. An error is proved to lose, or drops a proved win. */
static const struct {
    uint8_t ply;
    char move[LG_UCI_SIZE];
    uint16_t games;
    bool is_error;
} tree[] = {
#include "antichess-openings.inc"
};

lg_move lg_draw_antichess_opening(const lg_position *position, const lg_move_list *allowed,
                                  double error_weight, lg_random *random)
{
    int ply = 2 * (position->fullmove_number - 1) + position->turn;
    lg_variant variant = position->rules.variant;
    if (ply >= OPENING_PLIES || variant == LG_TAKEME || variant == LG_CODRUS)
        return LG_NO_MOVE;
    lg_position line[OPENING_PLIES] = {lg_position_start(position->rules)};
    lg_move drawn = LG_NO_MOVE;
    double total = 0;
    for (int i = 0; i < LG_COUNT_OF(tree); i++) {
        int at = tree[i].ply;
        lg_move move;
        if (at > ply || (at == ply && !lg_position_same(&line[at], position)) ||
            !lg_move_from_uci(&line[at], tree[i].move, &move, NULL))
            continue;
        if (at < ply) {
            line[at + 1] = line[at];
            lg_play(&line[at + 1], move);
        } else if (lg_move_list_has(allowed, move)) {
            double weight = tree[i].games * (tree[i].is_error ? error_weight : 1);
            total += weight;
            drawn = lg_random_unit(random) * total < weight ? move : drawn;
        }
    }
    return drawn;
}
