/* The verifier, with the options that the program and the book need. */
#pragma once

#include <largesse/proof.h>
#include <largesse/tables.h>

typedef struct lg_verify_options {
    lg_tables *tables;
    lg_tables_hooks hooks; /* for building tablebases; its `cancel` serves the whole check */
    bool endings_checked;  /* the proof is part of one whose `table` entries were verified */
    /* Answers for the stubs of an outline. Without it a stub is a fault. */
    bool (*check_stub)(void *context, const lg_position *stub, lg_error *error);
    void *context;
} lg_verify_options;

static inline lg_verify_options lg_verify_options_of(lg_tables *tables, const lg_cancel *cancel)
{
    return (lg_verify_options){.tables = tables, .hooks.cancel = cancel ? *cancel : (lg_cancel){0}};
}

bool lg_proof_verify_with(lg_proof *proof, const lg_verify_options *options, lg_error *error);
bool lg_proof_finish_with(lg_proof *proof, const lg_verify_options *options, lg_error *error);
