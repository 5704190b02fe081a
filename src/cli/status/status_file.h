/* status.json: a search's last word on where it stands, which others read without its memory. */
#pragma once

#include "solver/survey.h"

#include <jansson.h>

typedef struct status_heading {
    lg_position position;
    const char *name; /* the moves that led there, or NULL */
    lg_color attacker;
    lg_solve_stage stage;
    bool is_finished;
    int64_t nodes, time_ms; /* of all its runs */
    double peaks[2];        /* by attacker: the highest that the root's proof number has been */
    int memory_permille;
    int64_t stored_wins;
} status_heading;

bool status_write(const char *checkpoint, const status_heading *heading, const lg_survey *survey,
                  lg_error *error);

/*
 * The search as a document: {variant, stalemate, fen, name, attacker, state, stage, nodes, seconds,
 * updated, memory, stored_wins, tree}. A node of the tree is {uci, state, work, size or left,
 * current, children}, and its root has the `checkpoint` and the `peak`. docs/status.md says what
 * they mean.
 */
json_t *status_read(const char *checkpoint, lg_error *error);

/* The position at the root of a document. */
bool status_root(json_t *status, lg_position *root, lg_error *error);
