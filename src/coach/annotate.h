/* What annotated reviews and studies share. */
#pragma once

#include <largesse/pgn.h>

#define LG_ANNOTATOR "Largesse"

/* Copies a record's tags but for one, which may be NULL, and names Largesse as its annotator. */
bool lg_annotate_tags(lg_pgn *pgn, const lg_pgn *original, const char *except, lg_error *error);

/*
 * Copies the comments of a record's main line to the same moves of `pgn`. What matches `stale`, an
 * extended regular expression or NULL, is left out: it is about to be written afresh.
 */
bool lg_annotate_inherit(lg_pgn *pgn, const lg_pgn *original, const char *stale, lg_error *error);

/* lg_pgn_add_comment() with a format. */
__attribute__((format(printf, 3, 4))) bool lg_annotate(lg_pgn_node *node, lg_error *error,
                                                       const char *format, ...);
