/*
 * An outline is a proof of a win that keeps only its hard decisions. A line of it ends in a stub
 * where the solver finds the rest in a moment, and the verifier checks whatever the solver finds.
 */
#pragma once

#include "proof/finisher.h"

/* The searches from stubs are gathered, so many at a time, for the threads to share. */
enum { LG_STUB_BATCH = 1024 };

typedef struct lg_cut_options {
    lg_stub_solver *solve;
    int threads;            /* the outline is the same with any number */
    const char *checkpoint; /* or NULL. It is kept up to date, and the caller removes it. */
    bool leans; /* the stubs' searches have the tablebases, which leaves a far smaller outline */
} lg_cut_options;

/* The outline of a verified win of antichess, with the same size. Each stub has been finished. */
lg_proof *lg_outline_cut(lg_proof *whole, const lg_cut_options *cutting,
                         const lg_verify_options *options, lg_error *error);

/* Which stubs to finish in verifying an outline, and how many there were. */
typedef struct lg_stub_check {
    lg_stub_solver *solve;
    int threads;
    uint32_t one_in; /* 0 or 1 for all */
    uint64_t seed;
    uint64_t stubs, finished;
} lg_stub_check;

/* Verifies all that the outline stores, and keeps no stub's win, so in little memory. */
bool lg_outline_verify(lg_proof *outline, const lg_verify_options *options, lg_stub_check *check,
                       lg_error *error);

/* Puts whole wins in place of a proof's stubs. With more than `most_stubs`, LG_ERROR_LIMIT. */
bool lg_outline_expand(lg_proof *outline, lg_finisher *finisher, size_t most_stubs,
                       const lg_verify_options *options, lg_error *error);
