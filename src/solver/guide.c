#include "solver/guide.h"

#include "base/embedded.h"

extern const lg_embedded_file lg_guide_files[];

/* A power of 1 + e^-logit. A proof number's code is nearly its logarithm, which is near enough. */
static lg_pn pn_of_logit(float logit)
{
    enum { OCTAVES = 12 };
    int code = lg_clamp((int)(logit * (-1.442695f * LG_PN_OCTAVE)), -OCTAVES * LG_PN_OCTAVE,
                        9 * LG_PN_OCTAVE);
    float odds = lg_pn_decode(code + OCTAVES * LG_PN_OCTAVE) / (1 << OCTAVES);
    return (lg_pn)(lg_pn_encode(1 + odds) * LG_GUIDE_ROOT * LG_GUIDE_TRUST / 100);
}

void lg_guess(const lg_nnue *guide, const lg_position *position, int move_count, lg_pn pn[2])
{
    bool is_guided = guide && lg_is_guided(position);
    float logits[2];
    if (is_guided)
        LG_FASTEST(lg_kernel)->run_guide(guide, position, move_count, logits);
    pn[position->turn] = is_guided ? pn_of_logit(logits[0]) : lg_pn_encode(1);
    pn[!position->turn] = is_guided ? pn_of_logit(logits[1]) : lg_pn_encode((float)move_count);
}

/*
 * The policy guesses the mean of what the guide would say. But the guide's guesses spread, and the
 * mover would take the best of them.
 */
static lg_pn hopeful(lg_pn pn) { return (lg_pn)lg_max(pn * 29 / 32 - LG_PN_OCTAVE / 2, 0); }
static lg_pn wary(lg_pn pn) { return (lg_pn)(pn * 37 / 32); }

void lg_guess_moves(const lg_nnue *policy, const lg_position *position, const lg_pn pn[2],
                    const lg_move *moves, int count, lg_edge *edges)
{
    float logits[LG_MAX_MOVES][2];
    lg_pn sizes[2] = {lg_size_guessed(pn[0]), lg_size_guessed(pn[1])};
    lg_candidates candidates = lg_candidates_of(position, moves, count, sizes);
    LG_FASTEST(lg_kernel)->run_policy(policy, &candidates, logits);
    for (int i = 0; i < count; i++) {
        edges[i] = (lg_edge){.move = moves[i]};
        edges[i].pn[position->turn] = hopeful(pn_of_logit(logits[i][0]));
        edges[i].pn[!position->turn] = wary(pn_of_logit(logits[i][1]));
    }
}

static const lg_nnue *built_in(const char *name, lg_error *error)
{
    const lg_embedded_file *file = lg_embedded_find(lg_guide_files, name);
    return (const lg_nnue *)lg_embedded_load(file, error);
}

const lg_nnue *lg_built_in_guide(lg_error *error) { return built_in("solver.guide", error); }
const lg_nnue *lg_built_in_policy(lg_error *error) { return built_in("solver.policy", error); }

lg_nnue *lg_guide_load(const char *path, lg_error *error)
{
    return lg_nnue_load(path, 1 << LG_NNUE_GUIDE, "guide", error);
}
