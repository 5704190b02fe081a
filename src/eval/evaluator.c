#include "eval/evaluator.h"

#include "base/embedded.h"
#include "base/error.h"
#include "eval/chess_geometry.h"

extern const lg_embedded_file lg_network_files[];

const lg_nnue *lg_network_named(const char *name, lg_error *error)
{
    for (const lg_embedded_file *file = lg_network_files; file->name; file++)
        if (strncmp(file->name, name, strlen(name)) == 0)
            return (const lg_nnue *)lg_embedded_load(file, error);
    lg_error_set(error, LG_ERROR_UNSUPPORTED, "no network for %s is built in", name);
    return NULL;
}

const lg_nnue *lg_network_builtin(lg_variant variant, bool is_small)
{
    if (variant == LG_CHESS || variant == LG_CODRUS)
        return lg_network_named(lg_variant_name(variant), NULL);
    return lg_network_named(is_small ? "levels" : "antichess", NULL);
}

lg_nnue *lg_network_load(const char *path, lg_error *error)
{
    return lg_nnue_load(path, LG_EVALUATION_KINDS, "evaluation network", error);
}

/* To a network all won endings look alike, so mating a bare king is left to the rules of thumb. */
static int evaluate_chess(lg_evaluator *evaluator, const lg_position *position)
{
    enum { MATING_FORCE = 5, CLEARLY_WON = 500, ABOVE_THE_NETWORK = 2500 };
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        if (!lg_several(position->by_color[!color]) && force_of(position, color) >= MATING_FORCE) {
            int score = lg_evaluate_chess_plainly(evaluator, position);
            score += ABOVE_THE_NETWORK * ((score > CLEARLY_WON) - (score < -CLEARLY_WON));
            return lg_clamp(score, -LG_MAX_EVAL, LG_MAX_EVAL);
        }
    int score = evaluator->kernel(evaluator, position);
    return lacks_winning_force(position, position->turn ^ (score < 0)) ? score / 4 : score;
}

void lg_evaluator_init(lg_evaluator *evaluator, lg_variant variant, const lg_nnue *network)
{
    evaluator->network = network;
    if (!network) {
        evaluator->evaluate =
            variant == LG_CHESS ? lg_evaluate_chess_plainly : lg_evaluate_antichess_plainly;
        return;
    }
    evaluator->kernel = LG_FASTEST(lg_kernel)->evaluate;
    evaluator->evaluate = variant == LG_CHESS ? evaluate_chess : evaluator->kernel;
    lg_nnue_shape shape = lg_nnue_shape_of(network->kind, (int)network->width);
    const int16_t *rows = lg_nnue_at(network, shape, 0, LG_ROWS);
    for (lg_accumulator *next = evaluator->kept; next < evaluator->kept + LG_KEPT_PLIES; next++) {
        next->inputs = (lg_inputs){.views = {-1, -1}};
        memcpy(next->sums, rows + shape.inputs * shape.width, shape.width * sizeof *rows);
    }
}
