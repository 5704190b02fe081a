/* Where a search stands, as the commands and the page show it, and advice given by lines of play.
 */
#pragma once

#include "cli/arguments.h"
#include "cli/status/advice.h"
#include "cli/status/status_file.h"

#include <largesse/san.h>

/*
 * The document of a checkpoint or of a folder of jobs. It adds `line` and `estimate`, and gives
 * each node its `san`, its `advice` and its children in order, the open ones first.
 */
json_t *status_of(const char *path, lg_language language, lg_error *error);

/* The node to which a game from the document's root leads, or NULL. It is borrowed. */
json_t *status_node_after(json_t *status, const lg_game *line);

/* Advises the search in charge there on the last move of a line from the root. */
bool status_advise(const char *path, const char *line, lg_language language, advice_kind kind,
                   lg_error *error);

/* Adds a folder's checkpoints that have a status. False if it is no folder, or one of jobs. */
bool status_find(const char *folder, json_t *paths);

/* The document with `path` in place of its tree; or {path, error}. */
json_t *status_summary(const char *path);

/* print.c. Prints the heading, and the tree below the end of `line`. */
void status_print(json_t *status, const lg_game *line, lg_language language, bool is_whole);
void status_print_summary(json_t *summary);
