/*
 * The network first learns every position as a glance shows it. Searching them all would take days,
 * but the search's inputs are few, so a last epoch teaches them from a share of the positions.
 */
#include "train/fit_people.h"

#include "base/random.h"
#include "base/threads.h"
#include "people/policy.h"

#include <stdatomic.h>

enum {
    PEOPLE_BATCH_SIZE = 1024,
    WITHOUT_HISTORY = 32, /* one position in so many is shown as a FEN would show it */
    MOST_SKIPS = 240,
    SEARCHED_WEIGHT = 4, /* they are few, and they are what the model is used for */
    CHUNK = 256,
};

static const float always_judged = 0.04F;

typedef struct {
    const rated_game *from;
    foresight *seen;
    uint8_t *skips; /* by move: how many times in 256 it is left out of the softmax */
    uint16_t ply, move_count;
    uint16_t played; /* its index among the legal moves */
    bool forgets, is_searched, was_seen;
} choice_made;

typedef struct {
    const people_plan *plan;
    LG_ARRAY(choice_made) samples;
    foresight *foresights;
    uint8_t *skips;
    const lg_nnue *network; /* that picks the moves to search; NULL while glancing */
    atomic_size_t next;
} fitting;

static decision decision_of(const choice_made *sample, lg_move_list *moves)
{
    const lg_game *game = &sample->from->game;
    const lg_position *position = &game->positions[sample->ply];
    moves->count = lg_movegen_for(LG_CHESS)->moves(position, moves->moves);
    decision due = lg_decision_in(game, sample->ply, sample->from->ratings[position->turn], moves,
                                  sample->seen);
    if (sample->forgets)
        due.plies = 0;
    return due;
}

/*
 * A sampled softmax: once a position has been seen, an unlikely move is judged only now and then,
 * and its logit is raised to make up for that. The move played comes first.
 */
static int draw_moves(const choice_made *sample, size_t index, uint16_t indices[LG_MAX_MOVES])
{
    lg_random random = {lg_mix(index)};
    int count = 0;
    indices[count++] = sample->played;
    for (uint16_t i = 0; i < sample->move_count; i++)
        if (i != sample->played && lg_random_below(&random, UINT8_MAX + 1) >= sample->skips[i])
            indices[count++] = i;
    return count;
}

/* People do not treat the two wings alike, so nothing is mirrored. */
static void describe(const void *data, size_t index, bool mirrored, example *seen)
{
    (void)mirrored;
    const choice_made *sample = &((const fitting *)data)->samples.items[index];
    lg_move_list moves;
    decision due = decision_of(sample, &moves);
    uint16_t indices[LG_MAX_MOVES];
    seen->count = draw_moves(sample, index, indices);
    LG_FASTEST(lg_policy)->list_inputs(&due, indices, seen->count, &seen->features, seen->choices);
}

/* Most slopes are tiny. Pooled into a few by systematic sampling, they save most of the work. */
static void pool_slopes(float *slopes, int count, lg_random random)
{
    const float pool = 0.04F;
    float pooled = pool * (float)lg_random_unit(&random);
    for (int i = 0; i < count; i++)
        if (slopes[i] < pool) {
            pooled += slopes[i];
            slopes[i] = pooled >= pool ? pool : 0;
            pooled -= slopes[i];
        }
}

static float judge(const void *data, size_t index, example *seen)
{
    const fitting *self = data;
    choice_made *sample = &self->samples.items[index];
    uint16_t indices[LG_MAX_MOVES];
    draw_moves(sample, index, indices);
    for (int i = 0; i < seen->count; i++)
        seen->slopes[i] = seen->logits[i] - logf(1 - (float)sample->skips[indices[i]] / 256);
    lg_softmax(seen->slopes, seen->count);
    float error = -logf(seen->slopes[0] + 1e-9F);
    /* From a network that has yet to learn the answer, so that the draw does not give it away. */
    if (!sample->was_seen && index < fit_training_count(self->samples.count))
        for (int i = 0; i < seen->count; i++)
            sample->skips[indices[i]] = (uint8_t)lg_clamp(
                (int)(256 * (1 - seen->slopes[i] / always_judged)), 0, MOST_SKIPS);
    sample->was_seen = true;
    seen->slopes[0] -= 1;
    pool_slopes(seen->slopes + 1, seen->count - 1, (lg_random){index});
    for (int i = 0; sample->is_searched && i < seen->count; i++)
        seen->slopes[i] *= SEARCHED_WEIGHT;
    return error;
}

/* Every move that was not forced. */
static bool list_samples(fitting *self, const rated_games *games, lg_error *error)
{
    lg_random random = {self->plan->fit.seed};
    size_t total = 0;
    for (size_t i = 0; i < games->kept.count; i++) {
        const lg_game *game = &games->kept.items[i].game;
        for (int ply = 0; ply < game->plies; ply++) {
            choice_made sample = {&games->kept.items[i], .ply = (uint16_t)ply,
                                  .forgets = lg_random_below(&random, WITHOUT_HISTORY) == 0};
            lg_move_list moves;
            lg_legal_moves(&game->positions[ply], &moves);
            while (sample.played < moves.count && moves.moves[sample.played] != game->moves[ply])
                sample.played++;
            if (moves.count < 2 || sample.played == moves.count)
                continue;
            sample.move_count = (uint16_t)moves.count;
            if (!LG_ARRAY_PUSH(&self->samples, sample, error))
                return false;
            total += (size_t)moves.count;
        }
    }
    self->foresights = calloc(total + 1, sizeof *self->foresights);
    self->skips = calloc(total + 1, sizeof *self->skips);
    if (!self->foresights || !self->skips)
        return lg_fail_memory(error);
    for (size_t i = 0, first = 0; i < self->samples.count; i++) {
        self->samples.items[i].seen = self->foresights + first;
        self->samples.items[i].skips = self->skips + first;
        first += self->samples.items[i].move_count;
    }
    return true;
}

static void look_at(const fitting *self, lookahead *search, const choice_made *sample)
{
    lg_move_list moves;
    float probabilities[LG_MAX_MOVES];
    if (!self->network) {
        lg_glance_ahead(search, decision_of(sample, &moves).position, &moves, sample->seen);
    } else if (sample->is_searched) {
        decision due = decision_of(sample, &moves);
        LG_FASTEST(lg_policy)->run(self->network, &due, probabilities);
        lg_look_ahead(search, due.position, &moves, probabilities, sample->seen);
    }
}

static void look_at_chunks(void *context, int thread)
{
    fitting *self = context;
    size_t count = self->samples.count, first;
    lookahead search;
    bool ready = lg_lookahead_init(&search, NULL);
    while (ready && !lg_cancelled(&self->plan->fit.cancel) &&
           (first = atomic_fetch_add(&self->next, CHUNK)) < count) {
        for (size_t i = first; i < first + CHUNK && i < count; i++)
            look_at(self, &search, &self->samples.items[i]);
        if (thread == 0)
            self->plan->on_progress(first, count);
    }
}

/* Looks ahead from the samples, and then learns them. */
static bool run_stage(fitting *self, const fit_plan *plan, fit_result *result, lg_error *error)
{
    self->next = 0;
    lg_run_parallel(plan->threads, look_at_chunks, self);
    objective goal = {lg_nnue_shape_of(LG_NNUE_PEOPLE, fit_width(plan)),
                      describe,
                      judge,
                      .decay = 0.1F,
                      .row_limit = 3,
                      .has_choices = true};
    fit_data data = {self, self->samples.items, self->samples.count, sizeof(choice_made),
                     PEOPLE_BATCH_SIZE};
    return fit_network(plan, goal, data, result, error);
}

static bool learn_to_search(fitting *self, fit_result *result, lg_error *error)
{
    fit_plan plan = self->plan->fit;
    lg_nnue *network = lg_people_network_load(plan.path, error);
    lg_random random = {~plan.seed};
    for (size_t i = 0; i < self->samples.count; i++) {
        choice_made *sample = &self->samples.items[i];
        sample->is_searched =
            lg_random_unit(&random) * (double)self->samples.count < (double)self->plan->searched;
        memset(sample->skips, 0, sample->move_count);
    }
    plan.start = self->network = network;
    plan.epochs = 1;
    plan.rate /= 3;
    bool learned = network && run_stage(self, &plan, result, error);
    free(network);
    return learned;
}

bool fit_people(const people_plan *plan, const rated_games *games, fit_result *result,
                lg_error *error)
{
    fitting self = {.plan = plan};
    bool learned = list_samples(&self, games, error) &&
                   run_stage(&self, &plan->fit, result, error) &&
                   (plan->searched == 0 || learn_to_search(&self, result, error));
    free(self.samples.items);
    free(self.foresights);
    free(self.skips);
    return learned;
}
