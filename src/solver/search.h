/* Proof-number search over the graph, by df-pn on each thread. */
#pragma once

#include "base/array.h"
#include "solver/graph.h"
#include "solver/guide.h"
#include "solver/keymap.h"

#include <largesse/solver.h>

/* Hears of each new node. It is for training, which has one thread and never fills its graph. */
typedef struct lg_observer {
    void (*on_node)(void *context, const lg_state *state, lg_node *node);
    void *context;
} lg_observer;

/* A user's word on a move, whichever side attacks: to work on it first, or else last. */
typedef struct lg_advice {
    uint64_t key; /* of the position */
    lg_move move;
    bool is_set_aside;
} lg_advice;

typedef LG_ARRAY(lg_advice) lg_advice_list;
typedef LG_ARRAY(lg_steering) lg_steering_list;

/* NULL if there is none. */
const lg_advice *lg_advice_on(const lg_advice_list *list, const lg_position *position,
                              lg_move move);

bool lg_has_advice(const lg_advice_list *list, uint64_t key);

typedef struct lg_searcher lg_searcher;

typedef struct lg_search {
    lg_graph graph;
    lg_solver_game game;
    const lg_nnue *guide, *policy; /* either may be NULL */
    lg_observer observer;
    lg_keymap steering; /* to the move */
    lg_advice_list advice;
    int root_clock; /* of the latest task */

    /* Asked every few thousand nodes on the caller's thread; true ends the search. */
    bool (*should_stop)(void *context);
    void *context;

    int thread_count;
    lg_searcher *searchers;
    _Atomic uint64_t nodes;
} lg_search;

/* The caller then fills in the game, the guide and whatever else it wants. */
bool lg_search_init(lg_search *search, int threads, size_t bytes, lg_error *error);
void lg_search_destroy(lg_search *search);
void lg_search_clear(lg_search *search);

/* The move that is steered to in a position, or LG_NO_MOVE. */
lg_move lg_steering_move(const lg_keymap *steering, uint64_t key);

/*
 * Replaces any steering in that position. LG_NO_MOVE ends it, and so does a move that would close a
 * circle. The search must not be running.
 */
bool lg_steer(lg_keymap *steering, lg_steering step, lg_error *error);

/* Adds a request's steering. Of two moves for one position the first counts. */
bool lg_steer_as_asked(lg_keymap *steering, const lg_solve_request *request, lg_error *error);

typedef struct lg_task {
    lg_state root;
    lg_color attacker;
    uint64_t nodes;
    int give_up_at; /* a proof number's code, or 0 never to give up */
    bool alone;     /* use no other thread */
} lg_task;

bool lg_task_is_done(const lg_task *task, lg_edge verdict);

/* Works to settle whether the attacker wins. The verdict has the most promising choice. */
lg_edge lg_search_run(lg_search *search, const lg_task *task);

/* What is known or guessed of a state with `choice_count` choices, without searching. */
lg_edge lg_search_judge(const lg_search *search, const lg_state *state, int choice_count);

/* These add to the graph while no search runs. */
void lg_search_add_win(lg_search *search, uint64_t key, lg_edge win, bool replace);
void lg_search_add_node(lg_search *search, const lg_node *node);

/* Takes it on trust that `color` cannot win from a state that has choices. */
void lg_search_deny(lg_search *search, const lg_state *state, lg_color color);
