#include "tablebase/conversion.h"

/* `men` are the conversion's, perhaps with one promoted. */
static void focus(lg_index_map *map, const lg_conversion *conversion, const lg_man *men,
                  const lg_successors *successors)
{
    lg_class key = 0;
    unsigned unmatched = 0;
    for (int i = 0; i < conversion->layout->men; i++)
        if (i != conversion->victim) {
            key += lg_class_man(men[i].color, men[i].piece);
            unmatched |= 1U << i;
        }
    const lg_values *const *found = successors->values;
    while ((*found)->layout.key != lg_class_stored(key))
        found++;
    const lg_layout *layout = &(*found)->layout;
    lg_color turn = !conversion->mover;
    bool reversed = lg_class_is_reversed(key, turn);
    *map = (lg_index_map){.layout = layout,
                          .wdl = (*found)->wdl[turn ^ reversed],
                          .distance = (*found)->distance[turn ^ reversed],
                          .flip = reversed ? LG_FLIP_RANKS : 0};

    /* The ranging man takes the last place that fits him, since the very last is the cheapest. */
    for (int theirs = layout->men - 1; theirs >= 0; theirs--) {
        lg_man wanted = {layout->man[theirs].color ^ reversed, layout->man[theirs].piece};
        int ours = conversion->ranging;
        for (int next = 0; !(unmatched >> ours & 1 && lg_same_man(men[ours], wanted)); next++)
            ours = next;
        unmatched ^= 1U << ours;
        map->source[theirs] = ours;
        if (ours == conversion->ranging)
            map->ranging = theirs;
    }
}

void lg_conversion_init(lg_conversion *conversion, const lg_layout *layout,
                        const lg_successors *successors, lg_color mover, int victim, int ranging)
{
    *conversion =
        (lg_conversion){.layout = layout, .mover = mover, .victim = victim, .ranging = ranging};
    if (victim != LG_NO_VICTIM)
        focus(&conversion->plain, conversion, layout->man, successors);
    for (int pawn = 0; pawn < layout->pawns; pawn++)
        for (int i = 0; i < LG_PROMOTIONS && layout->man[pawn].color == mover; i++) {
            lg_layout promoted = *layout;
            promoted.man[pawn].piece = (uint8_t)(LG_KNIGHT + i);
            focus(&conversion->promoted[pawn][i], conversion, promoted.man, successors);
        }
}

LG_INLINE void copy_position(lg_wdl_bits *to, lg_square to_bit, const lg_wdl_bits *from,
                             lg_square from_bit)
{
    for (int grade = 0; grade < LG_GRADES; grade++)
        to->reaching[grade] |= (from->reaching[grade] >> from_bit & 1) << to_bit;
}

/* Each square of the leader has a symmetry of its own. */
static lg_wdl_bits gather_leader(const lg_index_map *map, lg_placement *at, lg_bitboard wanted)
{
    const lg_layout *layout = map->layout;
    lg_wdl_bits wdl = {{0}};
    LG_EACH_SQUARE (square, wanted) {
        at->of[0] = (lg_square)(square ^ map->flip);
        lg_symmetry symmetry = layout->symmetry[at->of[0]];
        copy_position(&wdl, square, &map->wdl[lg_word_under(layout, at, symmetry)],
                      lg_square_mapped(symmetry, at->of[layout->men - 1]));
    }
    return wdl;
}

static lg_wdl_bits look_through(const lg_index_map *map, const lg_placement *ours,
                                lg_bitboard wanted)
{
    const lg_layout *layout = map->layout;
    int last = layout->men - 1;
    lg_placement at = {{0}};
    for (int i = 0; i <= last; i++)
        at.of[i] = ours->of[map->source[i]] ^ (int)map->flip;
    if (map->ranging == 0)
        return gather_leader(map, &at, wanted);

    lg_symmetry symmetry = layout->symmetry[at.of[0]];
    at.of[map->ranging] = (lg_square)(symmetry & 63); /* which maps to square 0 */
    const lg_wdl_bits *first = &map->wdl[lg_word_under(layout, &at, symmetry)];
    lg_wdl_bits wdl = {{0}};
    if (map->ranging == last) {
        wdl = *first;
        lg_sets_unmap(symmetry ^ map->flip, wdl.reaching, LG_GRADES);
        return wdl;
    }
    int shift = 6 * (last - 1 - map->ranging);
    lg_square bit = lg_square_mapped(symmetry, at.of[last]);
    LG_EACH_SQUARE (square, wanted)
        copy_position(&wdl, square,
                      first + (lg_square_mapped(symmetry ^ map->flip, square) << shift), bit);
    return wdl;
}

static void offer(lg_wdl_bits *best, const lg_index_map *map, const lg_placement *at,
                  lg_bitboard wanted)
{
    if (wanted)
        lg_wdl_bits_raise(best, lg_wdl_bits_flipped(look_through(map, at, wanted)), wanted);
}

lg_wdl_bits lg_conversion_wdl(const lg_conversion *conversion, const lg_placement *at,
                              lg_bitboard wanted)
{
    const lg_layout *layout = conversion->layout;
    lg_bitboard last_rank = lg_relative_rank(conversion->mover, 7);
    lg_wdl_bits best = {{0}};
    for (int pawn = 0; pawn < layout->pawns; pawn++) {
        if (layout->man[pawn].color != conversion->mover)
            continue;
        lg_bitboard promoting = pawn == conversion->ranging       ? wanted & last_rank
                                : lg_has(last_rank, at->of[pawn]) ? wanted
                                                                  : 0;
        /* Once a promotion wins, the others need not be looked up. */
        for (int i = 0; i < LG_PROMOTIONS; i++)
            offer(&best, &conversion->promoted[pawn][i], at, promoting & ~best.reaching[LG_WON]);
        wanted &= ~promoting;
    }
    offer(&best, &conversion->plain, at, wanted);
    return best;
}
