#include "tablebase/exit_times.h"

#include "rules/attacks.h"
#include "tablebase/conversion.h"
#include "tablebase/score.h"

#include <stdlib.h>

enum { NO_EXIT = -LG_TB_SCORE_ABSENT };

struct lg_exit_timer {
    const lg_values *values;
    lg_conversion promotions[2];
    lg_conversion captures[LG_TABLES_MAX_MEN]; /* by victim; unset for a side's last man */
};

static bool is_last_man(const lg_layout *layout, int man)
{
    return lg_class_army_size(layout->key, layout->man[man].color) == 1;
}

lg_exit_timer *lg_exit_timer_create(const lg_values *values, const lg_successors *successors)
{
    const lg_layout *layout = &values->layout;
    lg_exit_timer *timer = malloc(sizeof *timer);
    if (!timer)
        return NULL;
    timer->values = values;
    for (int us = LG_WHITE; us <= LG_BLACK; us++)
        lg_conversion_init(&timer->promotions[us], layout, successors, us, LG_NO_VICTIM, 0);
    for (int victim = 0; victim < layout->men; victim++)
        if (!is_last_man(layout, victim))
            lg_conversion_init(&timer->captures[victim], layout, successors,
                               !layout->man[victim].color, victim, victim == 0);
    return timer;
}

/* The score of a move to a placement of that layout, for the side that makes it. */
static lg_tb_score score_of_reaching(const lg_layout *layout, const lg_wdl_bits *wdl,
                                     const uint8_t *distance, const lg_placement *at)
{
    uint32_t index = lg_index_of(layout, at);
    lg_wdl value = lg_wdl_bits_at(&wdl[index / 64], (lg_square)(index % 64));
    return lg_tb_score_backed_up(lg_tb_score_in(value, distance[index]));
}

static lg_tb_score score_through(const lg_index_map *map, const lg_placement *ours)
{
    lg_placement at = {{0}};
    for (int i = 0; i < map->layout->men; i++)
        at.of[i] = ours->of[map->source[i]] ^ (int)map->flip;
    return score_of_reaching(map->layout, map->wdl, map->distance, &at);
}

static bool promotes(lg_man man, lg_square square) { return !lg_has(lg_man_squares(man), square); }

static lg_tb_score best_promotion(const lg_conversion *conversion, int pawn, const lg_placement *at)
{
    lg_tb_score best = NO_EXIT;
    for (int i = 0; i < LG_PROMOTIONS; i++)
        best = lg_max(best, score_through(&conversion->promoted[pawn][i], at));
    return best;
}

static lg_tb_score score_of_capture(const lg_exit_timer *timer, lg_placement at, int capturer,
                                    int victim)
{
    const lg_layout *layout = &timer->values->layout;
    if (is_last_man(layout, victim))
        return lg_tb_score_backed_up(LG_TB_SCORE_NOW);
    at.of[capturer] = at.of[victim];
    return promotes(layout->man[capturer], at.of[victim])
               ? best_promotion(&timer->captures[victim], capturer, &at)
               : score_through(&timer->captures[victim].plain, &at);
}

static lg_bitboard occupied_by(const lg_layout *layout, const lg_placement *at)
{
    lg_bitboard occupied = 0;
    for (int i = 0; i < layout->men; i++)
        occupied |= lg_bit(at->of[i]);
    return occupied;
}

static lg_tb_score best_capture(const lg_exit_timer *timer, lg_color us, const lg_placement *at)
{
    const lg_layout *layout = &timer->values->layout;
    lg_bitboard occupied = occupied_by(layout, at);
    lg_tb_score best = NO_EXIT;
    for (int capturer = 0; capturer < layout->men; capturer++) {
        if (layout->man[capturer].color != us)
            continue;
        lg_bitboard attacks =
            lg_man_attacks(us, layout->man[capturer].piece, at->of[capturer], occupied);
        for (int victim = 0; victim < layout->men; victim++)
            if (layout->man[victim].color != us && lg_has(attacks, at->of[victim]))
                best = lg_max(best, score_of_capture(timer, *at, capturer, victim));
    }
    return best;
}

static lg_tb_score score_of_step(const lg_values *values, lg_color us, const lg_placement *at)
{
    return score_of_reaching(&values->layout, values->wdl[!us], values->distance[!us], at);
}

/* Capturing en passant is capturing the pawn as if it had stopped at `once`. */
static lg_tb_score score_of_double_step(const lg_exit_timer *timer, int pawn,
                                        const lg_placement *once, const lg_placement *twice)
{
    const lg_layout *layout = &timer->values->layout;
    lg_color them = !layout->man[pawn].color;
    lg_tb_score reply = NO_EXIT;
    for (int other = 0; other < layout->pawns; other++)
        if (layout->man[other].color == them &&
            lg_has(lg_pawn_attacks[them][once->of[other]], once->of[pawn]))
            reply = lg_max(reply, score_of_capture(timer, *once, other, pawn));
    return reply == NO_EXIT
               ? score_of_step(timer->values, !them, twice)
               : lg_tb_score_backed_up(lg_max(reply, best_capture(timer, them, twice)));
}

static lg_tb_score best_push(const lg_exit_timer *timer, int pawn, const lg_placement *at)
{
    const lg_layout *layout = &timer->values->layout;
    lg_color us = layout->man[pawn].color;
    lg_bitboard occupied = occupied_by(layout, at);
    lg_placement once = *at, twice = *at;
    once.of[pawn] += lg_pawn_step(us);
    twice.of[pawn] += 2 * lg_pawn_step(us);
    if (lg_has(occupied, once.of[pawn]))
        return NO_EXIT;
    if (promotes(layout->man[pawn], once.of[pawn]))
        return best_promotion(&timer->promotions[us], pawn, &once);
    lg_tb_score best = score_of_step(timer->values, us, &once);
    if (lg_has(lg_relative_rank(us, 1), at->of[pawn]) && !lg_has(occupied, twice.of[pawn]))
        best = lg_max(best, score_of_double_step(timer, pawn, &once, &twice));
    return best;
}

int lg_exit_time(const lg_exit_timer *timer, lg_color us, const lg_placement *at)
{
    const lg_layout *layout = &timer->values->layout;
    lg_tb_score best = best_capture(timer, us, at);
    bool may_push = best == NO_EXIT;
    for (int pawn = 0; may_push && pawn < layout->pawns; pawn++)
        if (layout->man[pawn].color == us)
            best = lg_max(best, best_push(timer, pawn, at));
    return lg_tb_score_plies(best);
}
