/* One ply of the retrograde search. Define LG_PASSES, the name of the instance, first. */
#pragma once

#include "tablebase/tile_moves.h"

#include <string.h>

enum { ANY_PLY = -1 };

static const lg_step *steps_of(const lg_group_side *side, uint32_t tile)
{
    return &side->steps[tile * side->step_room];
}

static bool lost_some(const lg_group_side *side, uint32_t tile, int ply)
{
    return ply == ANY_PLY || side->notes[tile].lost_at[ply & 1] == ply;
}

static void move_outer_men(const lg_group *group, lg_color us, uint32_t tile,
                           const lg_tile *targets, int lost_at, lg_tile *reached)
{
    const lg_step *step = steps_of(&group->side[us], tile);
    const lg_step *end = step + group->side[us].notes[tile].step_count;
    while (step < end) {
        lg_symmetry symmetry = step->symmetry;
        lg_tile gathered = {{0}};
        bool any = false;
        for (; step < end && step->symmetry == symmetry; step++)
            if (lost_some(&group->side[!us], step->tile, lost_at)) {
                move_outer_man(step->path, &targets[step->tile], &gathered);
                any = true;
            }
        if (any && symmetry)
            add_unmapped(symmetry, &gathered, reached);
        else if (any)
            move_outer_man(0, &gathered, reached);
    }
}

static void move_inner_men(const lg_group *group, lg_color us, uint32_t tile,
                           const lg_tile *targets, lg_tile *reached)
{
    const lg_man *inner = &group->layout->man[group->layout->men - 2];
    if (inner[0].color == us)
        move_row_man(inner[0].piece, &targets[tile], &group->positions[tile], reached);
    if (inner[1].color == us)
        move_last_man(inner[1].piece, &targets[tile], &group->positions[tile], reached);
}

/* Removes `set` from `from`, and returns whether any are left. */
static bool any_left(lg_tile *restrict from, const lg_tile *restrict set)
{
    EACH_ROW (row)
        from->row[row] &= ~set->row[row];
    return !is_blank(from);
}

/* Whether some move from the tile led to a position that was won at `ply`, or else lost. */
LG_INLINE bool has_news(const lg_group *group, lg_color us, uint32_t tile, int ply, bool won)
{
    const lg_group_side *own = &group->side[us], *other = &group->side[!us];
    const lg_step *steps = steps_of(own, tile);
    for (int i = -1; i < own->notes[tile].step_count; i++) {
        uint32_t next = i < 0 ? tile : steps[i].tile;
        if (won ? other->notes[next].won_at == ply : lost_some(other, next, ply))
            return true;
    }
    return false;
}

static uint8_t *distances_of(const lg_group_side *side, uint32_t tile)
{
    return &side->distance[(size_t)tile * LG_TILE_WORDS * 64];
}

/* Which of 64 bytes are `value`, found eight at a time. */
static lg_bitboard bytes_equal(const uint8_t *bytes, int value)
{
    const uint64_t ones = 0x0101010101010101, low = ones * 0x7F, gather = 0x0102040810204080;
    lg_bitboard equal = 0;
    for (int first = 0; first < 64; first += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + first, sizeof eight);
        eight ^= ones * (uint64_t)value;
        equal |= ((~(((eight & low) + low) | eight) >> 7 & ones) * gather >> 56) << first;
    }
    return equal;
}

/*
 * Finds the positions whose exits count from this ply on. For DTZ, exits that win count at the
 * first ply, and those that only spoil at the first spoiled one.
 */
static bool find_due(const lg_group *group, lg_color us, uint32_t tile, int ply, lg_tile *due)
{
    const lg_group_side *own = &group->side[us];
    if (group->metric == LG_DTM ? ply == 0 || ply > own->notes[tile].last_exit
                                : ply != 1 && ply != LG_FIRST_SPOILED_PLY)
        return false;
    *due = group->positions[tile];
    if (group->metric != LG_DTM)
        return true;
    EACH_ROW (row)
        due->row[row] &= bytes_equal(distances_of(own, tile) + (ptrdiff_t)row * 64, ply);
    return !is_blank(due);
}

static bool ignores_fifty_moves(const lg_group *group, int ply)
{
    return group->metric == LG_DTM || ply > LG_FIFTY_MOVES;
}

/* Finds the undecided positions from which every move loses. */
static bool find_trapped(const lg_group *group, lg_color us, uint32_t tile, lg_tile *trapped)
{
    const lg_group_side *own = &group->side[us];
    const lg_tile *refuges = group->side[!us].not_won;
    EACH_ROW (row)
        trapped->row[row] = own->undecided[tile].row[row] & own->losable[tile].row[row];
    if (is_blank(trapped))
        return false;
    lg_tile escaping = {{0}};
    move_inner_men(group, us, tile, refuges, &escaping);
    if (!any_left(trapped, &escaping))
        return false;
    move_outer_men(group, us, tile, refuges, ANY_PLY, &escaping);
    return any_left(trapped, &escaping);
}

static void record(const lg_group *group, lg_color us, uint32_t tile, const lg_tile *decided,
                   int ply)
{
    bool is_spoiled = group->metric != LG_DTM && ply > LG_FIFTY_MOVES;
    uint8_t stored = (uint8_t)(is_spoiled ? ply - LG_FIFTY_MOVES : ply);
    uint8_t *distance = distances_of(&group->side[us], tile);
    lg_bitboard rows = 0;
    for (lg_bitboard row = 0; row < LG_TILE_WORDS; row++)
        rows |= (lg_bitboard)(decided->row[row] != 0) << row;
    LG_EACH_SQUARE (row, rows)
        LG_EACH_SQUARE (square, decided->row[row])
            distance[row * 64 + square] = stored;
}

static bool find_losses(const lg_group *group, lg_color us, int ply, uint32_t begin, uint32_t end)
{
    const lg_group_side *own = &group->side[us];
    int saving = ignores_fifty_moves(group, ply) ? LG_DRAWN_OR_BETTER : LG_NOT_LOST;
    bool found = false;
    for (uint32_t tile = begin; tile < end; tile++) {
        size_t first = (size_t)tile * LG_TILE_WORDS;
        lg_tile due;
        bool has_exits = find_due(group, us, tile, ply, &due);
        if (has_exits)
            EACH_ROW (row)
                own->losable[tile].row[row] |=
                    due.row[row] & ~own->wdl[first + row].reaching[saving];
        else if (own->notes[tile].settled || (ply && !has_news(group, us, tile, ply - 1, true)))
            continue;

        lg_tile *lost = &own->just_lost[ply & 1][tile];
        bool any = find_trapped(group, us, tile, lost);
        if (any) {
            own->notes[tile].settled = !any_left(&own->undecided[tile], lost);
            record(group, us, tile, lost, ply);
        }
        if (has_exits) {
            EACH_ROW (row)
                lost->row[row] |=
                    due.row[row] & ~own->quiet[first + row] & own->losable[tile].row[row];
            any = !is_blank(lost);
        }
        if (any)
            own->notes[tile].lost_at[ply & 1] = (int16_t)ply;
        found |= any;
    }
    return found;
}

static bool find_wins(const lg_group *group, lg_color us, int ply, uint32_t begin, uint32_t end)
{
    const lg_group_side *own = &group->side[us], *other = &group->side[!us];
    const lg_tile *targets = other->just_lost[(ply - 1) & 1];
    int winning = ignores_fifty_moves(group, ply) ? LG_SPOILED_OR_BETTER : LG_WON;
    bool found = false;
    for (uint32_t tile = begin; tile < end; tile++) {
        bool news = !own->notes[tile].settled && has_news(group, us, tile, ply - 1, false);
        lg_tile due;
        bool has_exits = find_due(group, us, tile, ply, &due);
        if (!news && !has_exits)
            continue;
        lg_tile won = {{0}};
        if (news) {
            if (lost_some(other, tile, ply - 1))
                move_inner_men(group, us, tile, targets, &won);
            move_outer_men(group, us, tile, targets, ply - 1, &won);
            EACH_ROW (row)
                won.row[row] &= own->undecided[tile].row[row];
        }
        const lg_wdl_bits *exits = &own->wdl[(size_t)tile * LG_TILE_WORDS];
        if (has_exits)
            EACH_ROW (row)
                won.row[row] |=
                    due.row[row] & own->not_won[tile].row[row] & exits[row].reaching[winning];
        if (is_blank(&won))
            continue;
        if (group->metric != LG_DTZ_OF_LOSSES)
            record(group, us, tile, &won, ply);
        any_left(&own->not_won[tile], &won);
        own->notes[tile].settled = !any_left(&own->undecided[tile], &won);
        own->notes[tile].won_at = (int16_t)ply;
        found = true;
    }
    return found;
}

const lg_passes LG_PASSES = {find_losses, find_wins};
