/* The library from the inside. */
#pragma once

#include "proof/book_file.h"

#include <largesse/library.h>

/* Looks for new files, and returns how many it has. They only ever grow in number. */
size_t lg_library_refresh(lg_library *library);

/* A copy of one, with no chunk loaded. */
lg_book_file lg_library_file(lg_library *library, size_t index);

/* Whether a library can hold the proof. */
bool lg_library_accepts(const lg_proof *proof, lg_error *error);
