/* What contender.c asks of each protocol, and what it lends them. */
#pragma once

#include "arena/contender.h"

typedef struct driver {
    bool (*greet)(contender *self, lg_error *error); /* and set the options */
    bool (*begin_game)(contender *self, const lg_game *game, lg_error *error);
    void (*ask)(contender *self, const turn_request *request);
    bool (*hear)(contender *self, engine_reply *reply, const char *line);
} driver;

extern const driver uci_driver, xboard_driver;

/* Says in `error` why the line `awaited` did not come. */
bool driver_fail_waiting(child_news news, const char *awaited, lg_error *error);

/* Reads up to the line `awaited`, and shows the lines before it to `notice`, which may be NULL. */
bool driver_await(contender *self, const char *awaited,
                  void (*notice)(contender *self, const char *line), lg_error *error);

void driver_note_option(contender *self, const char *name);

/* Refuses an engine whose greeting lacked the rules, or an option that the spec sets. */
bool driver_check_greeting(const contender *self, lg_error *error);

/* The value for the engine's Stalemate option, or NULL when the variant's usual rule holds. */
const char *driver_special_stalemate(const contender *self);
