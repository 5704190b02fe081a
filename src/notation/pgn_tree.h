/* What the library itself needs of a record beyond the public functions. */
#pragma once

#include <largesse/pgn.h>

/* Appends to a comment or a preface, with single spaces between its words. */
bool lg_pgn_append_text(char **comment, const char *text, lg_error *error);

/* Visits every node, each before what follows it; NULL after the last. */
const lg_pgn_node *lg_pgn_node_after(const lg_pgn_node *node);

/* Adds legal moves after `parent`, and returns the first one's node (`parent` if there is none). */
lg_pgn_node *lg_pgn_add_line(lg_pgn *pgn, lg_pgn_node *parent, const lg_move *moves, int count,
                             lg_error *error);

bool lg_pgn_date_today(lg_pgn *pgn, lg_error *error);
