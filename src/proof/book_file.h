/* One proof of the book, read a chunk at a time. */
#pragma once

#include "base/embedded.h"
#include "proof/binary.h"
#include "proof/line_name.h"
#include "proof/outline.h"

/* The name of a file whose root is no opening, or one whose moves were not given. */
#define LG_NO_LINE "position"

/* A file is named after the moves that lead to its root: "e2e3-a7a6.lgp". */
typedef struct lg_book_file {
    const lg_embedded_file *source;
    lg_proof_file header;
    lg_move line[LG_LINE_NAME_PLIES];
    int length;       /* 0 for LG_NO_LINE */
    lg_proof *loaded; /* the entries of the chunks that have been read, or NULL */
    bool *chunk_loaded;
} lg_book_file;

/* A source that has a head is loaded when it is first needed. Any other must be there. */
bool lg_book_file_open(lg_book_file *file, const lg_embedded_file *source, lg_error *error);

/* Frees what has been read. The file can still be used. */
void lg_book_file_unload(lg_book_file *file);

/*
 * Reads the chunk that has this position's entry, if there is one. An outline or a deep line is
 * passed over until its source has been loaded, as when play comes to its root.
 */
bool lg_book_file_fetch(void *file, const lg_position *position, lg_error *error);

/* Whether a file with that root can be named after the game. */
bool lg_book_line_leads_to(const lg_game *game, const lg_position *root);

/*
 * Checks all that the book takes on trust: the checksum, the proof, its header and its index.
 * `stubs` may be NULL for a file that is no outline.
 */
bool lg_book_file_verify(lg_book_file *file, const lg_verify_options *options, lg_stub_check *stubs,
                         lg_error *error);

/* The book and libraries hold only proofs on the usual basis. */
bool lg_book_takes_basis(lg_basis basis, lg_error *error);
