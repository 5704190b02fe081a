/* Bringing games in, from PGN or from a backup, so that none is lost and none is there twice. */
#pragma once

#include "session/games.h"

/*
 * {imported, updated, known, failed, errors, warnings}. After a bad game the next is still read.
 * Only `reader` is searched, and `into` is locked for just the writes, so as not to hold moves up.
 */
json_t *import_file(open_games *into, store *reader, const char *bytes, size_t size,
                    const lg_cancel *cancel, refusal *why);
