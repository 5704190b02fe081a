/* A position as an SVG picture that needs no fonts for its men. */
#pragma once

#include <largesse/position.h>

#include <stdio.h>

/* `viewer` sits at the bottom. `last_move` is highlighted, unless it is LG_NO_MOVE. */
void lg_diagram_write(const lg_position *position, lg_color viewer, lg_move last_move,
                      FILE *stream);
