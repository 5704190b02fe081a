/* The letters and figurines of the pieces. */
#pragma once

#include <largesse/san.h>

/* The languages that have letters of their own. */
enum { LG_LETTERED_LANGUAGES = LG_FIGURINES };

/* A capital letter, or a figurine in UTF-8. */
const char *lg_piece_symbol(lg_piece piece, lg_language language);

/* Its code point. */
uint32_t lg_figurine(lg_color color, lg_piece piece);

/* The piece of a capital letter or of any figurine, else LG_NO_PIECE. */
lg_piece lg_piece_of_symbol(uint32_t symbol, lg_language language);

/* "English", "Italian" or "Norwegian". */
const char *lg_language_in_words(lg_language language);
