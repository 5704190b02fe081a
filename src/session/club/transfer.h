/* The club in an export or a backup. Bringing one in removes nothing, and adds nothing twice. */
#pragma once

#include "session/club/roster.h"

/* A line for each document, which readers of PGN skip. The phones are secret, and stay out. */
bool club_export(store *from, lg_buffer *text, refusal *why);

/* Those lines of a text, as documents_read_all() gives them. */
json_t *club_documents_in_text(const char *bytes, size_t size, refusal *why);

/* Start it zeroed. */
typedef struct club_import {
    LG_ARRAY(renaming) unknown; /* those made here that the file has not followed */
    bool changed;
} club_import;

/* After a document that fails, the rest are still taken. */
bool club_import_documents(club_import *self, open_games *into, store *reader, json_t *documents,
                           refusal *why);

/* Makes a name in the file, as of that Unix second, what it has since become here. */
void club_import_name(const club_import *self, char name[NAME_SIZE], int64_t date);

void club_import_destroy(club_import *self);
