/**
 * @file What odds are worth: the one model behind advice, ranks, reviews and the engine's contempt.
 *
 * The figures were measured between the levels, which in chess play like people. Ratings are on the
 * scale of lg_level_rating(), and are taken to lie from 0 to LG_MAX_RATING. Whatever takes an
 * lg_odds takes those of chess and of antichess alike.
 */
#ifndef LARGESSE_ODDS_H
#define LARGESSE_ODDS_H

#include <largesse/starts.h>

enum { LG_MAX_RATING = 4000 };

/** Who gives by custom: Black gives the pawn, so that it is "pawn and move", and White a piece. */
LG_API lg_color lg_odds_usual_giver(lg_odds odds);

/** The rating points by which a giver must lead this receiver for an even game: 10000 at most. */
LG_API double lg_odds_worth(lg_odds odds, lg_color giver, int receiver_rating);

/** The receiver's expected score, from 0 to 1. Without odds, the colours are left out of it. */
LG_API double lg_odds_expected(lg_odds odds, lg_color giver, int giver_rating, int receiver_rating);

/** A rung's size in rating points, colours aside. Unlike rungs, these add up from pair to pair. */
LG_API double lg_odds_points(lg_odds odds);

/** The rung of that game whose lg_odds_points() are nearest. */
LG_API lg_odds lg_odds_nearest(lg_variant variant, double points);

/** A game that two players have played, with or without odds. */
typedef struct lg_odds_game {
    lg_odds odds;
    lg_color giver;
    int giving_player;  /**< 0 or 1; without odds, either */
    double giver_score; /**< 0, 0.5 or 1 */
} lg_odds_game;

/**
 * Moves two players' ratings apart or together until they best explain their own games. A few games
 * move them a little, and many outweigh them. Every game counts the same, so pass only recent ones.
 */
LG_API void lg_odds_refine(int ratings[2], const lg_odds_game *games, int count);

typedef struct lg_fair_odds {
    lg_odds odds;      /**< LG_ODDS_NONE when an even game is the fairest */
    lg_color giver;    /**< the stronger player's colour; Black in an even game */
    int giving_player; /**< the stronger, 0 or 1 */
    double expected;   /**< the weaker player's score */
} lg_fair_odds;

/** The rung nearest to 50%. `giver` is the stronger player's colour, or NULL for the usual one. */
LG_API lg_fair_odds lg_odds_fair_in(lg_variant variant, const int ratings[2],
                                    const lg_color *giver);

/** The same, in chess. */
LG_API lg_fair_odds lg_odds_fair(const int ratings[2], const lg_color *giver);

/* The rest is for chess alone. A start that is not on the ladder counts by its material. */

/** The rating against which this start is fair: `giver_rating` if `giver` is not behind. */
LG_API int lg_odds_fair_receiver(const lg_position *start, lg_color giver, int giver_rating);

/** The giver's expected score when the engine has them that far behind, or if negative, ahead. */
LG_API double lg_odds_expected_behind(int centipawns, lg_color giver, int giver_rating,
                                      int receiver_rating);

/** What the positions of one game are judged by. Centipawns are from White's side. */
typedef struct lg_odds_outlook {
    const lg_position *start;
    int start_centipawns; /**< by the same search as the later positions */
    int ratings[2];       /**< by colour */
} lg_odds_outlook;

/**
 * White's expected score in a position of that game. At a start that is on the ladder it agrees
 * with lg_odds_expected(), whatever the engine makes of that start.
 */
LG_API double lg_odds_expected_at(const lg_odds_outlook *outlook, const lg_position *position,
                                  int centipawns);

#endif
