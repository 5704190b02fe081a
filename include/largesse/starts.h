/** @file Start positions: the ladder of odds, and shuffled back ranks. */
#ifndef LARGESSE_STARTS_H
#define LARGESSE_STARTS_H

#include <largesse/position.h>

/** The rungs of the ladder, from the least odds to the greatest. */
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
    LG_ODDS_COUNT
} lg_odds;

/** "none", "pawn", "pawn-and-two" and so on. */
LG_API const char *lg_odds_name(lg_odds odds);
LG_API bool lg_odds_from_name(const char *name, lg_odds *odds, lg_error *error);

/**
 * The chess position in which `giver` gives these odds, with White to move. At pawn and two the
 * receiver starts with e4 played as White, or with e5 and d5 played as Black.
 */
LG_API lg_position lg_odds_start(lg_odds odds, lg_color giver);

/** Whether a position is one of the odds starts, and which. */
LG_API bool lg_odds_of(const lg_position *position, lg_odds *odds, lg_color *giver);

enum { LG_SHUFFLED_STARTS = 960 };

/** The Chess960 start of that number (518 is the usual one), without castling rights. */
LG_API bool lg_shuffled_start(lg_position *position, lg_rules rules, int number, lg_error *error);

#endif
