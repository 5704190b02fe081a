/* The coach's findings as JSON; docs/studies.md and docs/coach.md list the fields. */
#pragma once

#include "coach/habits.h"
#include "json/values.h"

#include <largesse/puzzle.h>
#include <largesse/study.h>

json_t *study_to_json(const lg_study *study, lg_language language);

/* `original`, which may be NULL, gives the `tags`. */
json_t *review_to_json(const lg_review *review, const lg_pgn *original, lg_language language);

/* {player, start, line, san, fen, refutation, games, punished} */
json_t *habit_to_json(const lg_habit *habit, lg_language language);

/* {fen, variant, stalemate, solutions, line, san, grade, themes, missed} */
json_t *puzzle_to_json(const lg_puzzle *puzzle, lg_language language);

/* For lg_puzzle_try(): {verdict: "right" | "wrong" | "unknown", value, reply, line, san} */
json_t *attempt_to_json(const lg_position *position, const lg_verdict *verdict,
                        lg_language language);
