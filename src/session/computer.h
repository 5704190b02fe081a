/* The computer as a player. It searches a copy of the game, so a host may do that anywhere. */
#pragma once

#include "session/session.h"

#include <largesse/engine.h>

/* A level keeps its score under its name, "Largesse level 3". */
void computer_take_seat(seat *place, int level);

/* 0 for a person's name. */
int computer_level_named(const char *name);

/* An engine that keeps what it has learned while the subject stays the same. Start it zeroed. */
typedef struct searcher {
    lg_engine *engine; /* the owner destroys it */
    char subject[32];
} searcher;

lg_engine *searcher_engine(searcher *self, const lg_engine_options *options, const char *subject,
                           lg_error *error);

typedef struct search {
    char id[ID_SIZE];
    char subject[ID_SIZE + 1];
    lg_game game;
    pending pending;
    lg_engine_options options; /* a host may adjust these two */
    lg_limits limits;
    lg_line best; /* empty until it has run; a choice of capturer has no score */
} search;

/* Asks for the actor's choice: at the seat's level, or at full strength as a person's hint. */
bool search_init(search *self, const session *game, const lg_engine_options *base, int64_t now);
void search_destroy(search *self);

/* With an engine that has the search's options. Cancelling only cuts it short. */
void search_run(search *self, lg_engine *engine, lg_cancel cancel);

/* Whether the session still stands where it stood when the search began. */
bool search_is_current(const search *self, const session *game);

/* Makes the computer's choice or holds it until it is due, or leaves a person the hint. */
bool search_apply(const search *self, session *game, int64_t now, refusal *why);
