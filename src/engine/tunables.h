/*
 * The margins of the antichess search and of its clock. They are constants, but in a build with
 * LG_TUNING defined they are variables, which the protocols offer as options: docs/matches.md.
 */
#pragma once

/* Each with its value and its range. Scores are centipawns, and depths eighths of a ply. */
#define LG_TUNABLES(X)                                                                             \
    X(FORCING_COST, 6, 1, 8)  /* of a move that compels a capture */                               \
    X(CAPTURES_COST, 4, 1, 8) /* of a choice among three captures or more */                       \
    X(TWO_CAPTURES_COST, 3, 0, 8)                                                                  \
    X(LONE_QUIET_COST, 5, 0, 8)                                                                    \
    X(BRANCHING_COST, 5, 0, 16) /* added for twenty times as many quiet moves */                   \
    X(TT_MOVE_EXTENSION, 2, 0, 3)                                                                  \
    X(CAPTURES_FLOOR, -13, -48, 0) /* choices of capture are played out to here */                 \
    X(DEEPEST_JUDGED_CAPTURES, 17, 0, 96)                                                          \
    X(KILLER_BONUS, 4800, 0, 24000)                                                                \
    X(OFFER_BONUS, 4000, 0, 8000)                                                                  \
    X(HISTORY_PER_DEPTH, 25, 0, 48)                                                                \
    X(HISTORY_BASE, 68, 0, 200)                                                                    \
    X(HISTORY_PRUNING, 390, 30, 800)                                                               \
    X(FORCING_RELIEF, 3700, 0, 8000) /* from that pruning */                                       \
    X(GREATEST_SURPRISE, 215, 30, 600)                                                             \
    X(LMR_CAPTURE_BASE, 2, 0, 10)                                                                  \
    X(LMR_FORCING_BASE, 4, 0, 10)                                                                  \
    X(LMR_QUIET_BASE, 6, 0, 12)                                                                    \
    X(LMR_PV_RELIEF, 9, 0, 16)                                                                     \
    X(LMR_CUT_NODE, 4, 0, 12)                                                                      \
    X(LMR_CUTOFFS, 3, 0, 8) /* where the replies have often been refutations */                    \
    X(LMR_DEEPER, 3, 0, 8)                                                                         \
    X(LMR_CAPTURE_DIVISOR, 80, 20, 200)                                                            \
    X(LMR_FORCING_DIVISOR, 99, 20, 200)                                                            \
    X(LMR_QUIET_DIVISOR, 64, 20, 160)                                                              \
    X(LMR_ROOT_DIVISOR, 76, 20, 200)                                                               \
    X(LMR_SHORTFALL_DIVISOR, 140, 30, 300)                                                         \
    X(LMR_HISTORY_DIVISOR, 1500, 400, 4000)                                                        \
    X(LMP_BASE, 4, 1, 10)                                                                          \
    X(LMP_DIVISOR, 65, 10, 200)                                                                    \
    X(FUTILITY_BASE, 42, 0, 200)                                                                   \
    X(FUTILITY_PER_DEPTH, 4, 0, 20)                                                                \
    X(FORCING_FUTILITY_BASE, 480, 0, 1200)                                                         \
    X(FORCING_FUTILITY_PER_DEPTH, 32, 0, 80)                                                       \
    X(REVERSE_FUTILITY_BASE, 54, 0, 200)                                                           \
    X(REVERSE_FUTILITY_PER_DEPTH, 17, 0, 30)                                                       \
    X(REVERSE_FUTILITY_PERCENT, 10, 0, 50) /* of beta, since large scores swing more */            \
    X(CAPTURE_FUTILITY_BASE, 125, 0, 600)                                                          \
    X(RAZORING_BASE, 285, 0, 800)                                                                  \
    X(CAPTURE_MARGIN_PER_DEPTH, 24, 0, 60)                                                         \
    X(FAIL_HIGH_PERCENT, 18, 0, 50) /* of its excess over beta is given back */                    \
    X(FADING_PERCENT, 28, 0, 100)   /* of an evaluation is gone after fifty idle moves */          \
    X(ONLY_MOVE_PERCENT, 35, 0, 80) /* of the time is saved when no other move takes any nodes */  \
    X(PROOF_PERCENT, 14, 0, 90)                                                                    \
    X(HOPEFUL, 300, 0, 900)     /* from this score on, it tries to prove a win */                  \
    X(WORRIED, -100, -500, 300) /* and from this down, to refute its own move */                   \
    X(MOVES_LEFT, 14, 5, 30)    /* half of the moves are forced, and the early ones decide */      \
    X(INCREMENT_PERCENT, 68, 20, 110)

#ifdef LG_TUNING
#define LG_DECLARE_TUNABLE(name, value, least, most) extern int name;
LG_TUNABLES(LG_DECLARE_TUNABLE)
#else
#define LG_DECLARE_TUNABLE(name, value, least, most) name = (value),
enum { LG_TUNABLES(LG_DECLARE_TUNABLE) };
#endif
