/*
 * Which searches found a stub, in the order that cutting makes them. That order depends on the
 * proof alone, so these are all that a cut needs to go on after a kill.
 */
#pragma once

#include "base/array.h"
#include "proof/store.h"

typedef struct lg_verdicts {
    const char *path; /* or NULL, to keep none */
    uint64_t subject; /* a checksum of the proof, plus 1 if the stubs lean */
    LG_ARRAY(uint8_t) found;
} lg_verdicts;

/* A file that is absent, damaged or another proof's gives none. The caller frees `found.items`. */
bool lg_verdicts_load(lg_verdicts *self, const char *path, const lg_proof *proof, bool leans,
                      lg_error *error);

bool lg_verdicts_save(const lg_verdicts *self, lg_error *error);
