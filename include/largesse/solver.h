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

struct lg_library;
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

/**
 * A move to try in a position. Others are tried there only if it is shown not to win. It is ignored
 * if the defender could bring the position back against the steering that came before it.
 */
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

    const lg_steering *steering; /**< of two for one position, the first counts */
    size_t steering_count;

    /** A file that is read if it exists, and written now and then and when no answer is found. */
    const char *checkpoint;

    /** Called on the caller's thread about once a second, and at each new stage; may be NULL. */
    void (*on_progress)(void *context, const lg_solve_progress *progress);
    void *context;
    lg_cancel cancel;
} lg_solve_request;

typedef struct lg_solution {
    /**
     * For the side to move. A win or a loss has been accepted by the verifier, and so has a draw
     * that comes with a `proof`. Any other draw rests on the search alone.
     */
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
 * call goes on from there. To verify what it has found, it may pass a limit by an eighth, and a
 * second or four million nodes. False means orthodox chess, no memory, a checkpoint that cannot be
 * read, or one that cannot be written when there is no answer. `request` may be NULL.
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

/** With a listener, a checkpoint that cannot be written is told to it, and fails no call. */
LG_API void lg_solver_on_warning(lg_solver *solver,
                                 void (*hear)(void *context, const char *message), void *context);

/**
 * Replaces the built-in guide by one that `largesse guide` trained, or for NULL by mobility. Either
 * goes without the built-in policy.
 */
LG_API bool lg_solver_load_guide(lg_solver *solver, const char *path, lg_error *error);

/**
 * Whether later calls play by the fifty-move rule, as they do at first. Without it the position's
 * clock is ignored, proofs say so, and a draw is reported only with a proof.
 */
LG_API void lg_solver_set_fifty_moves(lg_solver *solver, bool applies);

/** Lets searches and their proofs lean on those five-man tablebases that are built. */
LG_API void lg_solver_use_five_men(lg_solver *solver, bool allowed);

/** As lg_book_use_library(), for a solver with `use_book`. Its searches build on those proofs. */
LG_API void lg_solver_use_library(lg_solver *solver, struct lg_library *library);

/** Lets later searches build on a verified win. The solver owns it then, even on a failure. */
LG_API bool lg_solver_add_lemma(lg_solver *solver, struct lg_proof *proof, lg_error *error);

/** Takes it on trust that `color` has no win. A mistake can hide a win, but never make one. */
LG_API void lg_solver_deny(lg_solver *solver, const lg_position *position, lg_color color);

/** The time between checkpoints, in any stage. With 0 it is two minutes, or up to five if large. */
LG_API void lg_solver_save_every(lg_solver *solver, int64_t ms);

/** Writes what the solver has learned. It leaves alone a checkpoint of a later release. */
LG_API bool lg_checkpoint_save(const lg_solver *solver, const char *path, lg_error *error);

/** Whether a search under these rules can go on from the file. One that does not exist is empty. */
LG_API bool lg_checkpoint_check(const char *path, lg_rules rules, lg_error *error);

/** Removes the file if there is one, but leaves alone a checkpoint of a later release. */
LG_API bool lg_checkpoint_remove(const char *path, lg_error *error);

/** If the attacker plays `steering` and wins from each of `parts`, it wins from the root. */
typedef struct lg_frontier {
    lg_position *parts; /**< the hardest first */
    size_t part_count;
    lg_steering *steering;
    size_t steering_count;
} lg_frontier;

/**
 * Cuts what is left of a proof into parts that can be searched apart. It follows the attacker's
 * most promising moves, always opening the hardest part, until there are `wanted` parts or none
 * can be opened. The request's limits do not apply. Destroy the frontier even after a failure.
 */
LG_API bool lg_solver_split(lg_solver *solver, const lg_position *root, lg_color attacker,
                            const lg_solve_request *request, size_t wanted, lg_frontier *frontier,
                            lg_error *error);
LG_API void lg_frontier_destroy(lg_frontier *frontier);

#endif
