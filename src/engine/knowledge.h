/* Answers that need no search. */
#pragma once

#include "engine/search.h"

/*
 * True if the game is over or the book or the tables settle the move; it has then been reported.
 * Otherwise it may still narrow `shared->allowed`, to the moves that keep a known result.
 */
bool lg_answer_from_knowledge(search *shared, lg_line *best);
