/* The book from the inside. */
#pragma once

#include "proof/book_file.h"

#include <largesse/book.h>

struct lg_book {
    lg_book_file *files;
    int file_count;
    lg_proof *trunk; /* as a set: the files' roots, and the positions on the way to them */
};

/* data/book, built in by module.cmake. */
extern const lg_embedded_file lg_built_in_book[];

/* A book of other files, which must outlive it. */
lg_book *lg_book_open_files(const lg_embedded_file *files, lg_error *error);

/* lg_book_proof() but for lg_proof_finish(). A `limit` above 0 bounds its positions. */
lg_proof *lg_book_gather(lg_book *book, const lg_position *position, uint64_t limit,
                         lg_error *error);

/* Whether the book proves something at or after this position of an opening. */
bool lg_book_leads_on(const lg_book *book, const lg_position *position);

/*
 * The size of the proof of a position that the book knows. That of a whole file is stored; any
 * other is counted, and false means that it is above `limit`.
 */
bool lg_book_proof_size(lg_book *book, const lg_position *position, uint64_t limit, uint64_t *size);

/* In a position that the book proves lost, the move with the largest proof, up to `limit`. */
lg_move lg_book_defence(lg_book *book, const lg_position *position, uint64_t limit);
