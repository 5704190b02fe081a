#include "coach/review.h"

#include "base/compiler.h"
#include "base/error.h"
#include "rules/outcome.h"

#include <stdlib.h>
#include <string.h>

enum { ADVICE_PLIES = 10 };

static void note_ending(const lg_review *review)
{
    lg_result result = lg_game_outcome(review->game).result;
    lg_verdict *last = &review->steps[review->game->plies].verdict;
    if (result != LG_ONGOING)
        last->least = last->most = lg_value_of_result(result, lg_game_position(review->game)->turn);
}

bool lg_review_game(lg_coach *coach, const lg_game *game, const lg_review_request *request,
                    lg_review *review, lg_error *error)
{
    *review = (lg_review){.game = game, .losing_ply = -1};
    review->steps = calloc((size_t)game->plies + 1, sizeof *review->steps + sizeof(lg_better_move));
    if (!review->steps)
        return lg_fail_memory(error);
    for (int ply = 0; ply <= game->plies; ply++)
        review->steps[ply].verdict = lg_verdict_open();
    note_ending(review);
    return game->positions->rules.variant == LG_CHESS
               ? lg_review_chess(coach, request, review, error)
               : lg_review_antichess(coach, request, review, error);
}

void lg_review_destroy(lg_review *review)
{
    free(review->steps);
    review->steps = NULL;
}

static double for_white(lg_color turn, double score)
{
    return turn == LG_WHITE ? score : 1 - score;
}

void lg_review_note_opinion(lg_review_step *step, lg_color turn, const lg_line *line)
{
    const lg_score *score = &line->score;
    step->evaluated = true;
    step->centipawns = turn == LG_WHITE ? score->centipawns : -score->centipawns;
    step->advice.length = lg_min(line->length, ADVICE_PLIES);
    memcpy(step->advice.moves, line->moves, (size_t)step->advice.length * sizeof(lg_move));
    /* An opinion never looks as sure as a proof. */
    step->expected = for_white(turn, lg_clamp(2 * score->win + score->draw, 20, 1980) / 2000.0);
}

bool lg_review_evaluate(lg_coach *coach, lg_review *review, int ply, const lg_limits *limits,
                        lg_error *error)
{
    lg_review_step *step = &review->steps[ply];
    lg_game so_far = *review->game;
    so_far.plies = ply;
    lg_color turn = lg_game_position(&so_far)->turn;
    lg_value value = lg_verdict_value(&step->verdict);
    if (value != LG_UNKNOWN) {
        step->expected = for_white(turn, (value + 1) / 2.0);
        return true;
    }
    lg_line best;
    if (!lg_coach_evaluate(coach, &so_far, limits, &best, error))
        return false;
    lg_review_note_opinion(step, turn, &best);
    return true;
}

const lg_variation *lg_review_best(const lg_review_step *step)
{
    return step->evaluated ? &step->advice : &step->verdict.line;
}

const char *lg_mark_name(lg_mark mark)
{
    static const char *const names[] = {
        NULL,       "losing",     "returned-win", "missed-win",
        "doubtful", "inaccuracy", "mistake",      "blunder",
    };
    return names[mark];
}

/* The table names the computer by its level. */
static long rating_in_name(const char *name)
{
    static const char computer[] = "Largesse level ";
    if (!name || strncmp(name, computer, strlen(computer)) != 0)
        return 0;
    long level = strtol(name + strlen(computer), NULL, 10);
    return level >= LG_MIN_LEVEL && level <= LG_MAX_LEVEL ? lg_level_rating((int)level) : 0;
}

void lg_review_read_ratings(const lg_pgn *pgn, int ratings[2])
{
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *text = lg_pgn_get_tag(pgn, color == LG_WHITE ? "WhiteElo" : "BlackElo");
        long rating = text ? strtol(text, NULL, 10) : 0;
        if (rating <= 0)
            rating = rating_in_name(lg_pgn_get_tag(pgn, lg_side_title(color)));
        if (ratings[color] == 0 && rating > 0 && rating <= LG_MAX_RATING)
            ratings[color] = (int)rating;
    }
}
