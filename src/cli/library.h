/* The user's library of proofs, which all the parts of a command share. */
#pragma once

#include "cli/arguments.h"
#include "proof/book_file.h"

#include <largesse/book.h>

#define LIBRARY_FOLDER "library"

/* In the data folder, opened at the first call, with warnings on stderr. NULL without a folder. */
lg_library *cli_library(const cli_args *args);

/* After the command has ended. */
void cli_close_library(void);

/* The book with that library, opened at the first call. It is for the main thread. */
lg_book *cli_book(const cli_args *args, lg_error *error);

/* Another library, with warnings on stderr, which the caller closes. */
lg_library *cli_library_open(const char *folder, lg_error *error);

/* Adds a verified win unless the book or the library has it already. `is_new` may be NULL. */
bool cli_library_add(const cli_args *args, const lg_proof *proof, const lg_game *line, bool *is_new,
                     lg_error *error);

/* A line of `book --lines` or `library list`. */
void cli_print_book_file(const cli_args *args, const lg_book_file *file);
