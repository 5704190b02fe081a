/* The solver from the inside, for its own parts. */
#pragma once

#include "base/array.h"
#include "solver/keymap.h"
#include "solver/search.h"

#include <largesse/book.h>

/* How much of the book the graph has been told. */
typedef struct lg_consultation {
    size_t files;
    uint64_t chunks; /* of those files */
    lg_keymap work;  /* of each node that has been looked up, when the walk last passed it */
} lg_consultation;

struct lg_solver {
    lg_search search;
    lg_solver_options options;
    lg_rules rules;
    lg_book *book;
    lg_consultation consultation;
    LG_ARRAY(lg_proof *) lemmas;
    lg_nnue *loaded_guide;
    void (*on_warning)(void *context, const char *message);
    void *context;
    int64_t save_every_ms;   /* 0 for the usual */
    const lg_proof *writing; /* or NULL. Writing a result out may pass a run's limits a little. */
    /* The search takes these up between its turns. Steering lasts until the run ends. */
    lg_advice_list advice;
    lg_steering_list new_steering;
};

/* The part of a solver's memory that is kept for looking for draws. */
enum { LG_HOLD_MEMORY_SHARE = 8 };

/* Stands for the move of a win in the graph whose proof is a lemma's or the book's. */
enum { LG_BORROWED_WIN = LG_NULL_MOVE };

/* Hands `new_steering` to the search, which must be at rest. What finds no memory is dropped. */
void lg_solver_take_up_steering(lg_solver *solver);

/* Readies the solver for these rules, forgetting what it learned under others. */
bool lg_solver_adopt_rules(lg_solver *solver, lg_rules rules, lg_error *error);

/*
 * lg_solve() for LG_ASK_WIN or LG_ASK_LOSS, of a win that takes at most so many plies, up to 100.
 * That there is none rests on the exhaustive search alone.
 */
bool lg_solve_within(lg_solver *solver, const lg_position *position, int plies,
                     const lg_solve_request *request, lg_solution *solution, lg_error *error);

/* Lends it a store for the wins under these rules, until they change or the store is NULL. */
bool lg_solver_use_store(lg_solver *solver, lg_rules rules, lg_win_store *store, lg_error *error);

/* Tells the graph of a win that is proved elsewhere, at the position's clock. */
void lg_solver_borrow(lg_solver *solver, const lg_position *position, lg_color winner,
                      uint64_t size);

/* consult.c: borrows the book's roots, and its wins of the hard nodes below `root`. */
void lg_solver_consult_book(lg_solver *solver, const lg_state *root);

/* The work that makes a node hard enough to be looked up; UINT64_MAX without a book. */
uint64_t lg_solver_nodes_per_lookup(const lg_solver *solver);

/* To be called whenever the graph is cleared. */
void lg_solver_forget_book(lg_solver *solver);

/* Adds the lemma's or the book's proof of a borrowed win. */
bool lg_solver_copy_borrowed(lg_solver *solver, const lg_state *state, lg_proof *proof,
                             const lg_cancel *cancel, lg_error *error);
