/* What another engine says while it thinks, read from strings. */
#pragma once

#include "protocol/words.h"

/* A mate in N moves scores ±(MATE_SCORE + N), as in XBoard. */
enum { MATE_SCORE = 100000 };

/* Begin with it zeroed. Each line updates what it mentions. */
typedef struct engine_reply {
    char move[WORD_SIZE]; /* unchecked */
    bool resigns;
    bool has_score;
    int score; /* in centipawns, for the engine */
    int depth;
    int64_t nodes;
    int64_t time_ms; /* by the engine's own account, when it counted `nodes` */
} engine_reply;

/* Each returns true at the line that ends the engine's turn. */
bool reply_hear_uci(engine_reply *reply, const char *line);
bool reply_hear_xboard(engine_reply *reply, const char *line);
