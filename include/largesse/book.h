/** @file The opening book: proofs of antichess that are built into the library. */
#ifndef LARGESSE_BOOK_H
#define LARGESSE_BOOK_H

#include <largesse/game.h>
#include <largesse/library.h>

/** It keeps the parts that it has read, so one thread at a time may use it. */
typedef struct lg_book lg_book;

/** Takes about a millisecond. A proof is read in small parts, as they are needed. */
LG_API lg_book *lg_book_open(lg_error *error);

/** Also safe on NULL. */
LG_API void lg_book_close(lg_book *book);

/** From now on it knows the library's proofs too. A book takes one library; NULL is none. */
LG_API void lg_book_use_library(lg_book *book, lg_library *library);

/**
 * Some outlines' lines end where a short search wins with the tablebases. The book has the move
 * there only once `tables` has all those of four men. They must outlive it; NULL takes them back.
 */
LG_API void lg_book_use_tables(lg_book *book, struct lg_tables *tables);

/**
 * LG_WIN or LG_LOSS for the side to move if the book proves it, with the position's halfmove
 * clock, and otherwise LG_UNKNOWN. It needs no history: any position inside a proof is found.
 * But the largest proofs are outlines, whose lines end where a short search wins. Asking for the
 * move there runs that search and the verifier, and the book then knows the rest of the line.
 *
 * After a win, `move` (which may be NULL) gets the move to play. Playing it every time wins. It is
 * LG_NO_MOVE where the book hands over to the tablebases, and after any other value.
 */
LG_API lg_value lg_book_probe(lg_book *book, const lg_position *position, lg_move *move);

/** Finishes the outline that the game has gone through, if any, so that its position is found. */
LG_API void lg_book_follow(lg_book *book, const lg_game *game);

/**
 * The verified proof of a position that the book knows, which the caller destroys. For any other
 * it fails with LG_ERROR_UNSUPPORTED. `tables` and `cancel` are as for lg_proof_verify().
 */
LG_API lg_proof *lg_book_proof(lg_book *book, const lg_position *position, struct lg_tables *tables,
                               const lg_cancel *cancel, lg_error *error);

/**
 * The source of a result that others have published for this position, or NULL. `value` gets what
 * they claim for the side to move. It is no proof, and Largesse never plays by it.
 */
LG_API const char *lg_book_published(const lg_position *position, lg_value *value);

#endif
