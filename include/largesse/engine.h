/** @file The playing engine: one object for every variant. */
#ifndef LARGESSE_ENGINE_H
#define LARGESSE_ENGINE_H

#include <largesse/game.h>

/** One search at a time runs on an engine. Separate engines share nothing that changes. */
typedef struct lg_engine lg_engine;

struct lg_library;
struct lg_tables;

enum {
    LG_MIN_LEVEL = 1,
    LG_MAX_LEVEL = 10,
    LG_MIN_ELO = 400,
    LG_MAX_ELO = 2800,
    LG_MAX_THREADS = 256,
    LG_MAX_LINE = 128,
};

/** Start from lg_engine_defaults(). */
typedef struct lg_engine_options {
    int threads;
    size_t hash_mb;
    int lines; /**< how many best moves to report (MultiPV) */
    int level; /**< LG_MIN_LEVEL, which a child beats, to LG_MAX_LEVEL, full strength */
    int elo;   /**< a nominal rating that replaces `level`, or 0 */
    /** In chess at full strength, play for the best score against this rating; 0 for no one. */
    int opponent_elo;
    /** Play to beat a weaker side: in chess, one rated by the odds; in antichess, any on a clock.
     */
    bool guesses_opponent;
    int move_overhead_ms; /**< time that each move loses on its way to the clock */
    bool use_book;
    uint64_t seed;            /**< varies the play of the lower levels */
    struct lg_tables *tables; /**< borrowed; NULL for none */
    int table_men;            /**< the most men to look up in them */
    const char *network_path; /**< a file in place of the built-in network; "none"; or NULL */
} lg_engine_options;

/** A zeroed field sets no limit. With none at all, the search runs until it is cancelled. */
typedef struct lg_limits {
    int depth;
    uint64_t nodes;
    int64_t move_time_ms;
    bool has_clock; /**< the next three count, even when the time is zero or less */
    int64_t time_ms;
    int64_t increment_ms;
    int moves_to_go;
    const lg_move_list *only_moves; /**< search just these; NULL or empty for all */
    uint64_t enough_nodes;          /**< no new depth is begun after this many */
} lg_limits;

/** An engine's opinion, for the side to move. It is never a proof. */
typedef struct lg_score {
    int centipawns; /**< beyond ±20000 when `decided` */
    bool decided;   /**< the search sees a forced end, or reaches a won table or book position */
    int plies;      /**< to the end of the game when that is seen, else 0 */
    int win, draw, loss; /**< estimated, in thousandths */
} lg_score;

typedef struct lg_line {
    int rank; /**< 1 for the best line */
    int depth;
    int selective_depth;
    lg_score score;
    uint64_t nodes;
    uint64_t table_hits;
    int64_t time_ms;
    int hash_permille;
    int length;
    lg_move moves[LG_MAX_LINE];
} lg_line;

/** Every member may be left zeroed. The search calls them on the caller's thread. */
typedef struct lg_search_hooks {
    void (*on_line)(void *context, const lg_line *line);
    bool (*is_pondering)(void *context); /**< while true, the time limits wait */
    void *context;
    lg_cancel cancel;
} lg_search_hooks;

/** The chess rating that a level aims at. That of full strength is only nominal. */
LG_API int lg_level_rating(int level);

LG_API lg_engine_options lg_engine_defaults(void);
LG_API lg_engine *lg_engine_create(const lg_engine_options *options, lg_error *error);
LG_API void lg_engine_destroy(lg_engine *engine);

/** Changes options between searches, cheaply unless sizes change. A failure keeps the old ones. */
LG_API bool lg_engine_configure(lg_engine *engine, const lg_engine_options *options,
                                lg_error *error);

/** As lg_book_use_library(): with `use_book`, it plays from those proofs too. */
LG_API void lg_engine_use_library(lg_engine *engine, struct lg_library *library);

/** Forgets what earlier searches learned. */
LG_API void lg_engine_new_game(lg_engine *engine);

/**
 * Searches the game's latest position, and returns when a limit is reached, it is cancelled or
 * there is nothing more to learn (so also while pondering). `best->moves[0]` is the move to play,
 * even after a cancellation; `best->length` is 0 only when no move is legal. `hooks` may be NULL.
 *
 * In Take Me, that move names the victim, with the capturer that its owner is expected to pick.
 */
LG_API void lg_engine_search(lg_engine *engine, const lg_game *game, const lg_limits *limits,
                             const lg_search_hooks *hooks, lg_line *best);

/**
 * Take Me: picks, for the owner of the man on `victim`, which capturer takes it. If that move
 * promotes, the piece is still the mover's choice: search again with `only_moves`.
 */
LG_API lg_move lg_engine_choose_capturer(lg_engine *engine, const lg_game *game, lg_square victim,
                                         const lg_limits *limits, const lg_search_hooks *hooks);

#endif
