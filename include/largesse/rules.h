/** @file The vocabulary of the board, and the games that are played on it. */
#ifndef LARGESSE_RULES_H
#define LARGESSE_RULES_H

#include <largesse/base.h>

typedef enum lg_color { LG_WHITE, LG_BLACK } lg_color;

typedef enum lg_piece {
    LG_PAWN,
    LG_KNIGHT,
    LG_BISHOP,
    LG_ROOK,
    LG_QUEEN,
    LG_KING,
    LG_NO_PIECE
} lg_piece;

/** a1 is 0, b1 is 1 and h8 is 63. */
typedef int lg_square;
enum { LG_NO_SQUARE = 64 };

/** A set of squares, one bit each. */
typedef uint64_t lg_bitboard;

typedef enum lg_variant {
    LG_ANTICHESS,
    LG_GIVEAWAY, /**< antichess with castling */
    LG_SUICIDE,  /**< antichess whose default stalemate rule is LG_STALEMATE_FEWER */
    LG_TAKEME,   /**< the victim's owner picks the capturer */
    LG_CODRUS,   /**< losing the king wins */
    LG_CHESS,
} lg_variant;

/** What happens when the side to move has pieces but no move. Chess always has the draw. */
typedef enum lg_stalemate {
    LG_STALEMATE_WIN,   /**< it wins */
    LG_STALEMATE_FEWER, /**< the side with fewer men wins; equal numbers draw */
    LG_STALEMATE_JOINT, /**< it wins if it has fewer men; otherwise a draw */
    LG_STALEMATE_DRAW,
} lg_stalemate;

typedef struct lg_rules {
    uint8_t variant;   /**< an lg_variant */
    uint8_t stalemate; /**< an lg_stalemate */
} lg_rules;

/** What a position is worth to one side. The first three are facts, never estimates. */
typedef enum lg_value { LG_LOSS = -1, LG_DRAW = 0, LG_WIN = 1, LG_UNKNOWN = 2 } lg_value;

/** The variant with its default stalemate rule. */
LG_API lg_rules lg_rules_of(lg_variant variant);

/** Lower-case names, as the command line and JSON spell them. */
LG_API const char *lg_variant_name(lg_variant variant);
LG_API const char *lg_stalemate_name(lg_stalemate stalemate);
LG_API const char *lg_color_name(lg_color color);
LG_API const char *lg_piece_name(lg_piece piece);
LG_API const char *lg_value_name(lg_value value);

/** The inverses. They ignore case, and a refusal lists the names that exist. */
LG_API bool lg_variant_from_name(const char *name, lg_variant *variant, lg_error *error);
LG_API bool lg_stalemate_from_name(const char *name, lg_stalemate *stalemate, lg_error *error);
LG_API bool lg_color_from_name(const char *name, lg_color *color, lg_error *error);

static inline lg_color lg_opponent(lg_color color) { return (lg_color)(color ^ 1); }
static inline int lg_file_of(lg_square square) { return square & 7; }
static inline int lg_rank_of(lg_square square) { return square >> 3; }
static inline lg_square lg_square_at(int file, int rank) { return rank * 8 + file; }

/** The same value as the other side sees it. */
static inline lg_value lg_value_flipped(lg_value value)
{
    return value == LG_UNKNOWN ? value : (lg_value)-value;
}

#endif
