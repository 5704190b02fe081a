/* An engine in a match: another program, driven by UCI or by XBoard. */
#pragma once

#include "match/child.h"
#include "match/limit.h"
#include "protocol/reply.h"

#include <largesse/game.h>

enum { MAX_PLAYER_OPTIONS = 128, NAME_SIZE = 128 };

typedef struct player_option {
    char name[WORD_SIZE];
    const char *value;
} player_option;

typedef struct player_spec {
    const char *command;
    const char *name; /* NULL for the one that the engine gives */
    bool speaks_xboard;
    match_limit limit;
    player_option options[MAX_PLAYER_OPTIONS];
    int option_count;
} player_spec;

/* Adds "Hash=16", or replaces an option of that name. The text must outlive the spec. */
bool player_spec_set(player_spec *spec, const char *assignment, lg_error *error);

/* Zero it, then set the first three members, and the process's `log` and `cancel`. */
typedef struct match_player {
    const player_spec *spec;
    lg_rules rules;
    int64_t patience_ms; /* the longest wait that no clock bounds */

    child process;
    char name[NAME_SIZE];

    /* What its greeting showed. */
    bool has_option[MAX_PLAYER_OPTIONS];
    bool has_variant, has_variant_option, has_stalemate_option;
    char refusal[256]; /* what Largesse says of an option that it cannot take */
    struct {
        bool ping, setboard, usermove, nps;
        int plies_sent, pings_sent;
    } xboard;
} match_player;

typedef struct turn_request {
    const lg_game *game;
    lg_color side; /* the engine's, which in Take Me need not be the mover's */
    int64_t time_ms[2], increment_ms[2];
    int moves_to_go;
    lg_move capturer_of;            /* Take Me: pick who makes this capture, or LG_NO_MOVE */
    const lg_move_list *only_moves; /* Take Me: the promotions to pick from, or NULL */
} turn_request;

/* Starts the engine if it is not running, and waits until it is ready for this game. */
bool player_begin_game(match_player *self, const lg_game *game, lg_error *error);

/* Tells a running engine of the spec's options from that one on, between games. */
void player_send_options(match_player *self, int first);

/* CHILD_SPOKE means that `reply` is whole. After anything else, stop the player. */
child_news player_think(match_player *self, const turn_request *request, int64_t deadline_ms,
                        engine_reply *reply);

/* Asks it to quit, or with no grace kills it. The next game starts it again. */
void player_stop(match_player *self, int grace_ms);
