/*
 * The retrograde search's working state. A group is a run of tiles that quiet moves never leave:
 * all that share their outer pawns' squares, and so without pawns the whole class.
 */
#pragma once

#include "rules/outcome.h"
#include "tablebase/wdl_bits.h"

/* Spoiled wins and saved losses count their plies on from the fifty-move limit. */
enum { LG_FIRST_SPOILED_PLY = LG_FIFTY_MOVES + 1, LG_LAST_PLY = LG_FIFTY_MOVES + UINT8_MAX };

/* The distances that a search writes. DTZ is in plies, less 100 where the rule draws the game. */
typedef enum lg_metric {
    LG_DTZ_OF_LOSSES, /* of those with no capture, which is all that a file holds */
    LG_DTZ,           /* of every win as well */
    LG_DTM,           /* plies to the end of the game, with no fifty-move rule */
} lg_metric;

typedef struct lg_tile {
    _Alignas(64) lg_bitboard row[LG_TILE_WORDS];
} lg_tile;

/* A quiet move of an outer man, from one tile to another. */
typedef struct lg_step {
    lg_bitboard path; /* what the inner men must keep off, as the other tile sees it */
    uint32_t tile;
    lg_symmetry symmetry;
} lg_step;

/* What lets a ply pass over most tiles. */
typedef struct lg_tile_notes {
    int16_t lost_at[2]; /* the last even and the last odd ply at which a position was lost */
    int16_t won_at;
    uint8_t step_count;
    uint8_t last_exit; /* for DTM, the longest that the game lasts after a best exit */
    bool settled;      /* nothing in it is undecided */
} lg_tile_notes;

/* One side to move. */
typedef struct lg_group_side {
    /* By tile. */
    lg_tile *undecided;    /* never one with a capture */
    lg_tile *losable;      /* those whose exits do not save them */
    lg_tile *not_won;      /* where the other side may move without losing, so far */
    lg_tile *just_lost[2]; /* at the plies `lost_at` */
    lg_tile_notes *notes;
    lg_step *steps; /* `step_room` for each tile */
    size_t step_room;

    /* The group's part of the solution. Until the search ends, `wdl` is that of the exits, and for
     * DTM so is the `distance` of an undecided position. */
    lg_wdl_bits *wdl;
    lg_bitboard *quiet;
    uint8_t *distance;
} lg_group_side;

typedef struct lg_group {
    const lg_layout *layout;
    lg_metric metric;
    uint32_t tiles;
    lg_tile *positions; /* those being solved */
    lg_group_side side[2];
} lg_group;

/*
 * Each pass takes one ply on a range of tiles, and returns whether it decided anything. All of a
 * ply's losses must be found before its wins. At ply 0 a "loss" is any position with no move.
 */
typedef bool lg_pass(const lg_group *group, lg_color us, int ply, uint32_t begin, uint32_t end);

typedef struct lg_passes {
    lg_pass *find_losses, *find_wins;
} lg_passes;

/* One body, built for each instruction set. */
extern const lg_passes lg_passes_portable, lg_passes_avx2, lg_passes_avx512;
