/** @file A user's library of proofs: a folder of verified wins that extends the book. */
#ifndef LARGESSE_LIBRARY_H
#define LARGESSE_LIBRARY_H

#include <largesse/proof.h>

/**
 * Any number of threads and processes may share one. It is lent to books, solvers, engines and
 * coaches, and must outlive them. They see what is added to its folders as they run.
 */
typedef struct lg_library lg_library;

/**
 * The folder is made when the first proof is added. A file that is damaged, or that
 * lg_library_add() did not write, is passed over and told once to `warn`, which may be NULL.
 */
LG_API lg_library *lg_library_open(const char *folder,
                                   void (*warn)(void *context, const char *message), void *context,
                                   lg_error *error);

/** Also safe on NULL. */
LG_API void lg_library_close(lg_library *library);

/** Reads the folder of another library as well, and never writes to it. */
LG_API bool lg_library_include(lg_library *library, const char *folder, lg_error *error);

/**
 * Stores a verified win of any form of antichess but Take Me. `line` may be NULL. If it leads from
 * the usual start to the proof's root, the book also combines the proof upward along it.
 */
LG_API bool lg_library_add(lg_library *library, const lg_proof *proof, const lg_game *line,
                           lg_error *error);

#endif
