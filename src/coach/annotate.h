/* What annotated reviews and studies share. */
#pragma once

#include <largesse/pgn.h>

/* Copies a record's tags, and names Largesse as its annotator. */
bool lg_annotate_tags(lg_pgn *pgn, const lg_pgn *original, lg_error *error);

/* lg_pgn_add_comment() with a format. */
__attribute__((format(printf, 3, 4))) bool lg_annotate(lg_pgn_node *node, lg_error *error,
                                                       const char *format, ...);
