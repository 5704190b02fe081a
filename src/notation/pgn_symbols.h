/* The ways that people spell results and glyphs. Each returns the length that matched, or 0. */
#pragma once

#include "notation/text_source.h"

#include <largesse/position.h>

/* `literal` is UTF-8. */
size_t lg_match_literal(lg_text_source *text, size_t offset, const char *literal);

/* "1-0", "½ – ½", "(0–1)", "*". */
size_t lg_match_result(lg_text_source *text, lg_result *result);

/* "!?", "+-", "±", "$14". `*glyph` is -1 for a sign that adds nothing, such as + or e.p. */
size_t lg_match_glyph(lg_text_source *text, size_t offset, int *glyph);
