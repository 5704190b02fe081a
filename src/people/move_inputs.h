/* What the network of people sees of one move: what a player would notice of it. */
#pragma once

#include "eval/exchange.h"
#include "people/position_inputs.h"
#include "rules/play.h"

typedef struct {
    lg_move move;
    lg_square from, to;
    lg_piece man, victim;
    int exchange; /* from 0, for the loss of a piece, through 2, for nothing, to 4 */
    lg_position next;
    lg_bitboard attacked_before, attacks; /* by this man */
} candidate;

LG_INLINE int exchange_class(const lg_position *position, lg_move move)
{
    enum { PIECE = 200 };
    if (!lg_exchange_reaches(position, move, 0))
        return lg_exchange_reaches(position, move, -PIECE);
    if (!lg_is_capture(position, move) || !lg_exchange_reaches(position, move, 1))
        return 2;
    return 3 + lg_exchange_reaches(position, move, PIECE);
}

LG_INLINE void consider(candidate *self, const scene *at, lg_move move)
{
    const lg_position *position = at->position;
    self->move = move;
    self->from = lg_move_from(move);
    self->to = lg_move_to(move);
    /* The network knows castling by where the king lands. */
    if (lg_move_kind(move) == LG_MOVE_CASTLE)
        self->to = lg_castled_king(at->us, self->to > self->from);
    self->man = lg_man_on(position, self->from);
    self->victim =
        lg_has(position->by_color[!at->us], self->to) ? lg_man_on(position, self->to) : LG_NO_PIECE;
    self->exchange = exchange_class(position, move);
    lg_play_as(LG_CHESS, position, move, &self->next);
    self->attacked_before = lg_man_attacks(at->us, self->man, self->from, lg_occupied(position));
    self->attacks = lg_man_attacks(at->us, self->man, self->to, lg_occupied(&self->next));
}

LG_INLINE lg_piece least_of(const lg_position *position, lg_bitboard men)
{
    return (lg_piece)lg_first(kinds_among(position, men) | any(men) << LG_KING |
                              lg_bit(LG_NO_PIECE));
}

LG_INLINE trait approach(const candidate *self, lg_square target)
{
    int after = distance(self->to, target);
    return cross(up_to(5, after - 1), sign_of(distance(self->from, target) - after));
}

LG_INLINE lg_square nearest(lg_bitboard squares, lg_square from)
{
    int least = 8 << 6;
    LG_EACH_SQUARE (square, squares)
        least = lg_min(least, distance(from, square) << 6 | square);
    return least & 63;
}

LG_INLINE void show_path(input_list *list, const scene *at, const candidate *self)
{
    trait man = kind_of(self->man);
    int ranks =
        lg_rank_of(lg_relative(at->us, self->to)) - lg_rank_of(lg_relative(at->us, self->from));
    trait direction = cross(sign_of(ranks), sign_of(lg_file_of(self->to) - lg_file_of(self->from)));
    show(list, cross(man, square_for(at->us, self->from)));
    show(list, cross(man, square_for(at->us, self->to)));
    show(list, cross3(man, direction, up_to(4, distance(self->from, self->to) - 1)));
    show_if(list, lg_move_kind(self->move), one_of(8, lg_move_kind(self->move)));
    show(list, cross(man, approach(self, king_of(at->position, !at->us))));
    show(list, cross(man, approach(self, king_of(at->position, at->us))));
    show(list, cross(man, up_to(7, (int)sqrtf(at->position->fullmove_number) - 1)));
    for (int side = 0; side < 2; side++) {
        lg_bitboard pawns = lg_men(at->position, at->us ^ side, LG_PAWN);
        show_if(list, self->man == LG_KING && pawns,
                approach(self, self->man == LG_KING ? nearest(pawns, self->from) : 0));
    }
}

/* Who attacks and who defends the square that it leaves, and the one that it goes to. */
LG_INLINE void show_safety(input_list *list, const scene *at, const candidate *self)
{
    const lg_position *now = at->position, *next = &self->next;
    trait man = kind_of(self->man);
    show_if(list, self->victim != LG_NO_PIECE || self->exchange != 2,
            cross3(man, one_of(6, lg_min(self->victim, 5)), one_of(5, self->exchange)));

    lg_bitboard foes = lg_attackers(next, !at->us, self->to, lg_occupied(next));
    lg_bitboard friends = lg_attackers(next, at->us, self->to, lg_occupied(next));
    show(list, cross3(cross(man, kind_or_none(least_of(next, foes))), whether(lg_several(foes)),
                      up_to(2, lg_count(friends))));

    foes = lg_attackers(now, !at->us, self->from, lg_occupied(now));
    show(list, cross3(cross(man, kind_or_none(least_of(now, foes))),
                      whether(lg_has(at->attacked[at->us], self->from)),
                      whether(lg_has(at->theirs.fresh_attacks, self->from))));
}

LG_INLINE uint64_t kinds_with(const lg_position *position, lg_bitboard men, lg_bitboard marked)
{
    return kinds_among(position, men & ~marked) | kinds_among(position, men & marked) << 5;
}

/* Whom it comes to attack and defend, and ceases to. */
LG_INLINE void show_aims(input_list *list, const scene *at, const candidate *self)
{
    const lg_position *next = &self->next;
    lg_bitboard ours = next->by_color[at->us] & ~lg_bit(self->to), theirs = next->by_color[!at->us];
    lg_bitboard gained = self->attacks & ~self->attacked_before, contested = at->attacked[!at->us];
    lg_bitboard lost = self->attacked_before & ~self->attacks, checkers = lg_checkers(next);
    trait man = kind_of(self->man), safely = cross(man, whether(self->exchange >= 2));
    show_set(list, safely, 10, kinds_with(next, gained & theirs, contested));
    show_set(list, man, 10, kinds_with(next, gained & ours & contested, at->theirs.fresh_attacks));
    show_set(list, man, 10, kinds_with(next, lost & ours & contested, at->theirs.attacks));
    show_set(list, man, 5, kinds_among(next, gained & theirs & at->attacked[at->us]));
    show_if(list, checkers, cross(safely, whether(checkers & ~lg_bit(self->to))));
    int freedom = lg_count(self->attacks & ~ours) - lg_count(self->attacked_before & ~ours);
    show(list, cross(man, up_to(10, (freedom + 11) / 2)));

    /* The men that a slider would bear on if one more stood aside: pins, skewers and batteries. */
    lg_bitboard behind =
        lg_man_attacks(at->us, self->man, self->to, lg_occupied(next) & ~self->attacks) &
        ~self->attacks & theirs;
    show_set(list, man, 6, kinds_among(next, behind) | any(behind & next->by_piece[LG_KING]) << 5);
}

/* For how many turns the player has already passed over this very move. */
LG_INLINE int turns_declined(const scene *at, const candidate *self)
{
    int turns = 0;
    for (; turns < lg_min(RECALLED_TURNS, at->due->plies / 2); turns++) {
        const lg_position *then = at->position - (ptrdiff_t)2 * (turns + 1);
        lg_bitboard occupied = lg_occupied(then);
        bool same_target = self->victim == LG_NO_PIECE
                               ? !lg_has(occupied, self->to)
                               : lg_has(lg_men(then, !at->us, self->victim), self->to);
        if (!same_target || !lg_has(lg_men(then, at->us, self->man), self->from) ||
            lg_between[self->from][self->to] & occupied)
            break;
    }
    return turns;
}

LG_INLINE bool repeats(const scene *at, const candidate *self)
{
    for (int ago = 1; ago <= lg_min(at->due->plies, at->position->halfmove_clock); ago += 2)
        if (at->position[-ago].key == self->next.key)
            return true;
    return false;
}

/* People look where the last move went, and carry on with what they began. */
LG_INLINE void show_history(input_list *list, const scene *at, const candidate *self)
{
    const recent_move *theirs = &at->theirs, *ours = &at->ours;
    bool knows_theirs = theirs->man != LG_NO_PIECE, knows_ours = ours->man != LG_NO_PIECE;
    trait man = kind_of(self->man);
    lg_bitboard path = lg_between[self->from][self->to];
    show_if(list, knows_theirs,
            cross3(man, whether(theirs->captured), up_to(5, distance(self->to, theirs->to))));
    show_if(list, knows_theirs && lg_has(self->attacks, theirs->to),
            cross(man, kind_of(theirs->man)));
    show_if(
        list, knows_ours,
        cross(up_to(4, distance(self->from, ours->to)), up_to(5, distance(self->to, ours->to))));

    int declined = turns_declined(at, self);
    show_if(list, knows_ours,
            cross3(cross(man, whether(self->victim != LG_NO_PIECE)), whether(self->exchange >= 2),
                   up_to(RECALLED_TURNS, declined)));
    show_if(list, knows_ours, cross(man, up_to(7, at->idle_turns[self->from])));
    show_if(list, declined,
            cross(one_of(5, self->exchange),
                  one_of(5, declined ? exchange_class(at->position - 2, self->move) : 0)));

    lg_bitboard enemies = self->next.by_color[!at->us];
    uint64_t ties =
        any(knows_ours && self->to == ours->from) |
        any(knows_ours && lg_has(path, ours->from)) << 1 |
        any(lg_has(ours->fresh_attacks, self->to)) << 2 |
        any(lg_has(ours->fresh_attacks, self->from)) << 3 |
        any(self->attacks & ours->attacks & enemies) << 4 |
        any(knows_ours && lg_has(self->attacks & ~self->attacked_before, ours->to)) << 5 |
        any(knows_theirs && (self->to == theirs->from || lg_has(path, theirs->from))) << 6 |
        any(lg_has(theirs->fresh_attacks, self->to)) << 7 |
        any(knows_theirs && self->to == (theirs->to ^ 56) && self->from == (theirs->from ^ 56))
            << 8 |
        any(repeats(at, self)) << 9;
    show_set(list, man, 10, ties);
}

/* A bit for each rank that has any of these squares. */
LG_INLINE uint64_t ranks_of(lg_bitboard set)
{
    uint64_t ranks = 0;
    LG_EACH_SQUARE (square, set)
        ranks |= lg_bit(lg_rank_of(square));
    return ranks;
}

/* The patterns that the evaluation knows, as the move makes and unmakes them for one army. */
LG_INLINE void show_changes(input_list *list, const scene *at, const lg_inputs *after,
                            lg_color color)
{
    static const struct {
        int kind, size;
    } patterns[] = {{PLANE_SHELTER, 38},
                    {PLANE_DANGER, 45},
                    {PLANE_TACTICS, 41},
                    {PLANE_THREATS, 42},
                    {PLANE_ENDING, 52}};
    for (int i = 0; i < LG_COUNT_OF(patterns); i++) {
        lg_bitboard was = plane_of(&at->inputs, patterns[i].kind, color);
        lg_bitboard is = plane_of(after, patterns[i].kind, color);
        show_bits(list, patterns[i].size, is & ~was);
        show_bits(list, patterns[i].size, was & ~is);
    }
    uint64_t made = 0, unmade = 0;
    for (int kind = PLANE_PASSED; kind < PLANE_SHELTER; kind++) {
        lg_bitboard was = plane_of(&at->inputs, kind, color), is = plane_of(after, kind, color);
        if (was == is)
            continue;
        made |= ranks_of(turned_for(color, is & ~was)) << 8 * (kind - PLANE_PASSED);
        unmade |= ranks_of(turned_for(color, was & ~is)) << 8 * (kind - PLANE_PASSED);
    }
    show_bits(list, 48, made);
    show_bits(list, 48, unmade);
}

/* By how much it trails the best move at one horizon, or leads the next; and its rank. */
LG_INLINE void show_shortfall(input_list *list, const scene *at, const foresight *seen, horizon to)
{
    bool is_known = seen->scores[to] != FORESIGHT_UNKNOWN;
    const int16_t *leaders = at->leaders[to];
    int better = 0;
    for (int i = 0; i < LEADERS; i++)
        better += leaders[i] > seen->scores[to];
    show_if(list, is_known,
            cross(whether(better), size_of(abs(seen->scores[to] - leaders[!better]))));
    show_if(list, is_known, up_to(LEADERS, better));
}

LG_INLINE void show_foresight(input_list *list, const scene *at, const candidate *self,
                              const foresight *seen)
{
    for (horizon to = 0; to < HORIZONS; to++)
        show_shortfall(list, at, seen, to);
    bool is_deep = seen->scores[AT_DEPTH] != FORESIGHT_UNKNOWN;
    horizon to = is_deep ? AT_DEPTH : AFTER_CAPTURES;
    int score = seen->scores[to], loss = at->leaders[to][0] - score;
    trait skill = up_to(3, (at->due->rating - 900) / 350);
    show(list, cross3(whether(is_deep), skill, size_of(loss)));
    show_if(list, at->farthest == AT_DEPTH && !is_deep, skill);
    show_if(list, abs(score) > LG_MAX_EVAL,
            cross(whether(score > 0), up_to(4, FORESIGHT_MATE - abs(score) - 1)));
    show(list, cross3(one_of(PRIZES, at->at_stake), one_of(PRIZES, seen->hangs),
                      whether(self->exchange >= 2)));
    show_if(list, seen->threatens, cross(one_of(PRIZES, seen->threatens), up_to(3, seen->hangs)));

    /* A refutation that is long, backward or quiet is overlooked. */
    bool is_refuted = seen->reply != LG_NO_MOVE && loss > 100;
    lg_square from = lg_move_from(seen->reply), target = lg_move_to(seen->reply);
    int aim = target == self->to ? 2 : lg_has(self->next.by_color[at->us], target);
    bool retreats = lg_relative(at->us, target) / 8 > lg_relative(at->us, from) / 8;
    show_if(
        list, is_refuted,
        cross3(cross(kind_of(is_refuted ? lg_man_on(&self->next, from) : LG_PAWN), one_of(3, aim)),
               up_to(2, distance(from, target) / 2), whether(retreats)));
}

LG_INLINE void show_move(input_list *list, const scene *at, const candidate *self,
                         const foresight *seen)
{
    lg_inputs after;
    find_chess_inputs(&after, &self->next);
    show_path(list, at, self);
    show_foresight(list, at, self, seen);
    show_safety(list, at, self);
    show_aims(list, at, self);
    show_history(list, at, self);
    show_changes(list, at, &after, at->us);
    show_changes(list, at, &after, !at->us);
}
