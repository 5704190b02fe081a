/* The engine that a command runs for itself, and its scores in words. */
#pragma once

#include "cli/arguments.h"

#include <largesse/engine.h>

typedef struct own_engine {
    lg_engine_options options;
    lg_engine *engine;
} own_engine;

/* Set `options` first. This adds --threads, --hash and the tables of these rules. */
bool own_engine_open(own_engine *self, const cli_args *args, lg_rules rules, lg_error *error);

/* Also safe after a failure to open. */
void own_engine_close(own_engine *self);

enum { SCORE_TEXT_SIZE = 32 };

/* "+0.35", "wins in 7" or "loses", for the side to move. Returns `text`. */
char *score_in_words(const lg_score *score, char text[SCORE_TEXT_SIZE]);

/* "White wins, with no men left." Returns `text`. */
char *outcome_in_words(lg_outcome outcome, char *text, size_t size);
