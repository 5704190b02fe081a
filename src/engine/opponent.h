/*
 * Contempt. Against a weaker player the engine's pieces, and in antichess anyone's men, are worth
 * more than they count, because they are what it will outplay that player with. So it keeps them on
 * and plays on where an ordinary engine would trade and take a draw.
 */
#pragma once

#include "eval/chess_geometry.h"

#include <largesse/engine.h>
#include <largesse/people.h>

/* Zeroed when the engine plays the board alone. Worths are in centipawns. */
typedef struct opponent_model {
    lg_color engine;
    int rating;   /* in orthodox chess */
    int hope;     /* what any position is worth beyond its count, so that 0 is an even chance */
    int contempt; /* the same for a full army */
} opponent_model;

opponent_model lg_model_opponent(const lg_game *game, const lg_engine_options *options,
                                 const lg_limits *limits);

/* Only when behind, and not against the strong: traps cost depth, which they would punish. */
bool lg_sets_traps(const opponent_model *model, const lg_position *position);

/* How well the model of people has foreseen the opponent's moves, kept from search to search. */
typedef struct track_record {
    int plies;    /* how far it goes */
    uint64_t key; /* of the position there */
    double excess_surprise;
} track_record;

/* Brings the record up to date. False for an opponent, such as an engine, that it cannot foresee.
 */
bool lg_plays_like_a_person(track_record *record, lg_people *people, const lg_game *game,
                            int rating);

/* What a position is worth to the engine beyond its evaluation. */
LG_INLINE int contempt_in(const opponent_model *model, const lg_position *position)
{
    enum { FULL_FORCE = 31, FEW_MEN = 4, MANY_MEN = 14 };
    if (position->rules.variant == LG_CHESS)
        return model->hope + model->contempt * force_of(position, model->engine) / FULL_FORCE;
    int men = lg_clamp(lg_count_men(position), FEW_MEN, MANY_MEN);
    return model->contempt * (men - FEW_MEN) / (MANY_MEN - FEW_MEN);
}
