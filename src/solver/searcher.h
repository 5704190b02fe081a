/* One thread's part in a search. */
#pragma once

#include "solver/killers.h"
#include "solver/search.h"

typedef struct lg_child {
    lg_state state;
    lg_passage passage;
    int choice_count;
    bool is_open;
} lg_child;

/* The states that the search is below, the latest first. */
typedef struct lg_path {
    const lg_state *state;
    const struct lg_path *before;
} lg_path;

struct lg_searcher {
    _Alignas(64) lg_search *search;
    lg_graph_cursor cursor;
    lg_color attacker;
    bool has_company;
    uint64_t nodes;
    const lg_path *path;
    lg_killers killers;

    /* Scratch space, kept out of the recursion's frames. */
    lg_move choices[LG_MAX_MOVES], replies[LG_MAX_MOVES];
    lg_edge edges[LG_MAX_MOVES];
    lg_child children[LG_MAX_MOVES];
};

/*
 * Works below a state that has choices, until its verdict settles the question, the attacker's
 * proof number reaches the code `threshold`, the searcher's count of nodes reaches `until` or the
 * graph is full. False if there was no room even to begin. `verdict` comes in as what the edge to
 * the state says, or as zeros.
 */
bool lg_dfpn(lg_searcher *self, const lg_state *state, int threshold, uint64_t until,
             lg_edge *verdict);

/* The index of the edge that lg_dfpn() would work on at an open node. */
int lg_dfpn_next_edge(const lg_search *search, const lg_state *state, const lg_node *node,
                      lg_color attacker);

/* A new node for the state, of which an edge says `known`; NULL if the graph is full. */
lg_node *lg_searcher_expand(lg_searcher *self, const lg_state *state, lg_edge known);

/* Puts legal choices in place of any others in a node that was read from a file. */
void lg_search_check_moves(const lg_search *search, const lg_state *state, lg_node *node);

/* The index of the open edge that steering or advice leads to, or -1 if the search is free. */
int lg_steered_edge(const lg_search *search, const lg_state *state, const lg_node *node,
                    lg_color attacker);
