/* Finishing the stubs of outlines one at a time, and keeping their wins to play from. */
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

/* Builds all the tablebases that leaning stubs may need. Without `options->tables` it fails. */
bool lg_stubs_prepare(const lg_verify_options *options, lg_error *error);

/* What a stub's search may probe. */
static inline lg_tables *lg_stub_tables(bool leans, const lg_verify_options *options)
{
    return leans ? options->tables : NULL;
}

/* A verified win from a stub, which holds at any clock that leaves LG_STUB_RUN plies. */
lg_proof *lg_stub_win(lg_stub_solver *solve, const lg_position *stub, lg_tables *tables,
                      const lg_cancel *cancel, lg_error *error);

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
