/** @file Puzzles: won positions in which every move is proved to win, or proved not to. */
#ifndef LARGESSE_PUZZLE_H
#define LARGESSE_PUZZLE_H

#include <largesse/coach.h>
#include <largesse/pgn.h>

enum { LG_MAX_PUZZLE_SOLUTIONS = 3, LG_MAX_GRADE = 5 };

typedef enum lg_theme {
    LG_THEME_CAPTURE,        /**< the key picks among captures */
    LG_THEME_OFFER,          /**< it forces the opponent to capture */
    LG_THEME_QUIET,          /**< it does neither */
    LG_THEME_CHAIN,          /**< from the key on, every reply in the main line is a capture */
    LG_THEME_PROMOTION,      /**< the winner promotes */
    LG_THEME_UNDERPROMOTION, /**< the key promotes, and a queen would not win */
    LG_THEME_EN_PASSANT,
    LG_THEME_STALEMATE, /**< the main line ends in one */
    LG_THEME_ENDGAME,   /**< up to six men */
    LG_THEME_COUNT,
} lg_theme;

typedef struct lg_puzzle {
    lg_position position;
    int solution_count;
    lg_move solutions[LG_MAX_PUZZLE_SOLUTIONS]; /**< every move that wins */
    lg_variation line;                          /**< against the most stubborn defence */
    int grade;                                  /**< from 1 to LG_MAX_GRADE */
    unsigned themes;                            /**< a bit for each lg_theme */
    bool missed;                                /**< in the game, another move was played */
} lg_puzzle;

/** A zeroed list is empty, and free() of `items` ends it. */
typedef struct lg_puzzles {
    lg_puzzle *items;
    size_t count, capacity;
} lg_puzzles;

/** "capture", "offer", "quiet", "chain", "promotion", "underpromotion", "en-passant" and so on. */
LG_API const char *lg_theme_name(lg_theme theme);

/** Adds the game's puzzles, in its order. `nodes` is the most that one move's proof may take. */
LG_API bool lg_puzzles_mine(lg_coach *coach, const lg_game *game, uint64_t nodes,
                            lg_puzzles *puzzles, lg_error *error);

/** Initialises `game` with one that the engine plays against itself, with some random moves. */
LG_API bool lg_puzzles_self_play(lg_coach *coach, lg_rules rules, uint64_t seed, lg_game *game,
                                 lg_error *error);

/** Adds the thousand that are built in. */
LG_API bool lg_puzzles_built_in(lg_puzzles *puzzles, lg_error *error);

/** Proves it afresh: just its solutions win, and so does its line. Fails with LG_ERROR_ILLEGAL. */
LG_API bool lg_puzzle_verify(lg_coach *coach, const lg_puzzle *puzzle, uint64_t nodes,
                             lg_error *error);

/** Puzzles are stored as PGN, which any chess program can show. `source` may be NULL. */
LG_API lg_pgn *lg_puzzle_to_pgn(const lg_puzzle *puzzle, const lg_pgn *source, lg_error *error);
LG_API bool lg_puzzle_from_pgn(const lg_pgn *pgn, lg_puzzle *puzzle, lg_error *error);

/**
 * Judges a legal move at any point of a puzzle or drill. It is right if `verdict->least` is LG_WIN,
 * wrong if `verdict->most` is not, and otherwise unknown. After the move, the verdict's line has
 * the most stubborn defence or the refutation.
 */
LG_API bool lg_puzzle_try(lg_coach *coach, const lg_position *position, lg_move move,
                          int64_t time_ms, lg_verdict *verdict, lg_error *error);

#endif
