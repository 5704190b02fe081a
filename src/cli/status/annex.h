/*
 * The folder CHECKPOINT.d, where a search keeps what is not in its checkpoint: its store of wins,
 * its status and the user's advice. It lasts as long as the checkpoint, or while a search runs.
 */
#pragma once

#include "base/file.h"

#include <jansson.h>

#define ANNEX_ENDING ".d"

/* The path of a file in the annex. */
bool annex_path(const char *checkpoint, const char *name, char path[LG_PATH_SIZE], lg_error *error);

/* Makes the annex, and returns a file that marks the search as running until it closes; or -1. */
int annex_lock(const char *checkpoint, lg_error *error);

/* Whether a search runs. The process that holds the lock must not ask, or it would lose it. */
bool annex_is_locked(const char *checkpoint);

/* Unless a search runs: removes half-written files, and the annex if the checkpoint is gone. */
void annex_tidy(const char *checkpoint);

/* The annex's JSON files: NAME.json, with its version as "largesse-NAME". */
bool annex_has(const char *checkpoint, const char *name);
json_t *annex_read(const char *checkpoint, const char *name, lg_error *error);

/* Takes the object over. */
bool annex_write(const char *checkpoint, const char *name, json_t *object, lg_error *error);
