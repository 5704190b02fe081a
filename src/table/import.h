/* Bringing games in, from PGN or from a backup, so that none is lost and none is there twice. */
#pragma once

#include "table/store.h"
#include "table/table.h"

/*
 * {imported, updated, known, failed, errors, warnings}. After a bad game the next is still read.
 * `games` is only read, so that moves are held up by nothing but the writes.
 */
json_t *import_file(table *into, store *games, const char *bytes, size_t size,
                    const lg_cancel *cancel, refusal *why);
