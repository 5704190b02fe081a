#include "tablebase/plan.h"

enum { MAX_MAN_STEPS = 27, PAWN_FILES = 4 };

static uint32_t group_tiles(const lg_layout *layout)
{
    return lg_outer_pawns(layout) ? 1U << 6 * (layout->men - 2 - lg_outer_pawns(layout))
                                  : layout->words / LG_TILE_WORDS;
}

/*
 * Threads take whole groups where there are several, and otherwise share the one. An inner pawn
 * puts several stages in a group, so that one group would read what another is writing.
 */
int lg_group_threads(const lg_layout *layout, int threads)
{
    if (layout->pawns == 0 || layout->pawns > lg_outer_pawns(layout))
        return 1;
    return layout->pawns == 1 ? lg_min(threads, PAWN_FILES) : threads;
}

static void *carve(char *base, size_t *used, size_t size)
{
    size_t offset = *used;
    *used += (size + 63) / 64 * 64;
    return base ? base + offset : NULL;
}

static lg_group carve_group(const lg_layout *layout, char *base, size_t *used)
{
    size_t tiles = group_tiles(layout);
    lg_group group = {.layout = layout, .tiles = (uint32_t)tiles};
    group.positions = carve(base, used, tiles * sizeof(lg_tile));
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        lg_group_side *side = &group.side[us];
        lg_tile **planes[] = {&side->undecided, &side->losable, &side->not_won, &side->just_lost[0],
                              &side->just_lost[1]};
        for (int i = 0; i < LG_COUNT_OF(planes); i++)
            *planes[i] = carve(base, used, tiles * sizeof(lg_tile));
        for (int i = lg_outer_pawns(layout); i < layout->men - 2; i++)
            side->step_room += layout->man[i].color == us ? MAX_MAN_STEPS : 0;
        side->steps = carve(base, used, tiles * side->step_room * sizeof(lg_step));
        side->notes = carve(base, used, tiles * sizeof(lg_tile_notes));
    }
    return group;
}

size_t lg_plan_workspace(const lg_layout *layout, int threads, char *base,
                         lg_solved_class *solution, lg_group **groups)
{
    size_t used = 0, words = layout->words;
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        solution->values.wdl[us] = carve(base, &used, words * sizeof(lg_wdl_bits));
        solution->quiet[us] = carve(base, &used, words * sizeof(lg_bitboard));
    }
    size_t count = (size_t)lg_group_threads(layout, threads);
    *groups = carve(base, &used, count * sizeof(lg_group));
    for (size_t i = 0; i < count; i++) {
        lg_group group = carve_group(layout, base, &used);
        if (base)
            (*groups)[i] = group;
    }
    for (int us = LG_WHITE; us <= LG_BLACK; us++)
        solution->values.distance[us] = carve(base, &used, words * 64);
    return used;
}
