/* A club's players. A player is still just a name, so the games need no roster to be read. */
#pragma once

#include "base/array.h"
#include "session/club/documents.h"

enum { MAX_MEMBERS = 500 };

typedef struct member {
    char name[NAME_SIZE];
    int rating; /* the host's first guess, or 0 */
    bool retired;
    int64_t added; /* Unix seconds */
} member;

/* Kept so that a file from before it can follow it. A merge is a renaming too. */
typedef struct renaming {
    char from[NAME_SIZE], to[NAME_SIZE];
    int64_t at; /* Unix seconds; whatever began later is someone else's */
} renaming;

typedef struct roster {
    LG_ARRAY(member) members;
    LG_ARRAY(renaming) renamings; /* in order */
} roster;

/* After a failure it is empty, as it is where there is no club. */
bool roster_load(roster *self, store *from, refusal *why);
bool roster_read(roster *self, const json_t *document, refusal *why);
bool roster_save(const roster *self, store *into, refusal *why);
void roster_destroy(roster *self);

member *roster_find(const roster *self, const char *name);

/* Finds that name, or adds it. The pointer lasts until the roster next changes. */
member *roster_enrol(roster *self, const char *name, int64_t date, refusal *why);
void roster_remove(roster *self, member *leaver);

/* The names of those who have not retired. */
json_t *roster_names(const roster *self);
