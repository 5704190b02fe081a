/*
 * The network of people. It judges each move apart, from the position's inputs and that move's own,
 * and a softmax over the moves gives their probabilities.
 */
#pragma once

#include "people/lookahead.h"

#include <largesse/people.h>

/* Someone is to move. */
typedef struct decision {
    const lg_position *position; /* within a game's array, so that earlier ones stand before it */
    const lg_move *played;       /* likewise: played[-1] led to the position */
    int plies;                   /* that may be looked back on */
    int rating;
    const lg_move_list *moves;
    const foresight *seen; /* by move */
} decision;

/* The decision before that ply of a game. */
static inline decision lg_decision_in(const lg_game *game, int ply, int rating,
                                      const lg_move_list *moves, const foresight *seen)
{
    rating = lg_clamp(rating, LG_PEOPLE_MIN_RATING, LG_PEOPLE_MAX_RATING);
    return (decision){
        game->positions + ply, ply ? game->moves + ply : NULL, ply, rating, moves, seen};
}

/* The caller frees it. */
static inline lg_nnue *lg_people_network_load(const char *path, lg_error *error)
{
    return lg_nnue_load(path, 1 << LG_NNUE_PEOPLE, "network of people", error);
}

/* policy.inc, compiled for one instruction set. */
typedef struct lg_policy {
    /* For the trainer: of the `count` moves with these indices. */
    void (*list_inputs)(const decision *due, const uint16_t *indices, int count,
                        lg_nnue_features *features, lg_nnue_choice *choices);
    void (*run)(const lg_nnue *network, const decision *due, float *probabilities);
} lg_policy;

extern const lg_policy lg_policy_portable, lg_policy_avx2, lg_policy_avx512;

/* Turns logits into probabilities. */
static inline void lg_softmax(float *values, int count)
{
    float top = -INFINITY, total = 0;
    for (int i = 0; i < count; i++)
        top = values[i] > top ? values[i] : top;
    for (int i = 0; i < count; i++)
        total += values[i] = expf(values[i] - top);
    for (int i = 0; i < count; i++)
        values[i] /= total;
}
