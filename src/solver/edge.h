/*
 * What the search believes of one choice, in eight bytes. It keeps a proof number for each colour,
 * so one graph serves both "does White win?" and "does Black win?", and a draw is simply a choice
 * after which neither can.
 */
#pragma once

#include "base/compiler.h"

#include <largesse/move.h>

#include <string.h>

/* A proof number from 1 to 2^64, as a tiny float. Codes compare as their numbers do. */
typedef uint16_t lg_pn;

enum {
    LG_PN_OCTAVE = 1024, /* adding this to a code doubles its number */
    LG_PN_MAX = 0xFFFE,
    LG_PN_INFINITE = 0xFFFF, /* shown to be impossible */
};

LG_INLINE float lg_pn_decode(int code)
{
    uint32_t bits = ((uint32_t)code << 13) + (127u << 23);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

LG_INLINE lg_pn lg_pn_encode(float number)
{
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return number <= 1 ? 0 : (lg_pn)lg_min((bits - (127 << 23) + 4096) >> 13, LG_PN_MAX);
}

/* A count of nodes in half-octaves, from 0 to LG_WORK_LEVELS - 1. */
enum { LG_WORK_LEVELS = 128 };
LG_INLINE int lg_work_level(float nodes) { return lg_pn_encode(nodes) >> 9; }
LG_INLINE float lg_work_at_level(int level) { return lg_pn_decode(level << 9); }

typedef struct lg_edge {
    _Alignas(8) lg_move move;
    /* By colour: a guess at what is left to prove of its win, or once it has won, the size. */
    lg_pn pn[2];
    /* LG_EDGE_WON plus the win's reach, or else the level of the work that has been done here. */
    uint8_t note;
    uint8_t busy; /* the threads that are below it */
} lg_edge;

/* An open edge's note is below LG_EDGE_JUDGED until its state has been looked at. */
enum { LG_EDGE_JUDGED = 1, LG_EDGE_WON = 0x80 };

/*
 * A win's reach is the most plies that pass in it before the clock is reset or the game ends. It
 * holds wherever the clock plus the reach is at most a hundred.
 */
LG_INLINE lg_edge lg_edge_won(lg_color winner, lg_pn size, int reach)
{
    return (lg_edge){.pn = {winner == LG_WHITE ? size : LG_PN_INFINITE,
                            winner == LG_BLACK ? size : LG_PN_INFINITE},
                     .note = (uint8_t)(LG_EDGE_WON | reach)};
}

LG_INLINE lg_edge lg_edge_drawn(void) { return (lg_edge){.pn = {LG_PN_INFINITE, LG_PN_INFINITE}}; }

LG_INLINE lg_edge lg_edge_of_value(lg_value value, lg_color color, int reach)
{
    return value == LG_DRAW ? lg_edge_drawn()
                            : lg_edge_won(value == LG_WIN ? color : lg_opponent(color), 0, reach);
}

LG_INLINE bool lg_edge_is_won(lg_edge edge) { return edge.note & LG_EDGE_WON; }
LG_INLINE int lg_edge_reach(lg_edge edge) { return edge.note & ~LG_EDGE_WON; }

LG_INLINE bool lg_edge_denies(lg_edge edge, lg_color color)
{
    return edge.pn[color] == LG_PN_INFINITE;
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
