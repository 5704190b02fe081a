/* A proof file's index, which tells which chunk to read for a position. */
#pragma once

#include "proof/binary.h"

enum { LG_POSTING_SIZE = 2, LG_MAX_INDEXED_CHUNKS = 1 << 16 };

/* The chunks that may hold a position. One where the prover has one legal move is not indexed. */
typedef struct lg_index_cursor {
    const lg_proof_file *file;
    uint64_t hashes[2]; /* to look under, from the last to the first */
    int hash_count;
    uint32_t postings_met; /* under the last */
} lg_index_cursor;

lg_index_cursor lg_index_find(const lg_proof_file *file, const lg_position *position);
bool lg_index_next(lg_index_cursor *cursor, uint32_t *chunk);

/* Gives each family that lies in few chunks one posting for each, in place of its positions'. */
bool lg_index_join_families(lg_chunks *chunks, const lg_proof *proof, lg_error *error);

uint32_t lg_index_bucket_count(const lg_chunks *chunks);

/* Writes the buckets' ends, and the postings after them. */
bool lg_index_write(uint8_t *ends, const lg_proof *proof, const lg_chunks *chunks, lg_error *error);
