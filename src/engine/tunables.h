/*
 * The margins of the antichess search and of its clock. They are constants, but in a build with
 * LG_TUNING defined they are variables, which the protocols offer as options: docs/matches.md.
 */
#pragma once

/* Each with its value and its range. Scores are centipawns, and depths eighths of a ply. */
#define LG_TUNABLES(X)                                                                             \
    X(FORCING_COST, 6, 1, 8) /* of a capture, or of a move that compels one */                     \
    X(LONE_QUIET_COST, 4, 0, 8)                                                                    \
    X(CAPTURES_FLOOR, -12, -48, 0) /* choices of capture are played out to here */                 \
    X(DEEPEST_JUDGED_CAPTURES, 28, 0, 96)                                                          \
    X(KILLER_BONUS, 8000, 0, 24000)                                                                \
    X(OFFER_BONUS, 2200, 0, 8000)                                                                  \
    X(HISTORY_PER_DEPTH, 16, 0, 48)                                                                \
    X(HISTORY_BASE, 55, 0, 200)                                                                    \
    X(LMR_CAPTURE_DIVISOR, 60, 20, 160)                                                            \
    X(LMR_FORCING_DIVISOR, 66, 20, 160)                                                            \
    X(LMR_QUIET_DIVISOR, 51, 20, 160)                                                              \
    X(LMR_ROOT_DIVISOR, 72, 20, 200)                                                               \
    X(LMR_SHORTFALL_DIVISOR, 110, 30, 300)                                                         \
    X(LMR_HISTORY_DIVISOR, 1500, 400, 4000)                                                        \
    X(LMP_DIVISOR, 52, 10, 150)                                                                    \
    X(FUTILITY_BASE, 50, 0, 200)                                                                   \
    X(FUTILITY_PER_DEPTH, 9, 0, 30)                                                                \
    X(FORCING_FUTILITY_BASE, 520, 0, 1200)                                                         \
    X(FORCING_FUTILITY_PER_DEPTH, 32, 0, 80)                                                       \
    X(REVERSE_FUTILITY_BASE, 35, 0, 150)                                                           \
    X(REVERSE_FUTILITY_PER_DEPTH, 9, 0, 30)                                                        \
    X(CAPTURE_FUTILITY_BASE, 195, 0, 600)                                                          \
    X(RAZORING_BASE, 300, 0, 800)                                                                  \
    X(CAPTURE_MARGIN_PER_DEPTH, 19, 0, 60)                                                         \
    X(FIRST_WINDOW, 25, 5, 100)                                                                    \
    X(PROOF_PERCENT, 30, 0, 90)                                                                    \
    X(HOPEFUL, 300, 0, 900)     /* from this score on, it tries to prove a win */                  \
    X(WORRIED, -100, -500, 300) /* and from this down, to refute its own move */                   \
    X(MOVES_LEFT, 13, 5, 30)    /* half of the moves are forced, and the early ones decide */      \
    X(INCREMENT_PERCENT, 65, 20, 110)

#ifdef LG_TUNING
#define LG_DECLARE_TUNABLE(name, value, least, most) extern int name;
LG_TUNABLES(LG_DECLARE_TUNABLE)
#else
#define LG_DECLARE_TUNABLE(name, value, least, most) name = (value),
enum { LG_TUNABLES(LG_DECLARE_TUNABLE) };
#endif
