/* One call of the solver: its limits and progress, and the steps that it is made of. */
#pragma once

#include "solver/internal.h"

/* The most that is searched between two chances to save the checkpoint and take up advice. */
enum { LG_TURN_NODES = 1 << 22 };

typedef struct lg_solve_run {
    lg_solver *solver;
    lg_search *search;
    const lg_solve_request *request;
    lg_position position;
    int64_t start_ms, next_report_ms;
    uint64_t start_nodes;
    bool is_resumed; /* the checkpoint has been read, and so may be replaced */
    int64_t saved_ms, save_every_ms;
    uint64_t saved_nodes;
    lg_cancel overdue; /* ends writing: the request is cancelled, or well past its time */
    lg_solve_progress progress;
} lg_solve_run;

/* Until it ends, the search watches its limits and follows its steering. */
bool lg_solve_run_begin(lg_solve_run *run, lg_solver *solver, const lg_position *position,
                        const lg_solve_request *request, lg_error *error);
void lg_solve_run_end(lg_solve_run *run);

/* Reads the request's checkpoint, if any. From then on every stage keeps it up to date. */
bool lg_solve_run_resume(lg_solve_run *run, lg_error *error);

/* An empty proof from the run's position, on the solver's basis. */
lg_proof *lg_solve_run_proof(const lg_solve_run *run, lg_claim claim, lg_color prover,
                             lg_error *error);

/* Whether the men are so few that a draw is likely, and a closed set of their states small. */
bool lg_solve_run_is_ending(const lg_solve_run *run);

lg_state lg_solve_run_root(const lg_solve_run *run);
uint64_t lg_solve_run_nodes(const lg_solve_run *run);

/* Reports the new stage at once, so that a caller who stops the work knows how far it came. */
void lg_solve_run_enter(lg_solve_run *run, lg_solve_stage stage);

/* Reports how much was written, and saves what that had to search for, before the verifier runs. */
void lg_solve_run_end_writing(lg_solve_run *run);

/* Whether a limit has been reached. It also reports progress when that is due. */
bool lg_solve_run_is_over(lg_solve_run *run);

/* lg_search_run(), for no more nodes than the request has left. */
lg_edge lg_solve_run_run(lg_solve_run *run, lg_task task);

/*
 * The win at a state that is known to be won. One that is neither in memory nor in the store is
 * proved again, and if that is cut short the verdict is no win.
 */
lg_edge lg_solve_run_recall(lg_solve_run *run, const lg_state *state, lg_color winner);

/* extract.c: the verified proof of a win that the search has found. */
lg_proof *lg_extract_win(lg_solve_run *run, const lg_state *root, lg_color winner, lg_error *error);

/*
 * extract_hold.c: the verified strategy of a side that the search has shown cannot lose. `proof`
 * gets NULL if that takes more than about `nodes`.
 */
bool lg_extract_hold(lg_solve_run *run, lg_color holder, uint64_t nodes, lg_proof **proof,
                     lg_error *error);

/* shrink.c: changes the graph's wins for smaller ones, spending about `nodes`. */
bool lg_shrink_win(lg_solve_run *run, lg_color winner, uint64_t nodes, lg_error *error);

/* shortest.c: replaces the solution's proof if it finds a quickest win, and fills `plies`. */
bool lg_find_quickest_win(lg_solve_run *run, lg_color winner, lg_solution *solution,
                          lg_error *error);

/* shortest.c: sets `proof` to a win within so many plies, or else `denial` if there is none. */
bool lg_find_win_within(lg_solve_run *run, lg_color winner, int plies, lg_proof **proof,
                        lg_edge *denial, lg_error *error);

/*
 * hold.c: tries for about `nodes` to show that `holder` cannot lose. `proof` gets the verified
 * strategy, or NULL. Any win that it comes upon goes into the graph.
 */
bool lg_find_hold(lg_solve_run *run, lg_color holder, uint64_t nodes, lg_proof **proof,
                  lg_error *error);
