/** @file The coach, which puts the book, the tablebases, the solver and the engine to work. */
#ifndef LARGESSE_COACH_H
#define LARGESSE_COACH_H

#include <largesse/solver.h>
#include <largesse/tables.h>

enum { LG_STALEMATE_RULES = LG_STALEMATE_DRAW + 1 };

/** One thread at a time uses a coach. It is cheap to create, and learns as it is used. */
typedef struct lg_coach lg_coach;

/** Every member may be left zeroed. */
typedef struct lg_coach_options {
    /** By lg_stalemate; borrowed, and NULL for none. It builds those of up to three men. */
    lg_tables *tables[LG_STALEMATE_RULES];
    int threads;
    size_t hash_mb;
    lg_tables_hooks hooks; /**< its `cancel` stops any work, which fails with LG_ERROR_CANCELLED */
} lg_coach_options;

LG_API lg_coach *lg_coach_create(const lg_coach_options *options, lg_error *error);
LG_API void lg_coach_destroy(lg_coach *coach);

/** As lg_book_use_library(). */
LG_API void lg_coach_use_library(lg_coach *coach, struct lg_library *library);

typedef struct lg_variation {
    int length;
    lg_move moves[LG_MAX_SOLUTION_LINE];
} lg_variation;

/** What is proved for one side: its value is from `least` to `most`. */
typedef struct lg_verdict {
    lg_value least, most;
    uint64_t proof_size; /**< 0 unless the solver found a win or a loss */
    int stubbornness;    /**< grows with the length of a win or a loss */
    lg_variation line;   /**< from the book or the tablebases, perhaps only its start */
} lg_verdict;

static inline lg_value lg_verdict_value(const lg_verdict *verdict)
{
    return verdict->least == verdict->most ? verdict->least : LG_UNKNOWN;
}

typedef struct lg_move_verdicts {
    int count;
    lg_verdict *verdicts; /**< of every legal move; each line starts with it */
} lg_move_verdicts;

#endif
