/* Instantiates the generators as LG_MOVEGEN_ARRAY, for the including file's instruction set. */

#include "rules/antichess_moves.h"
#include "rules/chess_moves.h"
#include "rules/movegen.h"

LG_INLINE int generate_for(lg_color us, lg_variant variant, move_sink sink, bool captures_only,
                           const lg_position *position)
{
    return variant == LG_CHESS ? chess_moves(sink, us, captures_only, position)
                               : antichess_moves(sink, variant, us, captures_only, position);
}

LG_INLINE int generate(lg_variant variant, move_sink sink, bool captures_only,
                       const lg_position *position)
{
    return position->turn == LG_WHITE
               ? generate_for(LG_WHITE, variant, sink, captures_only, position)
               : generate_for(LG_BLACK, variant, sink, captures_only, position);
}

LG_INLINE uint64_t perft(lg_variant variant, const lg_movegen *self, const lg_position *position,
                         int depth)
{
    if (depth <= 1)
        return depth == 1 ? (uint64_t)self->count(position) : 1;
    lg_move moves[LG_MAX_MOVES];
    int count = self->moves(position, moves);
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        lg_position next;
        lg_play_as(variant, position, moves[i], &next);
        total += depth == 2 ? (uint64_t)self->count(&next) : self->perft(&next, depth - 1);
    }
    return total;
}

#define INSTANTIATE(name, variant)                                                                 \
    static int name##_list(const lg_position *position, lg_move *moves)                            \
    {                                                                                              \
        return generate(variant, (move_sink){true, moves, 0}, false, position);                    \
    }                                                                                              \
    static int name##_captures(const lg_position *position, lg_move *moves)                        \
    {                                                                                              \
        return generate(variant, (move_sink){true, moves, 0}, true, position);                     \
    }                                                                                              \
    static int name##_count(const lg_position *position)                                           \
    {                                                                                              \
        return generate(variant, (move_sink){false, NULL, 0}, false, position);                    \
    }                                                                                              \
    static void name##_play(const lg_position *position, lg_move move, lg_position *next)          \
    {                                                                                              \
        lg_play_as(variant, position, move, next);                                                 \
    }                                                                                              \
    static uint64_t name##_perft(const lg_position *position, int depth)                           \
    {                                                                                              \
        return perft(variant, &LG_MOVEGEN_ARRAY[variant], position, depth);                        \
    }

INSTANTIATE(antichess, LG_ANTICHESS)
INSTANTIATE(giveaway, LG_GIVEAWAY)
INSTANTIATE(codrus, LG_CODRUS)
INSTANTIATE(chess, LG_CHESS)

#define INSTANCE(name)                                                                             \
    {                                                                                              \
        name##_list, name##_captures, name##_count, name##_play, name##_perft                      \
    }

/* Suicide and Take Me have the moves of antichess: they differ in results and in who chooses. */
const lg_movegen LG_MOVEGEN_ARRAY[] = {
    [LG_ANTICHESS] = INSTANCE(antichess), [LG_GIVEAWAY] = INSTANCE(giveaway),
    [LG_SUICIDE] = INSTANCE(antichess),   [LG_TAKEME] = INSTANCE(antichess),
    [LG_CODRUS] = INSTANCE(codrus),       [LG_CHESS] = INSTANCE(chess),
};
