/* The text form of a proof, which docs/proofs.md lays out. */
#pragma once

#include <largesse/proof.h>

lg_proof *lg_proof_from_text(const char *text, size_t size, lg_error *error);
