/*
 * What the search believes of one choice, in eight bytes. It keeps a proof number for each colour,
 * so one graph serves both "does White win?" and "does Black win?", and a draw is simply a choice
 * after which neither can.
 */
#pragma once

#include "base/compiler.h"

#include <largesse/move.h>

#include <string.h>

/* A number from 1 to 2^64 as a tiny float. Codes compare as their numbers do. */
typedef uint16_t lg_cost;

enum {
    LG_COST_OCTAVE = 1024, /* adding this to a code doubles its number */
    LG_COST_MOST = 0xFFFE,
    LG_COST_NEVER = 0xFFFF, /* shown to be impossible */
};

LG_INLINE float lg_cost_number(int code)
{
    uint32_t bits = ((uint32_t)code << 13) + (127u << 23);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

LG_INLINE lg_cost lg_cost_of(float number)
{
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return number <= 1 ? 0 : (lg_cost)lg_min((bits - (127 << 23) + 4096) >> 13, LG_COST_MOST);
}

/* A count of nodes in half-octaves, from 0 to LG_WORK_LEVELS - 1. */
enum { LG_WORK_LEVELS = 128 };
LG_INLINE int lg_work_level(float nodes) { return lg_cost_of(nodes) >> 9; }
LG_INLINE float lg_work_at_level(int level) { return lg_cost_number(level << 9); }

typedef struct lg_edge {
    _Alignas(8) lg_move move;
    /* By colour: a guess at what is left to prove of its win, or once it has won, the size. */
    lg_cost cost[2];
    /* LG_EDGE_WON plus the win's reach, or else the level of the work that has been done here. */
    uint8_t note;
    uint8_t busy; /* the threads that are below it */
} lg_edge;

enum { LG_EDGE_WON = 0x80 };

/*
 * A win's reach is the most plies that pass in it before the clock is reset or the game ends. It
 * holds wherever the clock plus the reach is at most a hundred.
 */
LG_INLINE lg_edge lg_edge_won(lg_color winner, lg_cost size, int reach)
{
    return (lg_edge){.cost = {winner == LG_WHITE ? size : LG_COST_NEVER,
                              winner == LG_BLACK ? size : LG_COST_NEVER},
                     .note = (uint8_t)(LG_EDGE_WON | reach)};
}

LG_INLINE lg_edge lg_edge_drawn(void) { return (lg_edge){.cost = {LG_COST_NEVER, LG_COST_NEVER}}; }

LG_INLINE lg_edge lg_edge_of_value(lg_value value, lg_color color, int reach)
{
    return value == LG_DRAW ? lg_edge_drawn()
                            : lg_edge_won(value == LG_WIN ? color : lg_opponent(color), 0, reach);
}

LG_INLINE bool lg_edge_is_won(lg_edge edge) { return edge.note & LG_EDGE_WON; }
LG_INLINE int lg_edge_reach(lg_edge edge) { return edge.note & ~LG_EDGE_WON; }

LG_INLINE bool lg_edge_denies(lg_edge edge, lg_color color)
{
    return edge.cost[color] == LG_COST_NEVER;
}

LG_INLINE bool lg_edge_wins_for(lg_edge edge, lg_color color)
{
    return lg_edge_is_won(edge) && !lg_edge_denies(edge, color);
}

/* Whether it answers "does `color` win?" either way. */
LG_INLINE bool lg_edge_settles(lg_edge edge, lg_color color)
{
    return lg_edge_is_won(edge) || lg_edge_denies(edge, color);
}
