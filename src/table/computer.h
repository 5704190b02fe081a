/* The computer's thinking about one sitting, done on a copy so that no lock is held meanwhile. */
#pragma once

#include "table/pool.h"
#include "table/sitting.h"

typedef struct question {
    char subject[ID_SIZE + 1];
    lg_game game;
    pending pending;
    lg_engine_options options;
    lg_limits limits;
} question;

typedef struct answer {
    lg_move move;
    int centipawns;
} answer;

/* Asks for the actor's choice: at the seat's level, or at full strength as a person's hint. */
bool question_init(question *self, const sitting *game, const lg_engine_options *base, int64_t now);
void question_destroy(question *self);

/* Whether the sitting still stands where it stood when the question was put. */
bool question_still_open(const question *self, const sitting *game);

/* False if there was no engine to be had, or the pool is closing. */
bool computer_think(const question *self, worker *hand, answer *out);

/* How the computer answers a person's offer. */
bool computer_accepts(const sitting *game, offer_kind kind);
