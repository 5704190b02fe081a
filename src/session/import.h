/* Bringing games in, from PGN or from a backup, so that none is lost and none is there twice. */
#pragma once

#include "session/games.h"

/*
 * {imported, updated, known, failed, errors, warnings}. After a bad game the next is still read.
 * Only `reader` is searched, and `into` is locked for just the writes, so as not to hold moves up.
 * With `counts`, the games that were played elsewhere count. A club in the file adds `club`.
 */
json_t *import_file(open_games *into, store *reader, const char *bytes, size_t size, bool counts,
                    const lg_cancel *cancel, refusal *why);
