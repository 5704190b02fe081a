/* What the reader and the writer need of a record beyond the public functions. */
#pragma once

#include <largesse/pgn.h>

/* Appends to a comment or a preface, with single spaces between its words. */
bool lg_pgn_append_text(char **comment, const char *text, lg_error *error);

/* Visits every node, each before what follows it; NULL after the last. */
const lg_pgn_node *lg_pgn_node_after(const lg_pgn_node *node);
