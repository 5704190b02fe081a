/* Copying the part of a strategy that a position reaches. */
#pragma once

#include "proof/store.h"
#include "proof/verify.h"

typedef struct lg_extraction {
    const lg_proof *source;
    /* May be NULL. Lets a source that is read piecemeal load a position before it is looked up. */
    bool (*fetch)(void *context, const lg_position *position, lg_error *error);
    void *context;
    uint64_t limit; /* fail with LG_ERROR_LIMIT on passing this many entries; 0 for no limit */
    const lg_cancel *cancel;
} lg_extraction;

/* Adds what `position` reaches, up to the source's gaps and to what `proof` has already. */
bool lg_proof_copy_reached(lg_proof *proof, const lg_position *position,
                           const lg_extraction *extraction, lg_error *error);

/* A new, finished proof of the same claim from `position`, with only what that reaches. */
lg_proof *lg_proof_extract(const lg_proof *proof, const lg_position *position,
                           const lg_verify_options *options, lg_error *error);
