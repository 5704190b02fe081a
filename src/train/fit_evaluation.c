#include "train/fit_evaluation.h"

#include "base/error.h"
#include "eval/evaluator.h"

typedef struct {
    const sample *samples;
    lg_nnue_kind kind;
    float outlook_share;
} fitting;

static void describe(const void *data, size_t index, bool mirrored, example *seen)
{
    const fitting *self = data;
    lg_position position = sample_position(&self->samples[index], mirrored);
    LG_FASTEST(lg_kernel)->list_features(&seen->features, self->kind, &position, 0);
    seen->count = 1;
    seen->outputs[0] = 0;
}

/* At odds a game goes on where the share of the point is all but nothing: match the score there. */
static float slope_when_lopsided(const sample *labelled, float logit)
{
    const float weight = 0.05F, farthest = 8;
    float searched =
        logf(((float)labelled->searched + 1) / ((float)(SAMPLE_CERTAIN - labelled->searched) + 1));
    return fabsf(searched) < farthest ? weight * fmaxf(-1, fminf(logit - searched, 1)) : 0;
}

static float judge(const void *data, size_t index, example *seen)
{
    const fitting *self = data;
    const sample *labelled = &self->samples[index];
    float share = self->outlook_share, guess = 1 / (1 + expf(-seen->logits[0]));
    float miss =
        guess - ((float)labelled->searched * (1 - share) + (float)labelled->outlook * share) /
                    SAMPLE_CERTAIN;
    /* Half cross-entropy, and half squared error, which attends to close positions. */
    seen->slopes[0] = miss * (0.5F + 2 * guess * (1 - guess));
    if (labelled->is_chess)
        seen->slopes[0] += slope_when_lopsided(labelled, seen->logits[0]);
    return miss * miss;
}

bool fit_evaluation(const fit_plan *plan, sample_set set, float outlook_share, bool has_one_bucket,
                    fit_result *result, lg_error *error)
{
    bool is_chess = set.count && set.samples->is_chess;
    lg_nnue_kind antichess = has_one_bucket ? LG_NNUE_UNBUCKETED : LG_NNUE_ANTICHESS;
    fitting self = {set.samples, is_chess ? LG_NNUE_CHESS : antichess, outlook_share};
    if (set.count && plan->start && (plan->start->kind == LG_NNUE_CHESS) != is_chess)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "chess and antichess cannot share a network");
    if (has_one_bucket && plan->start && plan->start->kind == LG_NNUE_ANTICHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "a network with one input bucket cannot start from one with four");
    /* The positions of a chess game are many and alike, and so are more easily learned by rote. */
    objective goal = {lg_nnue_shape_of(self.kind, fit_width(plan)), describe, judge,
                      .decay = is_chess ? 0.35F : 0.1F, .row_limit = 3};
    fit_data data = {&self, set.samples, set.count, sizeof *set.samples, BATCH_SIZE};
    return fit_network(plan, goal, data, result, error);
}
