/* The book from the inside. */
#pragma once

#include "proof/book_file.h"

#include <largesse/book.h>

/* The proofs of one game: a variant, or those that come to the same, and a stalemate rule. */
typedef struct lg_book_section {
    LG_ARRAY(lg_book_file) files;
    lg_proof *trunk;     /* as a set: the files' roots, and the positions on the way to them */
    bool has_bare_roots; /* some of the files name no line */
    lg_finisher finisher;
} lg_book_section;

struct lg_book {
    lg_book_section sections[LG_CHESS + 1][LG_STALEMATE_DRAW + 1];
    lg_tables *tables; /* or NULL */
    lg_library *library;
    size_t library_files; /* how many of them are in the sections */
    struct {
        int ply;
        uint64_t key;
    } way_out; /* where the game that was last followed left the book; 0 for nowhere */
};

/* The section for a game, with all that the library has gained. It lasts until the next call. */
lg_book_section *lg_book_section_for(lg_book *book, lg_rules rules);

/* data/book, built in by module.cmake. */
extern const lg_embedded_file lg_built_in_book[];

/* A book of other files, which must outlive it. `solve` may be NULL if none is an outline. */
lg_book *lg_book_open_files(const lg_embedded_file *files, lg_stub_solver *solve, lg_error *error);

/* lg_book_proof() but for lg_proof_finish(). */
lg_proof *lg_book_gather(lg_book *book, const lg_position *position,
                         const lg_verify_options *options, lg_error *error);

/* Whether the book proves something at or after this position. */
bool lg_book_leads_on(lg_book *book, const lg_position *position);

/*
 * The size of the proof of a position that the book knows. That of a whole file is stored; any
 * other is counted, and false means that it is above `limit` or would take several stubs to finish.
 * `size` then tells only which of two is the larger.
 */
bool lg_book_proof_size(lg_book *book, const lg_position *position, uint64_t limit, uint64_t *size);

/* Whether an outline starts here, so that the whole proof is slow to get, whatever its size. */
bool lg_book_starts_outline(lg_book *book, const lg_position *position);

/* In a position that the book proves lost, the move with the largest proof, up to `limit`. */
lg_move lg_book_defence(lg_book *book, const lg_position *position, uint64_t limit);
