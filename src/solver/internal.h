/* The solver from the inside, for its own parts. */
#pragma once

#include "base/array.h"
#include "solver/search.h"

#include <largesse/book.h>

struct lg_solver {
    lg_search search;
    lg_solver_options options;
    lg_rules rules;
    lg_book *book;
    LG_ARRAY(lg_proof *) lemmas;
    lg_nnue *loaded_guide;
    void (*on_warning)(void *context, const char *message);
    void *context;
};

/* The part of a solver's memory that is kept for looking for draws. */
enum { LG_HOLD_MEMORY_SHARE = 8 };

/* Stands for the move of a win in the graph whose proof is a lemma's or the book's. */
enum { LG_BORROWED_WIN = LG_NULL_MOVE };

/* Readies the solver for these rules, forgetting what it learned under others. */
bool lg_solver_adopt_rules(lg_solver *solver, lg_rules rules, lg_error *error);

/* Tells the graph of the book's proofs that begin at or after a position. */
void lg_solver_borrow_from_book(lg_solver *solver, const lg_position *position);

/* Adds the lemma's or the book's proof of a borrowed win. */
bool lg_solver_copy_borrowed(lg_solver *solver, const lg_state *state, lg_proof *proof,
                             const lg_cancel *cancel, lg_error *error);
