#include "solver/guide.h"

#include "base/embedded.h"
#include "eval/evaluator.h"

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
    /* Codrus has another aim, of which the guide knows nothing. */
    bool is_guided = guide && position->rules.variant != LG_CODRUS;
    float logits[2];
    if (is_guided)
        LG_FASTEST(lg_kernel)->run_guide(guide, position, move_count, logits);
    pn[position->turn] = is_guided ? pn_of_logit(logits[0]) : lg_pn_encode(1);
    pn[!position->turn] = is_guided ? pn_of_logit(logits[1]) : lg_pn_encode((float)move_count);
}

const lg_nnue *lg_built_in_guide(lg_error *error)
{
    return lg_embedded_load(lg_guide_files, error) ? (const lg_nnue *)lg_guide_files->begin : NULL;
}

lg_nnue *lg_guide_load(const char *path, lg_error *error)
{
    return lg_nnue_load(path, 1 << LG_NNUE_GUIDE, "guide", error);
}
