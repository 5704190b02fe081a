/* Verdicts on moves, from those on the positions that they lead to. */
#include "coach/coach.h"

#include "base/clock.h"
#include "base/compiler.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROUND_NODES = 2000, ROUND_GROWTH = 4 };

lg_verdict lg_verdict_before(lg_move move, const lg_verdict *after)
{
    lg_verdict before = {
        .least = lg_value_flipped(after->most),
        .most = lg_value_flipped(after->least),
        .proof_size = after->proof_size,
        .stubbornness = after->stubbornness + 1,
        .line = {lg_min(after->line.length + 1, LG_MAX_SOLUTION_LINE), {move}},
    };
    memcpy(before.line.moves + 1, after->line.moves,
           (size_t)(before.line.length - 1) * sizeof(lg_move));
    return before;
}

bool lg_verdict_answers(const lg_verdict *verdict, lg_question question)
{
    return verdict->least == verdict->most || (question == LG_ASK_WIN && verdict->most < LG_WIN) ||
           (question == LG_ASK_LOSS && verdict->least > LG_LOSS);
}

bool lg_coach_judge_move(lg_coach *coach, const lg_position *position, lg_move move,
                         lg_effort effort, lg_verdict *verdict, lg_error *error)
{
    lg_position next = *position;
    lg_verdict after;
    lg_play(&next, move);
    if (effort.question != LG_ASK_VALUE)
        effort.question = effort.question == LG_ASK_WIN ? LG_ASK_LOSS : LG_ASK_WIN;
    effort.horizon -= effort.horizon > 1;
    if (!lg_coach_judge(coach, &next, effort, &after, error))
        return false;
    *verdict = lg_verdict_before(move, &after);
    return true;
}

/* Lowers a capture's verdict to what its maker is sure of if the man on `origin` must take. */
static void allow_for_capturer(const lg_position *position, const lg_move_verdicts *moves,
                               lg_square origin, lg_verdict *verdict)
{
    lg_square victim = lg_move_victim(position, verdict->line.moves[0]);
    int least = LG_LOSS;
    int most = LG_LOSS - 1;
    for (int i = 0; i < moves->count; i++) {
        const lg_verdict *other = &moves->verdicts[i];
        lg_move move = other->line.moves[0];
        if (lg_move_from(move) == origin && lg_move_victim(position, move) == victim) {
            least = lg_max(least, other->least);
            most = lg_max(most, other->most);
        }
    }
    if (most < LG_LOSS || (least >= verdict->least && most >= verdict->most))
        return;
    verdict->least = (lg_value)lg_min(verdict->least, least);
    verdict->most = (lg_value)lg_min(verdict->most, most);
    verdict->line.length = 1;
}

static void allow_for_owner(const lg_position *position, const lg_move_verdicts *moves)
{
    for (int i = 0; i < moves->count; i++) {
        lg_verdict *verdict = &moves->verdicts[i];
        lg_move move = verdict->line.moves[0];
        for (lg_square origin = 0; origin < 64; origin++)
            if (origin != lg_move_from(move) && lg_move_victim(position, move) != LG_NO_SQUARE)
                allow_for_capturer(position, moves, origin, verdict);
    }
}

/* Asks again about each move that is still open, and counts those that remain so. */
static bool run_round(lg_coach *coach, const lg_position *position, lg_effort effort,
                      const lg_move_verdicts *moves, int *open, lg_error *error)
{
    *open = 0;
    for (int i = 0; i < moves->count; i++) {
        lg_verdict *verdict = &moves->verdicts[i];
        if (!lg_verdict_answers(verdict, effort.question) &&
            !lg_coach_judge_move(coach, position, verdict->line.moves[0], effort, verdict, error))
            return false;
        *open += !lg_verdict_answers(verdict, effort.question);
    }
    return true;
}

bool lg_coach_judge_moves(lg_coach *coach, const lg_position *position, lg_effort effort,
                          lg_move_verdicts *moves, lg_error *error)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    *moves = (lg_move_verdicts){.verdicts = calloc((size_t)legal.count + 1, sizeof(lg_verdict))};
    if (!moves->verdicts)
        return lg_fail_memory(error);
    lg_verdict unknown = lg_verdict_open();
    for (; moves->count < legal.count; moves->count++)
        moves->verdicts[moves->count] = lg_verdict_before(legal.moves[moves->count], &unknown);

    uint64_t limit = effort.nodes ? effort.nodes : UINT64_MAX / ROUND_GROWTH;
    for (uint64_t nodes = FIRST_ROUND_NODES;; nodes *= ROUND_GROWTH) {
        int open;
        effort.nodes = nodes < limit ? nodes : limit;
        if (!run_round(coach, position, effort, moves, &open, error))
            return false;
        if (open == 0 || nodes >= limit ||
            (effort.deadline_ms && lg_now_ms() >= effort.deadline_ms))
            break;
    }
    if (position->rules.variant == LG_TAKEME)
        allow_for_owner(position, moves);
    return true;
}
