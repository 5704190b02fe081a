/** @file Moves as people write them: SAN in several languages. */
#ifndef LARGESSE_SAN_H
#define LARGESSE_SAN_H

#include <largesse/game.h>

/** The letters of the pieces. Figurines are read whatever the language. */
typedef enum lg_language {
    LG_ENGLISH,   /**< K Q R B N */
    LG_ITALIAN,   /**< R D T A C */
    LG_NORWEGIAN, /**< K D T L S */
    LG_FIGURINES, /**< written as figurines in UTF-8; read as English */
} lg_language;

/** "en", "it", "no" or "figurine". */
LG_API const char *lg_language_name(lg_language language);
LG_API bool lg_language_from_name(const char *name, lg_language *language, lg_error *error);

enum {
    LG_SAN_SIZE = 16,          /**< one move, with the terminator */
    LG_NUMBERED_SAN_SIZE = 28, /**< what each move of a numbered line needs at most */
};

/** Writes a legal move, or LG_NULL_MOVE as "--", and returns `san`. Only chess has + and #. */
LG_API char *lg_move_to_san(const lg_position *position, lg_move move, lg_language language,
                            char san[LG_SAN_SIZE]);

/**
 * Finds the legal move that a person means by SAN, long algebraic or UCI. It forgives a missing or
 * spare x, +, # or !?, castling with zeros, and a lower-case piece letter where that is clear. A
 * refusal gives the reason alone, in a player's words: "a capture is compulsory: Bxb5".
 */
LG_API bool lg_move_from_text(const lg_position *position, const char *text, lg_language language,
                              lg_move *move, lg_error *error);

/**
 * Plays a list such as "1. e3 b5" or "e2e3 b7b5", in which "--" is a null move. A refusal names
 * the move, "2. a3: a capture is compulsory: Bxb5", and leaves the game as it was.
 */
LG_API bool lg_game_play_text(lg_game *game, const char *moves, lg_language language,
                              lg_error *error);

/**
 * Writes legal moves as "1. e3 b5 2. Bxb5" or "1... b5", and returns `text`. It stops at the last
 * whole move that fits; `count * LG_NUMBERED_SAN_SIZE + 1` bytes hold them all.
 */
LG_API char *lg_line_to_san(const lg_position *start, const lg_move *moves, int count,
                            lg_language language, char *text, size_t size);

#endif
