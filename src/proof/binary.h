/*
 * The binary form of a proof, which docs/proofs.md lays out. It stores no position but the root:
 * a walk from there reads each decision as a small number. The walk is cut into chunks that can
 * each be read alone, and an optional index tells which chunk to read for a position.
 */
#pragma once

#include "base/array.h"
#include "base/stored.h"
#include "proof/store.h"

extern const lg_format lg_proof_format, lg_outline_format;

typedef LG_ARRAY(uint8_t) lg_bytes;

/* A chunk's tokens. One of LG_TOKEN_MORE adds to the next. A stub is `table` outside an ending. */
enum { LG_TOKEN_SKIP, LG_TOKEN_TABLE, LG_TOKEN_FIRST_MOVE, LG_TOKEN_MORE = 255 };

enum { LG_MAX_CHUNK_TOKENS = 1 << 26 };

/* Only an outline is indexed by family, which takes half the room and a few more reads. */
typedef enum lg_indexing { LG_NO_INDEX, LG_INDEX_POSITIONS, LG_INDEX_FAMILIES } lg_indexing;

/* An entry's place is 0 until it is written, and then one of these. The last is a flag. */
enum { LG_NOT_INDEXED = 1, LG_FIRST_CHUNK, LG_FOR_ITS_FAMILY = 1 << 30 };

/* A proof as it is walked into chunks. The caller frees `places`. */
typedef struct lg_chunks {
    bool (*take)(void *context, const lg_bytes *tokens, lg_error *error); /* each, as it is cut */
    void *context;
    uint32_t count;
    uint32_t *places;     /* by entry: LG_FIRST_CHUNK plus its chunk, if the index has to find it */
    size_t posting_count; /* of those */
    lg_indexing indexing;
} lg_chunks;

bool lg_chunks_encode(lg_chunks *chunks, const lg_proof *proof, lg_error *error);

/* Adds a chunk's entries, each with the clock at which the walk met it. */
bool lg_chunk_decode(lg_proof *proof, lg_move stub, const uint8_t *tokens, size_t count,
                     lg_error *error);

/* A view of a file's bytes, which must outlive it. */
typedef struct lg_proof_file {
    lg_move stub; /* the move of its stubs, or LG_NO_MOVE */
    lg_position root;
    lg_claim claim;
    lg_color prover;
    lg_basis basis;
    uint64_t size;
    int longest_quiet_run;

    uint32_t chunk_count;
    const uint8_t *chunk_ends;
    const uint8_t *chunks;
    size_t chunks_size;

    lg_indexing indexing;
    uint32_t bucket_count;
    uint32_t posting_count;
    const uint8_t *bucket_ends;
    const uint8_t *postings;
} lg_proof_file;

static inline bool lg_is_outline(const lg_proof_file *file) { return file->stub != LG_NO_MOVE; }

bool lg_proof_is_binary(const void *bytes, size_t size);

/* Reads the header alone, in constant time: the checksum is for lg_proof_from_bytes(). */
bool lg_proof_file_open(lg_proof_file *file, const void *bytes, size_t size, lg_error *error);

/* The same in two steps, for a file of `size` bytes of which only the header has come yet. */
bool lg_proof_file_read_header(lg_proof_file *file, const uint8_t *header, size_t size,
                               lg_error *error);
void lg_proof_file_attach(lg_proof_file *file, const uint8_t *bytes);

bool lg_proof_file_read_chunk(const lg_proof_file *file, uint32_t chunk, lg_proof *proof,
                              lg_error *error);

/* Reads an outline too. */
lg_proof *lg_proof_from_binary(const void *bytes, size_t size, lg_error *error);

/* Fills an empty array, which the caller frees even after a failure. */
bool lg_proof_to_binary(const lg_proof *proof, lg_indexing indexing, lg_bytes *bytes,
                        lg_error *error);
