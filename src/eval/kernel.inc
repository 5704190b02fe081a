/*
 * Each network's inputs, fed to its layers. The including file is compiled for one instruction set,
 * and names the lg_kernel that this defines, as LG_KERNEL.
 */
#include "eval/antichess_inputs.h"
#include "eval/chess_inputs.h"
#include "eval/evaluator.h"
#include "eval/policy_inputs.h"
#include "nnue/layers.inc"

#include <string.h>

/* An input that has come on (with a sign of 1) or gone off (-1), and its row in each view. */
typedef struct {
    int16_t rows[2], sign;
} change;

typedef struct {
    int count;
    change list[LG_CHESS_INPUTS];
} change_list;

static const lg_bitboard no_planes[LG_CHESS_PLANES];

LG_INLINE change take_change(lg_bitboard *bits, uint64_t *left, const lg_inputs *now,
                             lg_nnue_shape shape)
{
    int plane = lg_first(*left), bit = lg_take_bit(bits, left), input = 64 * plane + bit;
    int is_square = -(plane < (shape.kind == LG_NNUE_CHESS ? 2 * PLANE_SHELTER : PLANE_MOVES));
    input += shape.kind == LG_NNUE_CHESS ? 0 : now->bucket * LG_BUCKET_INPUTS;
    /* In the second view, too, the viewer's own army is the first. */
    return (change){{(int16_t)(input ^ (now->views[0] & is_square)),
                     (int16_t)(shape.views == 2 ? input ^ 64 ^ (now->views[1] & is_square) : 0)},
                    (int16_t)(2 * lg_has(now->planes[plane], bit) - 1)};
}

/* If there is a `network`, the rows that are needed are fetched meanwhile. */
LG_INLINE void list_changes(change_list *changes, const lg_inputs *now, const lg_bitboard *before,
                            const lg_nnue *network, lg_nnue_shape shape)
{
    lg_bitboard bits[LG_CHESS_PLANES];
    int count = 0;
    int planes = shape.kind == LG_NNUE_CHESS ? LG_CHESS_PLANES : LG_ANTICHESS_PLANES;
    for (uint64_t left = lg_find_changes(bits, now->planes, before, planes); left;) {
        change next = take_change(bits, &left, now, shape);
        /* A loop over the views would keep `next` in memory, and stall on reading it back. */
        for (int line = 0; network && line < 2 * shape.width; line += 64) {
            __builtin_prefetch((const char *)row_of(network, shape, next.rows[0]) + line);
            __builtin_prefetch((const char *)row_of(network, shape, next.rows[1]) + line);
        }
        changes->list[count++] = next;
    }
    changes->count = count;
}

LG_INLINE int score_of(const lg_nnue *network, lg_nnue_shape shape, const lg_inputs *inputs,
                       const shorts *activations)
{
    last_layer last;
    run_head(&last, network, shape, inputs->head, activations);
    int64_t output = output_of(&last, network, shape, inputs->head, 0);
    int score = inputs->prior + (int)(output * LG_EVAL_PER_LOGIT / output_one(shape));
    return lg_clamp(score, -LG_MAX_EVAL, LG_MAX_EVAL);
}

LG_INLINE void add_changes(shorts *sums, const shorts *start, const lg_nnue *network,
                           lg_nnue_shape shape, const change_list *changes, int view)
{
    EACH_TILE (first, shape) {
        shorts tile[TILE_VECTORS];
        copy_tile(tile, start + first, shape);
        for (const change *next = changes->list; next < changes->list + changes->count; next++)
            add_row(tile, first, network, shape, next->rows[view], next->sign);
        copy_tile(sums + first, tile, shape);
    }
}

/*
 * With one view and one tile, each change is added as it is found. An input that has come on is
 * paired with one that has gone off, so that two are sought at once and neither needs its sign.
 */
LG_INLINE void update_one_tile(shorts *sums, const lg_nnue *network, lg_nnue_shape shape,
                               const lg_inputs *now, const lg_bitboard *before)
{
    enum { PLANES = LG_ANTICHESS_PLANES };
    lg_bitboard kept[PLANES], on[PLANES], off[PLANES];
    for (int plane = 0; plane < PLANES; plane++)
        kept[plane] = now->planes[plane] & before[plane];
    uint64_t on_left = lg_find_changes(on, now->planes, kept, PLANES);
    uint64_t off_left = lg_find_changes(off, before, kept, PLANES);
    shorts tile[TILE_VECTORS];
    copy_tile(tile, sums, shape);
    while (on_left && off_left) {
        add_row(tile, 0, network, shape, take_change(on, &on_left, now, shape).rows[0], 1);
        add_row(tile, 0, network, shape, take_change(off, &off_left, now, shape).rows[0], -1);
    }
    lg_bitboard *rest = on_left ? on : off;
    int16_t sign = on_left ? 1 : -1;
    for (uint64_t left = on_left | off_left; left;)
        add_row(tile, 0, network, shape, take_change(rest, &left, now, shape).rows[0], sign);
    copy_tile(sums, tile, shape);
}

LG_INLINE int judge_antichess(int width, const lg_nnue *network, lg_accumulator *kept,
                              const lg_inputs *now)
{
    const lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_ANTICHESS, width);
    shorts activations[MAX_VECTORS], *sums = (shorts *)kept->sums;
    if (width / SHORT_LANES > TILE_VECTORS) {
        change_list changes;
        list_changes(&changes, now, kept->inputs.planes, NULL, shape);
        add_changes(sums, sums, network, shape, &changes, 0);
    } else {
        update_one_tile(sums, network, shape, now, kept->inputs.planes);
    }
    memcpy(kept->inputs.planes, now->planes, LG_ANTICHESS_PLANES * sizeof *now->planes);
    activate(activations, sums, shape, 0);
    return score_of(network, shape, now, activations);
}

/* A view whose king has crossed to the other wing is refreshed from the biases. */
LG_INLINE int judge_chess(int width, const lg_nnue *network, const lg_accumulator *base,
                          lg_accumulator *kept, lg_color turn)
{
    const lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_CHESS, width);
    change_list changes, afresh;
    list_changes(&changes, &kept->inputs, base->inputs.planes, network, shape);
    shorts activations[MAX_VECTORS];
    for (lg_color side = LG_WHITE; side <= LG_BLACK; side++) {
        const shorts *start = (const shorts *)(base->sums + side * width);
        const change_list *due = &changes;
        if (LG_UNLIKELY(kept->inputs.views[side] != base->inputs.views[side])) {
            list_changes(&afresh, &kept->inputs, no_planes, NULL, shape);
            start = row_of(network, shape, shape.inputs);
            due = &afresh;
        }
        shorts *sums = (shorts *)(kept->sums + side * width);
        add_changes(sums, start, network, shape, due, side);
        activate(activations, sums, shape, side != turn);
    }
    return score_of(network, shape, &kept->inputs, activations);
}

static int run_antichess(lg_evaluator *evaluator, const lg_position *position)
{
    lg_inputs inputs;
    find_antichess_inputs(&inputs, position, evaluator->network->kind);
    return LG_AT_WIDTH(judge_antichess, evaluator->network->width, evaluator->network,
                       &evaluator->kept[2 * inputs.bucket + position->turn], &inputs);
}

static int run_chess(lg_evaluator *evaluator, const lg_position *position)
{
    int ply = 2 * position->fullmove_number + position->turn + LG_KEPT_PLIES;
    lg_accumulator *kept = &evaluator->kept[ply % LG_KEPT_PLIES];
    find_chess_inputs(&kept->inputs, position);
    return LG_AT_WIDTH(judge_chess, evaluator->network->width, evaluator->network,
                       &evaluator->kept[(ply - 1) % LG_KEPT_PLIES], kept, position->turn);
}

static int run_evaluation(lg_evaluator *evaluator, const lg_position *position)
{
    return (evaluator->network->kind == LG_NNUE_CHESS ? run_chess : run_antichess)(evaluator,
                                                                                   position);
}

LG_INLINE void judge_sums(const lg_nnue *network, lg_nnue_shape shape, int head, const shorts *sums,
                          float logits[2])
{
    shorts activations[MAX_VECTORS];
    last_layer last;
    activate(activations, sums, shape, 0);
    run_head(&last, network, shape, head, activations);
    for (int side = 0; side < 2; side++)
        logits[side] = logit_of(&last, network, shape, head, side);
}

LG_INLINE void judge_scene(int width, const lg_nnue *guide, const lg_scene *scene, float logits[2])
{
    const lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_GUIDE, width);
    shorts sums[MAX_VECTORS];
    accumulate(sums, row_of(guide, shape, shape.inputs), guide, shape, scene->features,
               scene->count);
    judge_sums(guide, shape, guide_head(scene), sums, logits);
}

static void run_guide(const lg_nnue *guide, const lg_position *position, int move_count,
                      float logits[2])
{
    lg_scene scene;
    find_scene(&scene, position, move_count);
    LG_AT_WIDTH(judge_scene, guide->width, guide, &scene, logits);
}

/* The position's rows are summed once, and each move adds a few of its own. */
LG_INLINE void judge_candidates(int width, const lg_nnue *policy, const lg_scene *scene,
                                const lg_candidates *candidates, float logits[][2])
{
    const lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_POLICY, width);
    shorts shared[MAX_VECTORS], sums[MAX_VECTORS];
    uint16_t inputs[MAX_MOVE_FEATURES];
    list_guess_inputs(inputs, candidates->half_octaves);
    accumulate(sums, row_of(policy, shape, shape.inputs), policy, shape, inputs, 2);
    accumulate(shared, sums, policy, shape, scene->features, scene->count);
    for (int i = 0; i < candidates->count; i++) {
        int count = list_move_inputs(inputs, candidates->position, scene, candidates->moves[i]);
        accumulate(sums, shared, policy, shape, inputs, count);
        judge_sums(policy, shape, scene->is_ahead, sums, logits[i]);
    }
}

static void run_policy(const lg_nnue *policy, const lg_candidates *candidates, float logits[][2])
{
    lg_scene scene;
    find_scene(&scene, candidates->position, candidates->move_count);
    LG_AT_WIDTH(judge_candidates, policy->width, policy, &scene, candidates, logits);
}

static void list_scene(lg_nnue_features *features, lg_scene *scene, const lg_position *position,
                       int move_count)
{
    find_scene(scene, position, move_count);
    memcpy(features->inputs[0], scene->features, sizeof scene->features);
    features->count = scene->count;
    features->head = guide_head(scene);
    features->prior = 0;
}

static void list_choices(lg_nnue_features *features, lg_nnue_choice *choices,
                         const lg_candidates *candidates)
{
    lg_scene scene;
    list_scene(features, &scene, candidates->position, candidates->move_count);
    list_guess_inputs(&features->inputs[0][scene.count], candidates->half_octaves);
    features->count += 2;
    features->head = scene.is_ahead;
    for (int i = 0; i < candidates->count; i++)
        choices[i].count = (uint16_t)list_move_inputs(choices[i].inputs, candidates->position,
                                                      &scene, candidates->moves[i]);
}

static void list_features(lg_nnue_features *features, lg_nnue_kind kind,
                          const lg_position *position, int move_count)
{
    const lg_nnue_shape shape = lg_nnue_shape_of(kind, 0);
    lg_inputs inputs = {0};
    change_list on;
    lg_scene scene;
    if (kind == LG_NNUE_GUIDE) {
        list_scene(features, &scene, position, move_count);
        return;
    }
    if (kind == LG_NNUE_CHESS)
        find_chess_inputs(&inputs, position);
    else
        find_antichess_inputs(&inputs, position, kind);
    list_changes(&on, &inputs, no_planes, NULL, shape);
    for (int view = 0; view < shape.views; view++)
        for (int i = 0; i < on.count; i++)
            features->inputs[view][i] = on.list[i].rows[shape.views == 2 && view != position->turn];
    features->count = on.count;
    features->head = inputs.head;
    features->prior = (float)inputs.prior / LG_EVAL_PER_LOGIT;
}

const lg_kernel LG_KERNEL = {run_evaluation, run_guide, list_features, run_policy, list_choices};
