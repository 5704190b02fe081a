/* Defines `const lg_policy LG_POLICY`, for the including file's instruction set. */
#include "nnue/layers.inc"
#include "people/move_inputs.h"

#include <assert.h>

/* Returns where the moves' inputs begin. */
static int list_position(scene *at, const decision *due, lg_nnue_features *features)
{
    input_list list = {features->inputs[0], .room = LG_COUNT_OF(features->inputs[0])};
    set_scene(at, due);
    show_position(&list, at);
    features->count = list.count;
    features->head = 0;
    features->prior = 0;
    return list.first;
}

static void list_move(const scene *at, int index, int first, lg_nnue_choice *choice)
{
    input_list list = {choice->inputs, .room = LG_COUNT_OF(choice->inputs), .first = first};
    candidate move;
    consider(&move, at, at->due->moves->moves[index]);
    show_move(&list, at, &move, &at->due->seen[index]);
    assert(list.first <= LG_PEOPLE_INPUTS);
    choice->count = (uint16_t)list.count;
    choice->output = (uint16_t)cross(kind_of(move.man), square_for(at->us, move.to)).value;
}

static void list_inputs(const decision *due, const uint16_t *indices, int count,
                        lg_nnue_features *features, lg_nnue_choice *choices)
{
    scene at;
    int first = list_position(&at, due, features);
    for (int i = 0; i < count; i++)
        list_move(&at, indices[i], first, &choices[i]);
}

LG_INLINE float judge(int width, const lg_nnue *network, const shorts *position,
                      const lg_nnue_choice *choice)
{
    const lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_PEOPLE, width);
    shorts sums[MAX_VECTORS], activations[MAX_VECTORS];
    last_layer last;
    accumulate(sums, position, network, shape, choice->inputs, choice->count);
    activate(activations, sums, shape, 0);
    run_head(&last, network, shape, 0, activations);
    return (float)output_of(&last, network, shape, 0, choice->output) / (float)output_one(shape);
}

static void run(const lg_nnue *network, const decision *due, float *probabilities)
{
    const lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_PEOPLE, (int)network->width);
    scene at;
    lg_nnue_features features;
    shorts sums[MAX_VECTORS];
    int first = list_position(&at, due, &features);
    accumulate(sums, row_of(network, shape, shape.inputs), network, shape, features.inputs[0],
               features.count);
    for (int i = 0; i < due->moves->count; i++) {
        lg_nnue_choice choice;
        list_move(&at, i, first, &choice);
        probabilities[i] = LG_AT_WIDTH(judge, shape.width, network, sums, &choice);
    }
    lg_softmax(probabilities, due->moves->count);
}

const lg_policy LG_POLICY = {list_inputs, run};
