/* A sitting as a PGN record, and back. */
#pragma once

#include "table/sitting.h"

#include <largesse/pgn.h>

lg_pgn *record_from_sitting(const sitting *game, refusal *why);

lg_pgn *record_read_first(const char *text, const lg_pgn_options *options, lg_error *error);

/* Reads back what lg_pgn_to_text() wrote in English. */
lg_pgn *record_from_text(const char *text, refusal *why);

/* A game with no seats to take. Its id follows from `text`, so a second import adds nothing. */
bool sitting_from_record(sitting *game, const lg_pgn *pgn, const char *text, refusal *why);
