/* A repertoire held up against games: what it has no answer to, and where each game left it. */
#pragma once

#include "coach/explorer.h"
#include "solver/keymap.h"

/* Start it zeroed but for the colour. */
typedef struct lg_repertoire {
    lg_color color;
    LG_ARRAY(lg_position) positions; /* all that its moves start from or lead to */
    lg_keymap words;                 /* the explorer's, of each position and each move: its index */
} lg_repertoire;

void lg_repertoire_destroy(lg_repertoire *repertoire);

/* A legal move of either side. */
bool lg_repertoire_add(lg_repertoire *repertoire, const lg_position *position, lg_move move,
                       lg_error *error);

/* A move of the games, in one of the repertoire's positions, that is not in it. */
typedef struct lg_departure {
    const lg_position *position;
    lg_move move;
    lg_move_tally tally;
} lg_departure;

typedef LG_ARRAY(lg_departure) lg_departures;

/* The opponent's, in anyone's games, the commonest first. */
bool lg_repertoire_gaps(const lg_repertoire *repertoire, const lg_explorer *explorer,
                        lg_departures *gaps, lg_error *error);

/* Either side's: the last in each of that player's games, which may leave and transpose back. */
bool lg_repertoire_exits(const lg_repertoire *repertoire, const lg_explorer *explorer,
                         const char *player, lg_departures *exits, lg_error *error);
