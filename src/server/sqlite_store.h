/* The store on the disk. Several may share one file. */
#pragma once

#include "session/store.h"

#define STORE_FILE "games.sqlite"

/* Creates the file or brings it up to date. */
store *sqlite_store_open(const char *path, lg_error *error);
void sqlite_store_close(store *opened);

/* Call it every second. It keeps the file whole without its journal, for whoever copies it. */
void sqlite_store_checkpoint(store *opened);

/* A copy of the file as of one moment, even while it is in use. */
bool sqlite_store_back_up(const char *path, lg_buffer *bytes, refusal *why);
