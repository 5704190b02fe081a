/*
 * Exercises: the places where a player went wrong, as puzzles. Unlike a puzzle's, their other moves
 * are not settled beforehand, but judged as they are tried.
 */
#pragma once

#include <largesse/puzzle.h>
#include <largesse/review.h>

typedef struct lg_exercise {
    lg_puzzle puzzle; /* of one to hold, its line is only the engine's advice */
    bool is_hold;     /* the task is to avoid a proved loss, and not to win */
} lg_exercise;

/* False unless a proof marks the move of that ply. */
bool lg_exercise_of(const lg_review *review, int ply, lg_exercise *exercise);

/* Sets the themes and grade of a puzzle that has its line. */
void lg_puzzle_describe(lg_puzzle *puzzle, uint64_t proof_size);

lg_pgn *lg_exercise_to_pgn(const lg_exercise *exercise, const lg_pgn *source, lg_error *error);

/* Reads a puzzle as well. */
bool lg_exercise_from_pgn(const lg_pgn *pgn, lg_exercise *exercise, lg_error *error);
