/* A session as a PGN record, and back. */
#pragma once

#include "session/session.h"

#include <largesse/pgn.h>

#include <jansson.h>

/* An imported game has all the tags, comments and variations that it came with. */
lg_pgn *record_from_session(const session *game, refusal *why);

/* The names, and the ratings that are known. record_rating() gives 0 for any other. */
bool record_set_players(lg_pgn *pgn, const session *game);
int record_rating(const lg_pgn *pgn, lg_color color);
void record_read_names(const lg_pgn *pgn, seat seats[2]);

/* A tag that holds JSON. Reading gives a new reference, or NULL. */
bool record_set_json_tag(lg_pgn *pgn, const char *name, const json_t *value);
json_t *record_json_tag(const lg_pgn *pgn, const char *name);

lg_pgn *record_read_first(const char *text, const lg_pgn_options *options, lg_error *error);

/* Reads back what lg_pgn_to_text() wrote in English. */
lg_pgn *record_from_text(const char *text, refusal *why);

/* The same for a record's text however it is wrapped, and whatever tags an export gave it. */
int64_t record_fingerprint(const char *text);

/* A game with no seats to take. */
bool record_to_session(session *game, const lg_pgn *pgn, const session_host *host, refusal *why);

/* Whether record_from_session() wrote it, and nobody has added notes since. */
bool record_was_played_here(const lg_pgn *pgn);

/*
 * All that the usual tags tell of such a game. It gets a new id, is set for two people at one
 * screen, and began at UNKNOWN_HOUR.
 */
bool record_to_own_session(session *game, const lg_pgn *pgn, const session_host *host,
                           refusal *why);

enum { UNKNOWN_HOUR = 12 };

/* Ends the game as such a record says, unless the rules already have. */
void record_read_ending(const lg_pgn *pgn, session *game);
