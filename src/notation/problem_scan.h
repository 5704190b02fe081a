/* The words that piece lists and twins share. Each function moves on only if it finds its word. */
#pragma once

#include "notation/piece_list.h"

typedef struct lg_scan {
    const char *at;
    lg_language language;
    char text[LG_MAX_PIECE_LIST + 1]; /* in ASCII, with a figurine as "wK" and an arrow as "->" */
} lg_scan;

/* A man as it is written, either part of which may be missing. */
typedef struct lg_written_man {
    int color; /* or LG_NO_COLOR */
    lg_piece piece;
} lg_written_man;

enum { LG_NO_COLOR = -1 };

bool lg_scan_begin(lg_scan *scan, const char *text, lg_language language, lg_error *error);

void lg_scan_past(lg_scan *scan, const char *characters);

/* One of `words`, which | parts, in any case. One that ends in a letter must end there. */
bool lg_scan_word(lg_scan *scan, const char *words);

bool lg_scan_color(lg_scan *scan, lg_color *color);

/* "to play" and its like. */
bool lg_scan_turn(lg_scan *scan);

bool lg_scan_square(lg_scan *scan, lg_square *square);

/* "wKb1", "Kb1" or "b1". */
bool lg_scan_man(lg_scan *scan, lg_written_man *man, lg_square *square);

/* Fails with the place, and what was expected there. */
bool lg_scan_fail(const lg_scan *scan, const char *expected, lg_error *error);

/* What stands on a square; its piece is LG_NO_PIECE if nothing does. */
lg_written_man lg_setup_man(const lg_setup *setup, lg_square square);
