/* A board in the terminal. */
#pragma once

#include <largesse/game.h>

typedef struct board_style {
    bool has_color;
    bool has_figurines;
    lg_color bottom;
} board_style;

/* What this terminal and its user want: see https://no-color.org. `plain` turns both off. */
board_style board_style_detect(bool plain);

/* Marks the last move, a king in check, and the men of which one must be captured. */
void board_print(const lg_game *game, const board_style *style);
