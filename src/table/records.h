/* A sitting as a PGN record, and back. */
#pragma once

#include "table/sitting.h"

#include <largesse/pgn.h>

lg_pgn *record_from_sitting(const sitting *game, refusal *why);

lg_pgn *record_read_first(const char *text, const lg_pgn_options *options, lg_error *error);

/* Reads back what lg_pgn_to_text() wrote in English. */
lg_pgn *record_from_text(const char *text, refusal *why);

/* The same for a record's text however it is wrapped, and whatever tags an export gave it. */
int64_t record_fingerprint(const char *text);

/* A game with no seats to take. */
bool sitting_from_record(sitting *game, const lg_pgn *pgn, refusal *why);

/* Whether record_from_sitting() wrote it, and nobody has added notes since. */
bool record_was_played_here(const lg_pgn *pgn);

/*
 * All that the usual tags tell of such a game. It gets a new id, is set for two people at one
 * screen, and began at UNKNOWN_HOUR.
 */
bool sitting_from_own_record(sitting *game, const lg_pgn *pgn, refusal *why);

enum { UNKNOWN_HOUR = 12 };

/* That hour, from 0 to 24, of the local day on which a game began. */
int64_t hour_of_its_day(const sitting *game, int hour);
