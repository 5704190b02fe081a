/** @file Start positions: the ladders of odds, and shuffled back ranks. */
#ifndef LARGESSE_STARTS_H
#define LARGESSE_STARTS_H

#include <largesse/position.h>

/**
 * The rungs of the ladders, from the least odds to the greatest. The giver is the stronger player,
 * whom the start disfavours.
 */
typedef enum lg_odds {
    LG_ODDS_NONE,
    LG_ODDS_PAWN,
    LG_ODDS_PAWN_AND_TWO,
    LG_ODDS_KNIGHT,
    LG_ODDS_ROOK,
    LG_ODDS_TWO_KNIGHTS,
    LG_ODDS_ROOK_AND_KNIGHT,
    LG_ODDS_QUEEN,
    LG_ODDS_QUEEN_AND_KNIGHT,
    LG_ODDS_QUEEN_AND_ROOK,
    LG_ODDS_QUEEN_AND_ROOKS,
    LG_ODDS_ALL_PIECES, /**< the giver keeps the king and the pawns */
    LG_ODDS_COUNT,      /**< of the ladder of chess */

    /* In antichess the giver has all sixteen men, and the name says what the receiver has. */
    LG_ODDS_NO_ROOKS = LG_ODDS_COUNT,
    LG_ODDS_NO_ROOKS_OR_KNIGHTS,
    LG_ODDS_KING_AND_PAWNS,
    LG_ODDS_FOUR_PAWNS, /**< on the files c to f */
    LG_ODDS_KING_AND_KNIGHTS,
    LG_ODDS_KING_AND_KNIGHT, /**< the king's own */
    LG_ODDS_LONE_KING
} lg_odds;

enum { LG_MAX_RUNGS = 12 };

/**
 * How many rungs that game's ladder has. Rung 0 is the even game, LG_ODDS_NONE, in every one; the
 * forms of antichess other than LG_ANTICHESS have no more.
 */
LG_API int lg_odds_rungs(lg_variant variant);

/** The odds on that rung, or on the nearest that there is. */
LG_API lg_odds lg_odds_at(lg_variant variant, int rung);
LG_API int lg_odds_rung(lg_odds odds);

/** The game that these odds imply: LG_CHESS, also for none, or LG_ANTICHESS. */
LG_API lg_variant lg_odds_variant(lg_odds odds);

/** "none", "pawn", "pawn-and-two" and so on. */
LG_API const char *lg_odds_name(lg_odds odds);

/** Finds a name on either ladder. */
LG_API bool lg_odds_find(const char *name, lg_odds *odds, lg_error *error);

/** Finds a name on the ladder of chess, so that `odds` is below LG_ODDS_COUNT. */
LG_API bool lg_odds_from_name(const char *name, lg_odds *odds, lg_error *error);

/**
 * The position in which `giver` gives these odds, with White to move. At pawn and two the
 * receiver starts with e4 played as White, or with e5 and d5 played as Black.
 */
LG_API lg_position lg_odds_start(lg_odds odds, lg_color giver);

/** The same under the given rules. It refuses odds that are not on their ladder. */
LG_API bool lg_odds_start_in(lg_position *position, lg_rules rules, lg_odds odds, lg_color giver,
                             lg_error *error);

/** Whether a position is on its game's ladder, and where. White gives the usual start's none. */
LG_API bool lg_odds_identify(const lg_position *position, lg_odds *odds, lg_color *giver);

/** The same for chess alone, and not for an even game. */
LG_API bool lg_odds_of(const lg_position *position, lg_odds *odds, lg_color *giver);

enum { LG_SHUFFLED_STARTS = 960 };

/** The Chess960 start of that number (518 is the usual one), without castling rights. */
LG_API bool lg_shuffled_start(lg_position *position, lg_rules rules, int number, lg_error *error);

#endif
