/* The coach's findings as JSON; docs/coach.md lists the fields. */
#pragma once

#include "coach/exercise.h"
#include "coach/habits.h"
#include "json/values.h"

#include <largesse/puzzle.h>
#include <largesse/review.h>

json_t *value_to_json(lg_value value);
json_t *variation_to_json(const lg_variation *line);

/* "1. e3 b5" */
json_t *san_to_json(const lg_position *start, const lg_move *moves, int count,
                    lg_language language);

/* Null for -1. */
json_t *ply_to_json(int ply);

/* `original`, which may be NULL, gives the `tags`. */
json_t *review_to_json(const lg_review *review, const lg_pgn *original, lg_language language);

/* {player, start, line, san, fen, refutation, games, punished} */
json_t *habit_to_json(const lg_habit *habit, lg_language language);

/* {fen, variant, stalemate, solutions, line, san, grade, themes, missed} */
json_t *puzzle_to_json(const lg_puzzle *puzzle, lg_language language);

/* The same, and `aim`: "win" or "hold". */
json_t *exercise_to_json(const lg_exercise *exercise, lg_language language);

/* For a move that should be worth `aim`: {verdict: "right" | "wrong" | "unknown", value, reply,
 * line, san} */
json_t *attempt_to_json(const lg_position *position, const lg_verdict *verdict, lg_value aim,
                        lg_language language);
