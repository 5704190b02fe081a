/*
 * The games in play. Any thread may call these. Every change is in the store before the call
 * returns or anyone is told of it, and a change that cannot be stored has not happened.
 */
#pragma once

#include "table/actions.h"
#include "table/export_form.h"

typedef struct table table;
struct lg_tb_set;

/* Called with the table locked, so that each game's states arrive in order. */
typedef void table_listener(void *context, const char *id, const json_t *state);

typedef struct table_options {
    const char *path; /* of the store */
    const struct lg_tb_set *tablebases;
    int searchers;
    size_t hash_mb; /* for each of them */
    table_listener *on_change;
    void *context;
} table_options;

table *table_open(const table_options *options, lg_error *error);

/* Stops the clocks, to go on from there next time. */
void table_close(table *self);

/* Returns the state, with `seats`. */
json_t *table_create(table *self, const json_t *request, origin source, refusal *why);

/* Does the action for the holder of the request's `seat`, and returns the state. */
json_t *table_act(table *self, const char *id, action *act, const json_t *request, refusal *why);

/* Shows a game to `visit` with the table locked, and returns what it does. */
typedef bool table_visitor(void *context, const sitting *game, int64_t now, refusal *why);
bool table_visit(table *self, const char *id, table_visitor *visit, void *context, refusal *why);

bool table_delete(table *self, const char *id, refusal *why);

typedef struct import_counts {
    int added, updated, known;
} import_counts;

/*
 * Stores the games as one write, and adds to `counts`. One whose id is here already is stored only
 * if it has gone further, or if the one here is damaged.
 */
bool table_import(table *self, incoming games[], int count, import_counts *counts, refusal *why);

/* {white, black}: the secret of each seat that has one. */
json_t *secrets_to_json(const sitting *game);
