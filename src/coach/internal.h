/* The coach from the inside, for its own parts. */
#pragma once

#include "coach/coach.h"

#include <largesse/book.h>

struct lg_coach {
    lg_coach_options options;
    lg_basis basis;
    lg_book *book;
    lg_tables *tables; /* those that the solver and the engine were made with */
    lg_solver *solver;
    lg_engine *engine;
    lg_people *people;
    /* The largest proof of a draw so far, which most likely covers the positions round its root. */
    lg_proof *draw;
    void (*on_proof)(void *context, const lg_proof *proof);
    void *context;
};
