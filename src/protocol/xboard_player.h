/* The game that an XBoard engine keeps, and what it does unasked: think, ponder or analyse. */
#pragma once

#include "protocol/thinker.h"
#include "protocol/xboard_clock.h"

typedef enum xboard_activity { IDLE, THINKING, PONDERING, ANALYSING } xboard_activity;

typedef struct xboard_player {
    thinker *engine;
    FILE *output;
    lg_game game;
    bool is_garbled; /* a `setboard` was refused, so there is no position */
    xboard_clock clock;

    bool plays; /* false in force mode */
    lg_color side;
    bool analyses, ponders;
    atomic_bool posts;
    bool restricts; /* analysis is kept to `allowed` */
    lg_move_list allowed;

    _Atomic xboard_activity activity; /* it lasts past the end of a search that yields no move */
    lg_move expected;                 /* the opponent's likely reply, or LG_NO_MOVE */
    int64_t turn_began_ms;
    char pongs[1024]; /* answers that must wait for the move */
} xboard_player;

/* The thinker's `on_line`. */
void xboard_player_post(void *context, const lg_line *line);

/* Starts whatever the state calls for, unless something is under way. */
void xboard_player_proceed(xboard_player *self);

/* Drops whatever is under way. */
void xboard_player_halt(xboard_player *self);

/* Waits for the search to end, and acts on its result. */
void xboard_player_collect(xboard_player *self);

/* Forgets what held only for the position that has just been left. */
void xboard_player_note_change(xboard_player *self);

/* Plays a move that the client sent, which may be the one that is being pondered. */
bool xboard_player_receive(xboard_player *self, lg_move move, lg_error *error);

void xboard_player_ping(xboard_player *self, const char *token);
