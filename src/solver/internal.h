/* The solver from the inside, for its own parts and for the program. */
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
};

/* The part of a solver's memory that is kept for looking for draws. */
enum { LG_HOLD_MEMORY_SHARE = 8 };

/* Stands for the move of a win in the graph whose proof is a lemma's or the book's. */
enum { LG_BORROWED_WIN = LG_NULL_MOVE };

/* Replaces the built-in guide by a borrowed one, or by mobility for NULL. */
void lg_solver_set_guide(lg_solver *solver, const lg_guide *guide);

/* Readies the solver for these rules, forgetting what it learned under others. */
bool lg_solver_adopt_rules(lg_solver *solver, lg_rules rules, lg_error *error);

/* Lets later searches build on a verified win, which the solver then owns (even on a failure). */
bool lg_solver_add_lemma(lg_solver *solver, lg_proof *proof, lg_error *error);

/* Takes it on trust that `color` has no win. A mistake can hide a win, but never make one. */
void lg_solver_deny(lg_solver *solver, const lg_position *position, lg_color color);

/* Whether a short search answers the request's question. Nothing is verified. */
bool lg_solver_glance(lg_solver *solver, const lg_position *position,
                      const lg_solve_request *request, uint64_t nodes);

/* Tells the graph of the book's proofs that begin at or after a position. */
void lg_solver_borrow_from_book(lg_solver *solver, const lg_position *position);

/* Adds the lemma's or the book's proof of a borrowed win. */
bool lg_solver_copy_borrowed(lg_solver *solver, const lg_state *state, lg_proof *proof,
                             const lg_cancel *cancel, lg_error *error);
