/* What player.c asks of each protocol, and what it lends them. */
#pragma once

#include "match/player.h"

typedef struct driver {
    bool (*greet)(match_player *self, lg_error *error); /* and set the rules */
    void (*set_option)(match_player *self, const char *name, const char *value);
    bool (*begin_game)(match_player *self, const lg_game *game, lg_error *error);
    void (*ask)(match_player *self, const turn_request *request);
    bool (*hear)(match_player *self, engine_reply *reply, const char *line);
} driver;

extern const driver uci_driver, xboard_driver;

/* Says in `error` why the line `awaited` did not come. */
bool driver_fail_waiting(child_news news, const char *awaited, lg_error *error);

/* Reads up to the line `awaited`, and shows the lines before it to `notice`, which may be NULL. */
bool driver_await(match_player *self, const char *awaited,
                  void (*notice)(match_player *self, const char *line), lg_error *error);

void driver_note_option(match_player *self, const char *name);

/* Refuses an engine whose greeting lacked the rules, or an option that the spec sets. */
bool driver_check_greeting(const match_player *self, lg_error *error);

/* The value for the engine's Stalemate option, or NULL when the variant's usual rule holds. */
const char *driver_special_stalemate(const match_player *self);
