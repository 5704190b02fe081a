/** @file A game's review: proved values in antichess, and the players' expected score in chess. */
#ifndef LARGESSE_REVIEW_H
#define LARGESSE_REVIEW_H

#include <largesse/coach.h>
#include <largesse/pgn.h>

typedef struct lg_review_request {
    int64_t time_ms; /**< for the whole game */
    int ratings[2];  /**< by lg_color; where one is 0, odds at the start count as fair */
} lg_review_request;

typedef enum lg_mark {
    LG_MARK_PLAIN,
    /* Antichess. Each rests on proofs alone. */
    LG_MARK_LOSING,       /**< proved to lose, in a position that is not proved lost or won */
    LG_MARK_RETURNED_WIN, /**< turns a proved win into a proved loss */
    LG_MARK_MISSED_WIN,   /**< turns a proved win into a proved draw */
    LG_MARK_DOUBTFUL,     /**< passes over a proved win for a move whose value is unknown */
    /* Chess. Each is an opinion, by how much of the expected score the move gave up. */
    LG_MARK_INACCURACY,
    LG_MARK_MISTAKE,
    LG_MARK_BLUNDER,
} lg_mark;

/** A position of the game, and the move that was played in it. */
typedef struct lg_review_step {
    lg_verdict verdict; /**< for the side to move; its line is whole around a marked move */

    /* The engine's opinion, where no value is proved. */
    bool evaluated;
    int centipawns;      /**< for White */
    double expected;     /**< White's score, from 0 to 1; also set, exactly, by a proved value */
    lg_variation advice; /**< before a marked move it starts with another */

    lg_mark mark;
} lg_review_step;

typedef struct lg_review {
    const lg_game *game;   /**< borrowed */
    lg_review_step *steps; /**< one more than the game's plies */
    int losing_ply;        /**< antichess: the move since which the loser has been lost, or -1 */
    int ratings[2];        /**< as given or assumed; 0 where antichess has no use for them */
    bool ratings_assumed;
} lg_review;

/** lg_review_destroy() follows it, whatever it returns. */
LG_API bool lg_review_game(lg_coach *coach, const lg_game *game, const lg_review_request *request,
                           lg_review *review, lg_error *error);
LG_API void lg_review_destroy(lg_review *review);

/**
 * White's expected score at the start. On a ladder of odds it is that of lg_odds_expected(), even
 * where best play is proved to win.
 */
LG_API double lg_review_start_score(const lg_review *review);

/** The proved line where there is one, else the engine's. */
LG_API const lg_variation *lg_review_best(const lg_review_step *step);

/** By the share of players who find a good move: from a half, a quarter, a tenth, or fewer. */
typedef enum lg_difficulty { LG_EASY, LG_MODERATE, LG_HARD, LG_VERY_HARD } lg_difficulty;

/** What a player could have found in place of a marked move. Only the library allocates one. */
typedef struct lg_better_move {
    lg_variation line;  /**< from the good move that such players choose most */
    double probability; /**< that they choose that one */
    double found;       /**< that they choose any good move */
    lg_difficulty difficulty;
    int rating; /**< the player's, within the range of the model of people */
} lg_better_move;

/** For the move of that ply, in a review from lg_review_game(). NULL unless it is marked, in chess.
 */
LG_API const lg_better_move *lg_review_better_move(const lg_review *review, int ply);

/** "easy", "moderate", "hard" or "very-hard". */
LG_API const char *lg_difficulty_name(lg_difficulty difficulty);

/** "losing", "returned-win" and so on; NULL for LG_MARK_PLAIN. */
LG_API const char *lg_mark_name(lg_mark mark);

/** Reads WhiteElo and BlackElo, or the computer's level, into those of `ratings` that are 0. */
LG_API void lg_review_read_ratings(const lg_pgn *pgn, int ratings[2]);

/** `original`, which may be NULL, lends its tags, its result and the comments of its main line. */
LG_API lg_pgn *lg_review_to_pgn(const lg_review *review, const lg_pgn *original, lg_error *error);

#endif
