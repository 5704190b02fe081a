/* What each move wins or loses at shallow depths, which a small network cannot see for itself. */
#pragma once

#include "eval/evaluator.h"
#include "rules/movegen.h"

enum {
    FORESIGHT_MATE = LG_MAX_EVAL + 2000, /* less the plies that it takes */
    FORESIGHT_UNKNOWN = INT16_MIN,
    PRIZES = 6, /* nothing, a pawn, a piece, a rook, a queen, and mate */
    LOOKAHEAD_PLIES = 16,
};

typedef enum { AT_SIGHT, AFTER_CAPTURES, AFTER_REPLY, AT_DEPTH, HORIZONS } horizon;

/* Of one move. A glance leaves the last two scores unknown. */
typedef struct foresight {
    int16_t scores[HORIZONS]; /* for the mover */
    lg_move reply;            /* the best at the farthest horizon, or LG_NO_MOVE */
    uint8_t threatens, hangs; /* the prizes that the mover and the opponent could then take */
} foresight;

typedef struct lookahead {
    lg_evaluator evaluator;
    const lg_movegen *movegen;
    int nodes_left;
    lg_move best[LOOKAHEAD_PLIES + 1];
    lg_move killers[LOOKAHEAD_PLIES];
    int history[2][6][64];
} lookahead;

/* It can fail only in WebAssembly, where the evaluation network must be fetched. */
bool lg_lookahead_init(lookahead *self, lg_error *error);

/* What the side to move would lose if it passed. */
int lg_prize_at_stake(const lg_position *position);

/* Fills `seen` for each of the legal `moves`, with a quiescence search. */
void lg_glance_ahead(lookahead *self, const lg_position *position, const lg_move_list *moves,
                     foresight *seen);

/* Adds the deeper scores: of the moves that a glance found likely, and of any that beats them. */
void lg_look_ahead(lookahead *self, const lg_position *position, const lg_move_list *moves,
                   const float *probabilities, foresight *seen);
