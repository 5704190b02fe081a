#include "base/error.h"
#include "people/policy.h"

#include <largesse/people.h>
#include <stdlib.h>

struct lg_people {
    lookahead search;
    const lg_nnue *network;
    lg_nnue *loaded; /* unless the network is the built-in one */
};

lg_people *lg_people_create(const char *network_path, lg_error *error)
{
    lg_people *self = aligned_alloc(_Alignof(lg_people), sizeof *self);
    if (!self) {
        lg_fail_memory(error);
        return NULL;
    }
    self->loaded = NULL;
    if (network_path)
        self->network = self->loaded = lg_people_network_load(network_path, error);
    else
        self->network = lg_network_named("people", error);
    if (self->network && lg_lookahead_init(&self->search, error))
        return self;
    lg_people_destroy(self);
    return NULL;
}

void lg_people_destroy(lg_people *people)
{
    if (people)
        free(people->loaded);
    free(people);
}

static int likelier_first(const void *a, const void *b)
{
    const lg_prediction *first = a, *second = b;
    if (first->probability == second->probability)
        return first->move - second->move;
    return first->probability < second->probability ? 1 : -1;
}

static int predict(lg_people *self, const lg_game *game, int rating, bool looks_ahead,
                   lg_prediction *predictions)
{
    const lg_position *position = lg_game_position(game);
    lg_move_list moves;
    lg_legal_moves(position, &moves);
    if (position->rules.variant != LG_CHESS || moves.count == 0)
        return 0;

    foresight seen[LG_MAX_MOVES];
    float probabilities[LG_MAX_MOVES];
    decision due = lg_decision_in(game, game->plies, rating, &moves, seen);
    lg_glance_ahead(&self->search, position, &moves, seen);
    LG_FASTEST(lg_policy)->run(self->network, &due, probabilities);
    if (looks_ahead && moves.count > 1) {
        lg_look_ahead(&self->search, position, &moves, probabilities, seen);
        LG_FASTEST(lg_policy)->run(self->network, &due, probabilities);
    }
    for (int i = 0; i < moves.count; i++)
        predictions[i] = (lg_prediction){moves.moves[i], probabilities[i]};
    qsort(predictions, (size_t)moves.count, sizeof *predictions, likelier_first);
    return moves.count;
}

int lg_people_predict(lg_people *people, const lg_game *game, int rating,
                      lg_prediction moves[LG_MAX_MOVES])
{
    return predict(people, game, rating, true, moves);
}

int lg_people_glance(lg_people *people, const lg_game *game, int rating,
                     lg_prediction moves[LG_MAX_MOVES])
{
    return predict(people, game, rating, false, moves);
}
