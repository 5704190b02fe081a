#include "endgame/sequel.h"

/* `men` are the sequel's, perhaps with one promoted. */
static void focus(lg_lens *lens, const lg_sequel *sequel, const lg_man *men,
                  const lg_successors *successors)
{
    lg_class key = 0;
    unsigned unmatched = 0;
    for (int i = 0; i < sequel->layout->men; i++)
        if (i != sequel->victim) {
            key += lg_class_man(men[i].color, men[i].piece);
            unmatched |= 1U << i;
        }
    const lg_values *const *found = successors->values;
    while ((*found)->layout.key != lg_class_stored(key))
        found++;
    const lg_layout *layout = &(*found)->layout;
    lg_color turn = !sequel->mover;
    bool reversed = lg_class_is_reversed(key, turn);
    *lens =
        (lg_lens){layout, (*found)->worth[turn ^ reversed], reversed ? LG_FLIP_RANKS : 0, {0}, 0};

    /* The ranging man takes the last place that fits him, since the very last is the cheapest. */
    for (int theirs = layout->men - 1; theirs >= 0; theirs--) {
        lg_man wanted = {layout->man[theirs].color ^ reversed, layout->man[theirs].piece};
        int ours = sequel->ranging;
        for (int next = 0; !(unmatched >> ours & 1 && lg_same_man(men[ours], wanted)); next++)
            ours = next;
        unmatched ^= 1U << ours;
        lens->source[theirs] = ours;
        if (ours == sequel->ranging)
            lens->ranging = theirs;
    }
}

void lg_sequel_init(lg_sequel *sequel, const lg_layout *layout, const lg_successors *successors,
                    lg_color mover, int victim, int ranging)
{
    *sequel = (lg_sequel){.layout = layout, .mover = mover, .victim = victim, .ranging = ranging};
    if (victim != LG_NO_VICTIM)
        focus(&sequel->plain, sequel, layout->man, successors);
    for (int pawn = 0; pawn < layout->pawns; pawn++)
        for (int i = 0; i < LG_PROMOTIONS && layout->man[pawn].color == mover; i++) {
            lg_layout promoted = *layout;
            promoted.man[pawn].piece = (uint8_t)(LG_KNIGHT + i);
            focus(&sequel->promoted[pawn][i], sequel, promoted.man, successors);
        }
}

LG_INLINE void copy_position(lg_worth *to, lg_square to_bit, const lg_worth *from,
                             lg_square from_bit)
{
    for (int grade = 0; grade < LG_GRADES; grade++)
        to->reaching[grade] |= (from->reaching[grade] >> from_bit & 1) << to_bit;
}

/* Each square of the leader has a symmetry of its own. */
static lg_worth gather_leader(const lg_lens *lens, lg_placement *at, lg_bitboard wanted)
{
    const lg_layout *layout = lens->layout;
    lg_worth worth = {{0}};
    LG_EACH_SQUARE (square, wanted) {
        at->of[0] = (lg_square)(square ^ lens->flip);
        lg_symmetry symmetry = layout->symmetry[at->of[0]];
        copy_position(&worth, square, &lens->worth[lg_word_under(layout, at, symmetry)],
                      lg_square_mapped(symmetry, at->of[layout->men - 1]));
    }
    return worth;
}

static lg_worth look_through(const lg_lens *lens, const lg_placement *ours, lg_bitboard wanted)
{
    const lg_layout *layout = lens->layout;
    int last = layout->men - 1;
    lg_placement at = {{0}};
    for (int i = 0; i <= last; i++)
        at.of[i] = ours->of[lens->source[i]] ^ (int)lens->flip;
    if (lens->ranging == 0)
        return gather_leader(lens, &at, wanted);

    lg_symmetry symmetry = layout->symmetry[at.of[0]];
    at.of[lens->ranging] = (lg_square)(symmetry & 63); /* which maps to square 0 */
    const lg_worth *first = &lens->worth[lg_word_under(layout, &at, symmetry)];
    lg_worth worth = {{0}};
    if (lens->ranging == last) {
        worth = *first;
        lg_sets_unmap(symmetry ^ lens->flip, worth.reaching, LG_GRADES);
        return worth;
    }
    int shift = 6 * (last - 1 - lens->ranging);
    lg_square bit = lg_square_mapped(symmetry, at.of[last]);
    LG_EACH_SQUARE (square, wanted)
        copy_position(&worth, square,
                      first + (lg_square_mapped(symmetry ^ lens->flip, square) << shift), bit);
    return worth;
}

static void offer(lg_worth *best, const lg_lens *lens, const lg_placement *at, lg_bitboard wanted)
{
    if (wanted)
        lg_worth_raise(best, lg_worth_flipped(look_through(lens, at, wanted)), wanted);
}

lg_worth lg_sequel_worth(const lg_sequel *sequel, const lg_placement *at, lg_bitboard wanted)
{
    const lg_layout *layout = sequel->layout;
    lg_bitboard last_rank = lg_relative_rank(sequel->mover, 7);
    lg_worth best = {{0}};
    for (int pawn = 0; pawn < layout->pawns; pawn++) {
        if (layout->man[pawn].color != sequel->mover)
            continue;
        lg_bitboard promoting = pawn == sequel->ranging           ? wanted & last_rank
                                : lg_has(last_rank, at->of[pawn]) ? wanted
                                                                  : 0;
        /* Once a promotion wins, the others need not be looked up. */
        for (int i = 0; i < LG_PROMOTIONS; i++)
            offer(&best, &sequel->promoted[pawn][i], at, promoting & ~best.reaching[LG_WON]);
        wanted &= ~promoting;
    }
    offer(&best, &sequel->plain, at, wanted);
    return best;
}
