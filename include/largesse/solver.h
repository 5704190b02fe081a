/** @file The solver: proves who wins a position of any form of antichess. */
#ifndef LARGESSE_SOLVER_H
#define LARGESSE_SOLVER_H

#include <largesse/position.h>

/**
 * A solver keeps what it has learned from call to call, until the rules change or its memory
 * fills, so asking about a game's positions from last to first is cheap. It is also cheap to
 * create, as memory is only touched when it is used. One call at a time runs on a solver.
 */
typedef struct lg_solver lg_solver;

struct lg_proof;
struct lg_tables;

enum { LG_MAX_SOLUTION_LINE = 256 };

/** Start from lg_solver_defaults(). */
typedef struct lg_solver_options {
    int threads;              /**< the most that it uses; small budgets run on the caller's alone */
    size_t hash_mb;           /**< the memory for the search */
    struct lg_tables *tables; /**< borrowed; NULL for none. It uses those built, and builds none. */
    bool use_book;            /**< only with `tables`, in which the book's proofs end */
} lg_solver_options;

/** What is asked, for the side to move. A narrow question is answered sooner. */
typedef enum lg_question {
    LG_ASK_VALUE, /**< win, loss or draw? */
    LG_ASK_WIN,   /**< does it win? */
    LG_ASK_LOSS,  /**< does it lose? */
} lg_question;

/** A move to try in a position. Others are tried there only if it is shown not to win. */
typedef struct lg_steering {
    lg_position position;
    lg_move move;
} lg_steering;

typedef enum lg_solve_stage {
    LG_STAGE_SEARCHING,
    LG_STAGE_SHRINKING, /**< the value is known, and a smaller or shorter proof is sought */
    LG_STAGE_VERIFYING,
} lg_solve_stage;

typedef struct lg_solve_progress {
    lg_solve_stage stage;
    uint64_t nodes;
    int64_t time_ms;
    lg_color attacker;   /**< the side for which a win now looks nearer */
    double effort;       /**< its proof number: a guess at the work left, for comparison only */
    lg_move move;        /**< the move that is being looked at, or LG_NO_MOVE */
    int memory_permille; /**< how full the memory is */
} lg_solve_progress;

/** A zeroed request asks for the value, with no limit. */
typedef struct lg_solve_request {
    lg_question question;
    int64_t time_ms;
    uint64_t nodes;

    bool keep_proof;       /**< hand over the proof of a win or loss */
    bool shortest;         /**< go on, within the limits, to find the quickest win */
    uint64_t shrink_nodes; /**< then spend about this many more nodes on a smaller proof */

    const lg_steering *steering;
    size_t steering_count;

    /** A file that is read if it exists, and written now and then and when no answer is found. */
    const char *checkpoint;

    /** Called on the caller's thread about once a second; may be NULL. */
    void (*on_progress)(void *context, const lg_solve_progress *progress);
    void *context;
    lg_cancel cancel;
} lg_solve_request;

typedef struct lg_solution {
    /** For the side to move. A win or a loss has been accepted by the verifier. */
    lg_value value;
    /** Shown, perhaps while `value` is LG_UNKNOWN: then, with `keep_proof`, verified as well. */
    bool cannot_win, cannot_lose;

    /** The winning move, the most stubborn defence or a move that draws; else LG_NO_MOVE. */
    lg_move move;
    int length;
    lg_move line[LG_MAX_SOLUTION_LINE]; /**< the main line, which starts with `move` */

    uint64_t nodes;      /**< positions that this call made and judged */
    uint64_t proof_size; /**< as the verifier counts it; 0 without a proof */

    /** With `shortest`, the length of the quickest win found, which the proof then is; else 0. */
    int plies;
    /** Shown that none is quicker. Otherwise only a win by stalemate could be. */
    bool is_quickest;

    /** With `keep_proof`, after a win, a loss and most draws; the caller destroys it. Or NULL. */
    struct lg_proof *proof;
} lg_solution;

LG_API lg_solver_options lg_solver_defaults(void);
LG_API lg_solver *lg_solver_create(const lg_solver_options *options, lg_error *error);
LG_API void lg_solver_destroy(lg_solver *solver);

/**
 * Solves a position. Its halfmove clock counts; the moves that led to it do not, so a game's
 * earlier positions are not repetitions. In Take Me a capture names the victim, with the capturer
 * that suits its owner best.
 *
 * Reaching a limit or being cancelled is no failure: the value is then LG_UNKNOWN, and a later
 * call goes on from there. False means orthodox chess, no memory, or a checkpoint that cannot be
 * read or written. `request` may be NULL.
 */
LG_API bool lg_solve(lg_solver *solver, const lg_position *position,
                     const lg_solve_request *request, lg_solution *solution, lg_error *error);

/**
 * The light call, for use inside play: true if `winner` is proved to win within about `nodes`
 * nodes, on the caller's thread. It skips the book and the verifier. `move`, which may be NULL,
 * gets the winning move if the winner is to move.
 */
LG_API bool lg_solver_wins(lg_solver *solver, const lg_position *position, lg_color winner,
                           uint64_t nodes, lg_move *move);

#endif
