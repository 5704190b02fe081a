/* What review, studies and puzzles ask about a position, put to the book, tablebases and solver. */
#pragma once

#include "proof/build.h"
#include "rules/names.h"

#include <largesse/coach.h>
#include <largesse/engine.h>
#include <largesse/people.h>
#include <largesse/pgn.h>

/* After this, what a limit of nodes can prove does not depend on what was asked before. */
void lg_coach_forget(lg_coach *coach);

/* What later verdicts may assume. It is the usual until this is called. */
void lg_coach_set_basis(lg_coach *coach, lg_basis basis);

/* Hears of each win that the solver proves from now on, or with NULL of none. */
void lg_coach_on_proof(lg_coach *coach, void (*hear)(void *context, const lg_proof *proof),
                       void *context);

/* NULL where the rules have none. */
lg_tables *lg_coach_tables(const lg_coach *coach, lg_rules rules);

static inline lg_verdict lg_verdict_open(void)
{
    return (lg_verdict){.least = LG_LOSS, .most = LG_WIN};
}

static inline lg_move lg_variation_move(const lg_variation *line, int ply)
{
    return ply < line->length ? line->moves[ply] : LG_NO_MOVE;
}

/* The verdict on a move for its maker, from the one on where it leads. */
lg_verdict lg_verdict_before(lg_move move, const lg_verdict *after);

/* How hard to try. A zeroed limit is no limit. */
typedef struct lg_effort {
    lg_question question; /* for the side to move */
    int64_t deadline_ms;  /* by lg_now_ms() */
    uint64_t nodes;       /* for each position */
    bool quickest;        /* go on to look for the shortest win */
    /* A win that is asked about must take fewer plies than this, whatever the clock. */
    int horizon;
} lg_effort;

/* No limit but that much time from now. */
lg_effort lg_effort_for(int time_ms);

bool lg_verdict_answers(const lg_verdict *verdict, lg_question question);

/* What the rules, the tablebases and the book say, with no search. False if they say nothing. */
bool lg_coach_look_up(const lg_coach *coach, const lg_position *position, lg_verdict *verdict);

/* The verdict for the side to move. */
bool lg_coach_judge(lg_coach *coach, const lg_position *position, lg_effort effort,
                    lg_verdict *verdict, lg_error *error);

/* The verdict for the side that makes `move`, with which its line starts. */
bool lg_coach_judge_move(lg_coach *coach, const lg_position *position, lg_move move,
                         lg_effort effort, lg_verdict *verdict, lg_error *error);

/*
 * Shares the effort out, so that a hard move cannot starve the rest. In Take Me a capture is worth
 * no more than the worst capturer that the victim's owner could pick. The caller frees
 * the verdicts, even after a failure.
 */
bool lg_coach_judge_moves(lg_coach *coach, const lg_position *position, lg_effort effort,
                          lg_move_verdicts *moves, lg_error *error);

/* Lengthens a line for as long as the book or the tablebases know who wins. */
void lg_coach_extend(lg_coach *coach, const lg_position *start, lg_variation *line);

/*
 * Builds those that an ending of up to four men needs, and for any other position all of those.
 * Reaching the deadline, unless it is 0, is no failure.
 */
bool lg_coach_build_tables(lg_coach *coach, const lg_position *position, int64_t deadline_ms,
                           lg_error *error);

/* The same for the distances to the end: of such an ending, and else of those with three men. */
bool lg_coach_build_dtm(lg_coach *coach, const lg_position *position, int64_t deadline_ms,
                        lg_error *error);

/* One class, with all that it can turn into, however long it takes. */
bool lg_coach_build_class(lg_coach *coach, lg_rules rules, lg_material material, lg_error *error);

/* The engine's opinion, at full strength. It is never a proof. */
bool lg_coach_evaluate(lg_coach *coach, const lg_game *game, const lg_limits *limits, lg_line *best,
                       lg_error *error);

/* Its opinion of a move after a game's last, in centipawns for the move's maker. */
bool lg_coach_evaluate_move(lg_coach *coach, lg_game *game, lg_move move, uint64_t nodes,
                            int *centipawns, lg_error *error);

/* As lg_people_predict(). The model is loaded when it is first wanted. */
bool lg_coach_predict(lg_coach *coach, const lg_game *game, int rating,
                      lg_prediction moves[LG_MAX_MOVES], int *count, lg_error *error);
