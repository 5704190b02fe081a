/*
 * An outline is a proof of a win that keeps only its hard decisions. A line of it ends in a stub
 * where the solver finds the rest in a moment, and the verifier checks whatever the solver finds.
 */
#pragma once

#include "proof/store.h"
#include "proof/verify.h"

/*
 * Searches for the win of the side to move, with nothing learned before. `tables` may be NULL.
 * Within `nodes` it gives a verified proof; otherwise it fails, with LG_ERROR_LIMIT. The solver
 * lends it.
 */
typedef lg_proof *lg_stub_solver(const lg_position *position, lg_tables *tables, uint64_t nodes,
                                 const lg_cancel *cancel, lg_error *error);

/* The searches from stubs are gathered, so many at a time, for the threads to share. */
enum { LG_STUB_BATCH = 1024 };

typedef struct lg_cut_options {
    lg_stub_solver *solve;
    int threads;            /* the outline is the same with any number */
    const char *checkpoint; /* or NULL. It is kept up to date, and the caller removes it. */
    bool leans; /* the stubs' searches have the tablebases, which leaves a far smaller outline */
} lg_cut_options;

/* The outline of a verified win of antichess, with the same size. Each stub has been finished. */
lg_proof *lg_outline_cut(lg_proof *whole, const lg_cut_options *cutting,
                         const lg_verify_options *options, lg_error *error);

/* Builds all the tablebases that leaning stubs may need. Without `options->tables` it fails. */
bool lg_stubs_prepare(const lg_verify_options *options, lg_error *error);

/* Which stubs to finish in verifying an outline, and how many there were. */
typedef struct lg_stub_check {
    lg_stub_solver *solve;
    int threads;
    uint32_t one_in; /* 0 or 1 for all */
    uint64_t seed;
    uint64_t stubs, finished;
} lg_stub_check;

/* Verifies all that the outline stores, and keeps no stub's win, so in little memory. */
bool lg_outline_verify(lg_proof *outline, const lg_verify_options *options, lg_stub_check *check,
                       lg_error *error);

/* The stubs that have been finished. Zero it but for `solve`. */
typedef struct lg_finisher {
    lg_stub_solver *solve;
    /* As maps, by whether they lean and by winner. Playing one's moves never leads out of it. */
    lg_proof *wins[2][2];
} lg_finisher;

/* Forgets them all. */
void lg_finisher_clear(lg_finisher *finisher);

/* The number of positions that it holds. */
uint64_t lg_finisher_size(const lg_finisher *finisher);

/*
 * If a finished stub has that win at the position's clock, the move, which may be LG_TABLE_MOVE;
 * else LG_NO_MOVE. A win that does not lean comes first. `stub`, if not NULL, gets which it is.
 */
lg_move lg_finisher_move(const lg_finisher *finisher, const lg_position *position, lg_color winner,
                         lg_move *stub);

/* A leaning stub fails at once, with LG_ERROR_UNSUPPORTED, unless the tablebases are all built. */
bool lg_finisher_add(lg_finisher *finisher, const lg_position *position, lg_move stub,
                     const lg_verify_options *options, lg_error *error);

/* Puts whole wins in place of a proof's stubs. With more than `most_stubs`, LG_ERROR_LIMIT. */
bool lg_outline_expand(lg_proof *outline, lg_finisher *finisher, size_t most_stubs,
                       const lg_verify_options *options, lg_error *error);
