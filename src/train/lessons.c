#include "train/lessons.h"

#include "eval/evaluator.h"
#include "solver/guide.h"

#include <math.h>

/* The loss is the cross-entropy, whose slope at each logit is just the error. */
static float slope_towards(float logit, lg_pn size)
{
    return 1 / (1 + expf(-logit)) - exp2f(-(float)size / (LG_PN_OCTAVE * LG_GUIDE_ROOT));
}

static float mean_square_slope(const example *seen)
{
    float sum = 0;
    for (int i = 0; i < seen->count; i++)
        sum += seen->slopes[i] * seen->slopes[i];
    return sum / (float)seen->count;
}

static void describe_position(const void *data, size_t index, bool mirrored, example *seen)
{
    const lesson *taught = (const lesson *)data + index;
    lg_position position = sample_position(&taught->board, mirrored);
    LG_FASTEST(lg_kernel)->list_features(&seen->features, LG_NNUE_GUIDE, &position,
                                         taught->move_count);
    for (seen->count = 0; seen->count < 2; seen->count++)
        seen->outputs[seen->count] = (uint16_t)seen->count;
}

static float judge_position(const void *data, size_t index, example *seen)
{
    const lesson *taught = (const lesson *)data + index;
    for (int side = 0; side < 2; side++)
        seen->slopes[side] =
            slope_towards(seen->logits[side], taught->sizes[taught->board.turn ^ side]);
    return mean_square_slope(seen);
}

objective guide_objective(int width)
{
    return (objective){lg_nnue_shape_of(LG_NNUE_GUIDE, width), describe_position, judge_position,
                       .decay = 0.005F, .row_limit = 4};
}

/* A choice has one output, so the moves take turns to teach each side's. */
static void describe_moves(const void *data, size_t index, bool mirrored, example *seen)
{
    const move_lesson *taught = (const move_lesson *)data + index;
    lg_position position = sample_position(&taught->guessed.board, mirrored);
    lg_move moves[LESSON_MOVES];
    seen->count = taught->count;
    for (int i = 0; i < seen->count; i++) {
        moves[i] = taught->moves[i] ^ (mirrored ? lg_move_of(7, 7, 0) : 0);
        seen->choices[i].output = (index + i) % 2;
    }
    lg_candidates candidates =
        lg_candidates_of(&position, moves, seen->count, taught->guessed.sizes);
    candidates.move_count = taught->guessed.move_count;
    LG_FASTEST(lg_kernel)->list_choices(&seen->features, seen->choices, &candidates);
}

static float judge_moves(const void *data, size_t index, example *seen)
{
    const move_lesson *taught = (const move_lesson *)data + index;
    for (int i = 0; i < seen->count; i++) {
        int winner = taught->guessed.board.turn ^ seen->choices[i].output;
        seen->slopes[i] = slope_towards(seen->logits[i], taught->sizes[i][winner]);
    }
    return mean_square_slope(seen);
}

objective policy_objective(int width)
{
    return (objective){lg_nnue_shape_of(LG_NNUE_POLICY, width),
                       describe_moves,
                       judge_moves,
                       .decay = 0.005F,
                       .row_limit = 4,
                       .has_choices = true};
}
