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

static bool is_mate(const foresight *seen) { return seen->scores[AT_SIGHT] == FORESIGHT_MATE - 1; }

/*
 * The games that it learned from leave out those shorter than five moves, so it has seen the fool's
 * mate and the scholar's only when they were missed. They get the share that mates get later on.
 */
static void restore_early_mates(const decision *due, float *probabilities)
{
    enum { SHORTEST_GAME = 5, FEWEST_MEN = 26 };
    const float usually_found = 0.75F;
    if (due->position->fullmove_number > SHORTEST_GAME || lg_count_men(due->position) < FEWEST_MEN)
        return;
    float found = 0;
    for (int i = 0; i < due->moves->count; i++)
        found += is_mate(&due->seen[i]) ? probabilities[i] : 0;
    for (int i = 0; i < due->moves->count && found > 0 && found < usually_found; i++)
        probabilities[i] *=
            is_mate(&due->seen[i]) ? usually_found / found : (1 - usually_found) / (1 - found);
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
    restore_early_mates(&due, probabilities);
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
