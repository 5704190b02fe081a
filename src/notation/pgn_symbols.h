/* The ways that people spell results and glyphs. Each returns the length that matched, or 0. */
#pragma once

#include "notation/text_source.h"

#include <largesse/position.h>

/* `literal` is UTF-8. */
size_t lg_match_literal(lg_text_source *text, size_t offset, const char *literal);

/* "1-0", "½ – ½", "(0–1)", "*". An arbiter's "½-0" is no win or draw, and so LG_ONGOING. */
size_t lg_match_result(lg_text_source *text, lg_result *result);

/* Added to a glyph's number, for signs whose place gives their meaning. */
enum {
    LG_SIGN_OF_MOVER = 1 << 8, /* the number is White's, and Black's is the next */
    LG_SIGN_OF_NEXT_MOVE = 1 << 9,
};

/* "!?", "+-", "±", "$14". `*glyph` is -1 for a sign that adds nothing, such as + or e.p. */
size_t lg_match_glyph(lg_text_source *text, size_t offset, int *glyph);

/* The time that a move took, in a server's list: "(0:04)", "(1:02:03)", "(0:04.250)". */
size_t lg_match_move_time(lg_text_source *text, int *milliseconds);
