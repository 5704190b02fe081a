#include "coach/exercise.h"

#include "coach/coach.h"

bool lg_exercise_of(const lg_review *review, int ply, lg_exercise *exercise)
{
    const lg_review_step *step = &review->steps[ply];
    const lg_variation *line = lg_review_best(step);
    if (step->mark == LG_MARK_PLAIN || step->mark >= LG_MARK_INACCURACY || line->length == 0)
        return false;
    *exercise = (lg_exercise){{.position = review->game->positions[ply],
                               .solution_count = 1,
                               .solutions = {line->moves[0]},
                               .line = *line,
                               .grade = 1,
                               .missed = true},
                              .is_hold = step->mark == LG_MARK_LOSING};
    uint64_t size = step->verdict.proof_size;
    if (!exercise->is_hold)
        lg_puzzle_describe(&exercise->puzzle, size ? size : (uint64_t)line->length);
    return true;
}
