#include "train/fit.h"

#include "base/error.h"
#include "base/random.h"

enum { HELD_OUT_SHARE = 50, MAX_HELD_OUT = 200000 };

typedef struct {
    const fit_plan *plan;
    fit_data data;
    lg_random random;
    trainer *trainer;
} fitting;

/* The others are taken from the end before any shuffle, so that no game is on both sides. */
size_t fit_training_count(size_t count)
{
    return count - (count / HELD_OUT_SHARE < MAX_HELD_OUT ? count / HELD_OUT_SHARE : MAX_HELD_OUT);
}

static void shuffle(char *samples, size_t count, size_t size, lg_random *random)
{
    for (size_t left = count; left > 1; left--) {
        char *last = samples + (left - 1) * size;
        char *pick = samples + (size_t)(lg_random_unit(random) * (double)left) * size;
        for (size_t i = 0; i < size; i++) {
            char byte = last[i];
            last[i] = pick[i];
            pick[i] = byte;
        }
    }
}

static bool run_epoch(fitting *self, int epoch, fit_result *result, lg_error *error)
{
    const fit_plan *plan = self->plan;
    const fit_data *data = &self->data;
    size_t count = fit_training_count(data->count), size = data->batch_size;
    shuffle(data->samples, count, data->size, &self->random);
    result->training_error = 0;
    for (size_t first = 0; first < count; first += size) {
        if (lg_cancelled(&plan->cancel))
            return lg_fail(error, LG_ERROR_CANCELLED, "stopped; any finished epoch is in %s",
                           plan->path);
        batch next = {data->context, first, count - first < size ? count - first : size};
        float done = ((float)epoch + (float)first / (float)count) / (float)plan->epochs;
        result->training_error +=
            trainer_step(self->trainer, next, plan->rate * (1 - done)) / (double)count;
    }
    batch unseen = {data->context, count, data->count - count};
    result->held_out_error = trainer_measure(self->trainer, unseen) / (double)unseen.count;
    lg_nnue *network = trainer_network(self->trainer);
    bool saved = lg_nnue_save(network, plan->path, error);
    result->checksum = network->checksum;
    return saved;
}

bool fit_network(const fit_plan *plan, objective goal, fit_data data, fit_result *result,
                 lg_error *error)
{
    if (data.count < HELD_OUT_SHARE)
        return lg_fail(error, LG_ERROR_LIMIT, "%zu samples are too few to train on", data.count);
    fitting self = {plan,
                    data,
                    {~plan->seed},
                    trainer_create(goal, plan->start, plan->threads, plan->seed, error)};
    int epoch = 0;
    for (; self.trainer && epoch < plan->epochs && run_epoch(&self, epoch, result, error); epoch++)
        plan->on_epoch(epoch + 1, result->training_error, result->held_out_error);
    trainer_destroy(self.trainer);
    return epoch == plan->epochs;
}
