/* A line of play as the start of a file's name: "e2e3-a7a6". */
#pragma once

#include <largesse/game.h>

/* With room for an ending and a draft's suffix within the 255 bytes of a name. */
enum { LG_LINE_NAME_SIZE = 200, LG_LINE_NAME_PLIES = LG_LINE_NAME_SIZE / 5 };

/* Fails on a line that is empty or too long. */
bool lg_line_name(const lg_move *moves, int length, char name[LG_LINE_NAME_SIZE], lg_error *error);

/* Plays onto `game` the line that a file's name gives, up to its first dot. */
bool lg_play_line_name(lg_game *game, const char *name, lg_error *error);
