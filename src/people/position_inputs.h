/* What the network of people sees of a position, whichever move it is judging. */
#pragma once

#include "eval/chess_inputs.h"
#include "people/policy.h"
#include "people/traits.h"

#include <string.h>

enum { RECALLED_TURNS = 4, LEADERS = 16, RATING_STEP = 100 };

/* A recent move. With none to recall, its man is LG_NO_PIECE and its sets are empty. */
typedef struct {
    lg_piece man;
    lg_square from, to;
    bool captured;
    lg_bitboard attacks, fresh_attacks; /* of that man now, and those that it did not have before */
} recent_move;

/* What all the moves of a decision have in common. */
typedef struct {
    const decision *due;
    const lg_position *position;
    lg_color us;
    lg_inputs inputs;
    recent_move theirs, ours;
    lg_bitboard attacked[2]; /* by colour */
    int at_stake;
    int16_t leaders[HORIZONS][LEADERS]; /* the best scores, in order */
    horizon farthest;
    uint8_t idle_turns[64]; /* since each of our men last moved */
} scene;

LG_INLINE trait square_for(lg_color color, lg_square square)
{
    return one_of(64, lg_relative(color, square));
}

LG_INLINE recent_move recall(const decision *due, int plies_ago)
{
    if (due->plies < plies_ago || due->played[-plies_ago] == LG_NULL_MOVE)
        return (recent_move){.man = LG_NO_PIECE};
    const lg_position *before = due->position - plies_ago;
    lg_move move = due->played[-plies_ago];
    recent_move last = {lg_man_on(before, lg_move_from(move)), lg_move_from(move), lg_move_to(move),
                        .captured = lg_is_capture(before, move)};
    if (lg_has(due->position->by_color[before->turn], last.to))
        last.attacks = lg_man_attacks(before->turn, last.man, last.to, lg_occupied(due->position));
    last.fresh_attacks =
        last.attacks & ~lg_man_attacks(before->turn, last.man, last.from, lg_occupied(before));
    return last;
}

LG_INLINE void find_leaders(int16_t leaders[LEADERS], const decision *due, horizon to)
{
    for (int place = 0; place < LEADERS; place++)
        leaders[place] = FORESIGHT_UNKNOWN;
    for (int i = 0; i < due->moves->count; i++) {
        int place = 0, score = due->seen[i].scores[to];
        if (score == FORESIGHT_UNKNOWN)
            continue;
        for (int other = 0; other < due->moves->count; other++)
            place += due->seen[other].scores[to] + (other < i) > score;
        if (place < LEADERS)
            leaders[place] = (int16_t)score;
    }
}

LG_INLINE void set_scene(scene *self, const decision *due)
{
    enum { LONG_AGO = 7 };
    const lg_position *position = due->position;
    *self = (scene){due,
                    position,
                    position->turn,
                    .theirs = recall(due, 1),
                    .ours = recall(due, 2),
                    .at_stake = lg_prize_at_stake(position)};
    find_chess_inputs(&self->inputs, position);
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        self->attacked[color] = lg_attacked_by(position, color, lg_occupied(position));
    for (horizon to = 0; to < HORIZONS; to++)
        find_leaders(self->leaders[to], due, to);
    self->farthest = self->leaders[AT_DEPTH][0] == FORESIGHT_UNKNOWN ? AFTER_CAPTURES : AT_DEPTH;
    memset(self->idle_turns, LONG_AGO, sizeof self->idle_turns);
    for (ptrdiff_t turn = lg_min(LONG_AGO, due->plies / 2); turn > 0; turn--)
        self->idle_turns[lg_move_to(due->played[-2 * turn])] = (uint8_t)(turn - 1);
}

LG_INLINE lg_bitboard plane_of(const lg_inputs *inputs, int kind, lg_color color)
{
    return inputs->planes[2 * kind + color];
}

LG_INLINE void show_army(input_list *list, const scene *self, lg_color color)
{
    for (int kind = LG_PAWN; kind <= PLANE_PASSED; kind++)
        show_bits(list, 64, turned_for(self->us, plane_of(&self->inputs, kind, color)));
    for (int kind = PLANE_SHELTER; kind <= PLANE_MATERIAL; kind++)
        if (kind != PLANE_MOBILITY_AGAIN)
            show_bits(list, 64, plane_of(&self->inputs, kind, color));
    show(list, one_of(4, self->position->castling >> 2 * color & 3));
}

LG_INLINE void show_recent_move(input_list *list, const scene *self, const recent_move *last)
{
    bool is_known = last->man != LG_NO_PIECE;
    show_if(list, is_known, cross(kind_of(last->man), square_for(self->us, last->to)));
    show(list, cross(kind_or_none(last->man), whether(last->captured)));
}

LG_INLINE void show_position(input_list *list, const scene *self)
{
    enum { STEPS = (LG_PEOPLE_MAX_RATING - LG_PEOPLE_MIN_RATING) / RATING_STEP };
    const lg_position *position = self->position;
    show_army(list, self, self->us);
    show_army(list, self, !self->us);
    show_recent_move(list, self, &self->theirs);
    show_recent_move(list, self, &self->ours);

    /* Every step from the middle to this rating, so that rare ratings borrow from common ones. */
    int step = (self->due->rating - LG_PEOPLE_MIN_RATING + RATING_STEP / 2) / RATING_STEP;
    show_bits(list, STEPS, (lg_bit(lg_clamp(step, 0, STEPS)) - 1) ^ (lg_bit(STEPS / 2) - 1));

    int best = self->leaders[self->farthest][0];
    show(list, cross(whether(best < 0), size_of(abs(best))));
    show(list, cross(whether(lg_checkers(position)), one_of(PRIZES, self->at_stake)));
    show(list, up_to(11, self->due->moves->count / 4));
    show(list, up_to(15, lg_count_men(position) / 2 - 1));
    show(list, up_to(7, position->halfmove_clock / 3));
    show(list, one_of(2, (int)self->us));
    show_if(list, self->farthest == AT_DEPTH, size_of(best - self->leaders[AFTER_CAPTURES][0]));
}
