/*
 * The move generator, for code that calls it millions of times: look it up once, then call through
 * it. Each variant has its own instance on each path, and all paths give the same moves in the
 * same order.
 *
 * It assumes that the side that has just moved has not already won, which holds after any move.
 * lg_legal_moves() does not, so use that or lg_position_outcome() on a root.
 */
#pragma once

#include <largesse/position.h>

typedef struct lg_movegen {
    /* Writes the legal moves and returns their number. LG_MAX_MOVES is always room enough. */
    int (*moves)(const lg_position *position, lg_move *moves);
    /* Just the captures; in orthodox chess, the promotions too. */
    int (*captures)(const lg_position *position, lg_move *moves);
    /* The number of legal moves, faster than listing them. */
    int (*count)(const lg_position *position);
    /* `next` must not be `position`. */
    void (*play)(const lg_position *position, lg_move move, lg_position *next);
    uint64_t (*perft)(const lg_position *position, int depth);
} lg_movegen;

typedef enum lg_movegen_path {
    LG_MOVEGEN_PORTABLE, /* magic multiplication, on any processor */
    LG_MOVEGEN_POPCNT,   /* the same with POPCNT, for x86 chips whose PEXT is slow or absent */
    LG_MOVEGEN_BMI2,
    LG_MOVEGEN_PATHS
} lg_movegen_path;

/* The fastest generator on this processor. */
const lg_movegen *lg_movegen_for(lg_variant variant);

/* NULL if this processor cannot take that path. */
const lg_movegen *lg_movegen_on(lg_movegen_path path, lg_variant variant);

const char *lg_movegen_path_name(lg_movegen_path path);

/* One array for each path, indexed by lg_variant. */
extern const lg_movegen lg_movegen_portable[], lg_movegen_popcnt[], lg_movegen_bmi2[];
