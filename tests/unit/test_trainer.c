/* The trainer and the layers, on shapes that no shipped network has: a policy's. */
#include "base/random.h"
#include "nnue/layers.inc"
#include "support/support.h"
#include "train/trainer.h"

#include <math.h>
#include <stdlib.h>

enum { ITEMS = 40, OUTPUTS = 300, CHOICES = 5, STEPS = 150 };

/* Each item has two inputs and a few outputs to choose from, of which one is right. */
static void describe(const void *data, size_t index, bool mirrored, example *seen)
{
    (void)data, (void)mirrored;
    seen->features.head = (int)index % 2;
    seen->features.count = 2;
    seen->features.prior = 0;
    for (int view = 0; view < 2; view++) {
        seen->features.inputs[view][0] = (uint16_t)index;
        seen->features.inputs[view][1] = (uint16_t)(ITEMS + (index + view) % 3);
    }
    for (seen->count = 0; seen->count < CHOICES; seen->count++)
        seen->outputs[seen->count] = (uint16_t)((index % 4 * 7 + seen->count * 61) % OUTPUTS);
}

/* The cross-entropy of a softmax. */
static float judge(const void *data, size_t index, example *seen)
{
    (void)data;
    float total = 0;
    for (int i = 0; i < CHOICES; i++)
        total += expf(seen->logits[i]);
    for (size_t i = 0; i < CHOICES; i++)
        seen->slopes[i] = expf(seen->logits[i]) / total - (float)(i == index % CHOICES);
    return logf(total) - seen->logits[index % CHOICES];
}

static float quantised_error(const lg_nnue *network, lg_nnue_shape shape, size_t index)
{
    example seen;
    describe(NULL, index, false, &seen);
    shorts sums[MAX_VECTORS], activations[MAX_VECTORS];
    for (int view = 0; view < shape.views; view++) {
        copy_tile(sums, row_of(network, shape, shape.inputs), shape);
        for (int i = 0; i < seen.features.count; i++)
            add_row(sums, 0, network, shape, seen.features.inputs[view][i], 1);
        activate(activations, sums, shape, view);
    }
    last_layer last;
    run_head(&last, network, shape, seen.features.head, activations);
    for (int i = 0; i < seen.count; i++)
        seen.logits[i] = logit_of(&last, network, shape, seen.features.head, seen.outputs[i]);
    return judge(NULL, index, &seen);
}

static void assert_quantised_agrees(trainer *training, lg_nnue_shape shape)
{
    const lg_nnue *network = trainer_network(training);
    for (size_t i = 0; i < ITEMS; i++)
        assert_float_equal(quantised_error(network, shape, i),
                           trainer_measure(training, (batch){NULL, i, 1}), 0.05);
}

static void a_policy_is_learned_and_runs_quantised(void **state)
{
    (void)state;
    const batch all = {NULL, 0, ITEMS};
    for (int form = 0; form < 4; form++) {
        lg_nnue_shape shape = {.inputs = ITEMS + 3,
                               .width = 64,
                               .views = 1 + form % 2,
                               .heads = 2,
                               .hidden = form / 2 * 32,
                               .outputs = OUTPUTS,
                               .hidden_top = 1,
                               .one = 255,
                               .weight_one = 512};
        objective goal = {shape, describe, judge, .row_limit = 3};
        trainer *training = trainer_create(goal, NULL, 1 + form % 2, 1, NULL);
        assert_true(trainer_measure(training, all) / ITEMS > 1.2);
        assert_quantised_agrees(training, shape);
        for (int step = 0; step < STEPS; step++)
            trainer_step(training, all, 0.01F);
        assert_true(trainer_measure(training, all) / ITEMS < 0.1);
        assert_quantised_agrees(training, shape);
        trainer_destroy(training);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_policy_is_learned_and_runs_quantised)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
