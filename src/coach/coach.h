/* What review, studies and puzzles ask about a position, put to the book, tables and solver. */
#pragma once

#include "rules/names.h"

#include <largesse/engine.h>
#include <largesse/pgn.h>
#include <largesse/solver.h>
#include <largesse/tables.h>

enum { LG_STALEMATE_RULES = LG_STALEMATE_DRAW + 1 };

/* One thread at a time uses a coach. It is cheap to create, and learns as it is used. */
typedef struct lg_coach lg_coach;

/* Every member may be left zeroed. */
typedef struct lg_coach_options {
    lg_tables *tables[LG_STALEMATE_RULES]; /* borrowed; it builds those of up to three men */
    int threads;
    size_t hash_mb;
    lg_tables_hooks hooks; /* its `cancel` stops any work, which fails with LG_ERROR_CANCELLED */
} lg_coach_options;

lg_coach *lg_coach_create(const lg_coach_options *options, lg_error *error);
void lg_coach_destroy(lg_coach *coach);

/* After this, what a limit of nodes can prove does not depend on what was asked before. */
void lg_coach_forget(lg_coach *coach);

typedef struct lg_variation {
    int length;
    lg_move moves[LG_MAX_SOLUTION_LINE];
} lg_variation;

/* What is proved for one side: its value is from `least` to `most`. */
typedef struct lg_verdict {
    lg_value least, most;
    uint64_t proof_size; /* 0 unless the solver found a win or a loss */
    int stubbornness;    /* grows with the length of a win or a loss */
    lg_variation line;   /* from the book or the tables only its start: see lg_coach_extend() */
} lg_verdict;

static inline lg_verdict lg_verdict_open(void)
{
    return (lg_verdict){.least = LG_LOSS, .most = LG_WIN};
}

static inline lg_value lg_verdict_value(const lg_verdict *verdict)
{
    return verdict->least == verdict->most ? verdict->least : LG_UNKNOWN;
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
} lg_effort;

bool lg_verdict_answers(const lg_verdict *verdict, lg_question question);

/* The verdict for the side to move. */
bool lg_coach_judge(lg_coach *coach, const lg_position *position, lg_effort effort,
                    lg_verdict *verdict, lg_error *error);

/* The verdict for the side that makes `move`, with which its line starts. */
bool lg_coach_judge_move(lg_coach *coach, const lg_position *position, lg_move move,
                         lg_effort effort, lg_verdict *verdict, lg_error *error);

/* The caller frees `verdicts`, even after a failure. */
typedef struct lg_move_verdicts {
    int count;
    lg_verdict *verdicts; /* of every legal move; each line starts with it */
} lg_move_verdicts;

/*
 * Shares the effort out, so that a hard move cannot starve the rest. In Take Me a capture is worth
 * no more than the worst capturer that the victim's owner could pick.
 */
bool lg_coach_judge_moves(lg_coach *coach, const lg_position *position, lg_effort effort,
                          lg_move_verdicts *moves, lg_error *error);

/* Lengthens a line for as long as the book or the tables know who wins. */
void lg_coach_extend(lg_coach *coach, const lg_position *start, lg_variation *line);

/* Whether the tables that are built give this position's value at once. */
bool lg_coach_knows_ending(lg_coach *coach, const lg_position *position);

/*
 * Builds those that an ending of up to four men needs, and for any other position all of those.
 * Reaching the deadline, unless it is 0, is no failure.
 */
bool lg_coach_build_tables(lg_coach *coach, const lg_position *position, int64_t deadline_ms,
                           lg_error *error);

/* The engine's opinion, at full strength. It is never a proof. */
bool lg_coach_evaluate(lg_coach *coach, const lg_game *game, const lg_limits *limits, lg_line *best,
                       lg_error *error);
