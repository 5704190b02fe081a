/** @file Checked positions, their legal moves, and how a game ends. */
#ifndef LARGESSE_POSITION_H
#define LARGESSE_POSITION_H

#include <largesse/move.h>

enum {
    LG_WHITE_SHORT = 1,
    LG_WHITE_LONG = 2,
    LG_BLACK_SHORT = 4,
    LG_BLACK_LONG = 8,
};

/** Men on a board, not yet checked against any rules. */
typedef struct lg_setup {
    lg_bitboard men[2][6]; /**< by lg_color, then lg_piece */
    lg_color turn;
    unsigned castling;
    /**
     * Orthodox chess only: castle as in Chess960. Each right then belongs to the rook among
     * `castling_rooks` on that side of the king, or else to the outermost one.
     */
    bool chess960;
    lg_bitboard castling_rooks;
    lg_square en_passant; /**< the square passed over, or LG_NO_SQUARE */
    unsigned halfmove_clock;
    unsigned fullmove_number;
} lg_setup;

/** A position that has been checked. Read and copy it freely; change it only by lg_play(). */
typedef struct lg_position {
    lg_bitboard by_piece[6];
    lg_bitboard by_color[2];
    uint64_t key; /**< a hash of the men, the turn, castling and en passant; not of the rules */
    uint16_t halfmove_clock;
    uint16_t fullmove_number;
    uint8_t turn;       /**< an lg_color */
    uint8_t castling;   /**< LG_WHITE_SHORT and its kin */
    uint8_t en_passant; /**< LG_NO_SQUARE unless the capture is legal */
    lg_rules rules;
    bool chess960;             /**< castling began from unusual squares */
    uint8_t castling_rooks[4]; /**< with `chess960`, the square of each right's rook */
} lg_position;

/** Why a set-up is no position. New faults are only ever added at the end. */
typedef enum lg_setup_fault {
    LG_SETUP_OK,
    LG_SETUP_EMPTY,
    LG_SETUP_OVERLAP,        /**< two men on one square */
    LG_SETUP_TOO_MANY_MEN,   /**< over 16 on a side; never in chess */
    LG_SETUP_TOO_MANY_PAWNS, /**< over 8 on a side; never in chess */
    LG_SETUP_PAWN_ON_BACK_RANK,
    LG_SETUP_MISSING_KING,
    LG_SETUP_TOO_MANY_KINGS,
    LG_SETUP_OPPOSITE_CHECK, /**< the side that has just moved is in check */
} lg_setup_fault;

/**
 * The one door from unchecked to checked. Castling rights and an en passant square that the
 * variant or the men cannot support are dropped. `error` says a fault in words.
 */
LG_API lg_setup_fault lg_position_from_setup(lg_position *position, lg_rules rules,
                                             const lg_setup *setup, lg_error *error);

/** The way back, for editing a position. */
LG_API lg_setup lg_position_setup(const lg_position *position);

/** The usual start position. */
LG_API lg_position lg_position_start(lg_rules rules);

/** LG_NO_PIECE on an empty square. */
LG_API lg_piece lg_piece_at(const lg_position *position, lg_square square);

/** Whether the men, the turn, castling and en passant agree: what repetition compares. */
LG_API bool lg_position_same(const lg_position *a, const lg_position *b);

/** Every legal move: none once a side has won, but still all of them in a drawn position. */
LG_API void lg_legal_moves(const lg_position *position, lg_move_list *list);

LG_API bool lg_is_legal(const lg_position *position, lg_move move);

/** Plays a legal move, or LG_NULL_MOVE when not in check. It does not test either. */
LG_API void lg_play(lg_position *position, lg_move move);

/** The square of the man that a legal move captures, or LG_NO_SQUARE. */
LG_API lg_square lg_move_victim(const lg_position *position, lg_move move);

/**
 * The legal moves that capture the man on `victim`. In Take Me the mover names the victim, its
 * owner picks the origin among these moves, and the mover then picks any promotion.
 */
LG_API void lg_captures_of(const lg_position *position, lg_square victim, lg_move_list *list);

/** Always false outside orthodox chess. */
LG_API bool lg_in_check(const lg_position *position);

typedef enum lg_result { LG_ONGOING, LG_WHITE_WINS, LG_BLACK_WINS, LG_DRAWN } lg_result;

typedef enum lg_reason {
    LG_REASON_NONE,
    LG_REASON_NO_PIECES,
    LG_REASON_KING_CAPTURED,
    LG_REASON_CHECKMATE,
    LG_REASON_STALEMATE,
    LG_REASON_DEAD,
    LG_REASON_FIFTY_MOVES,
    LG_REASON_REPETITION,
} lg_reason;

typedef struct lg_outcome {
    lg_result result;
    lg_reason reason;
} lg_outcome;

/** Every ending that one position shows. Repetition needs lg_game_outcome(). */
LG_API lg_outcome lg_position_outcome(const lg_position *position);

/** False when the material shows that `color` could never win, so that a fallen flag draws. */
LG_API bool lg_could_win(const lg_position *position, lg_color color);

/** "1-0", "0-1", "1/2-1/2" or "*". */
LG_API const char *lg_result_name(lg_result result);

/** "no-pieces", "fifty-moves" and so on; NULL for LG_REASON_NONE. */
LG_API const char *lg_reason_name(lg_reason reason);

static inline lg_result lg_win_for(lg_color color)
{
    return color == LG_WHITE ? LG_WHITE_WINS : LG_BLACK_WINS;
}

/** Counts the lines of exactly `depth` plies, ignoring draws. */
LG_API uint64_t lg_perft(const lg_position *position, int depth);

#endif
