/*
 * Where games are kept: one collection of rows, with five ways to scan it, and beside them a club's
 * documents. A host fills in the operations, and a write returns once it will last. One thread at a
 * time uses a store.
 */
#pragma once

#include "notation/buffer.h"
#include "session/session.h"

/* The game is in the first eight members. The rest follow from it, for scans and lists. */
typedef struct store_row {
    const char *id;
    int64_t number; /* given by the store: it grows with each id that is added */
    int64_t created, ended, version;
    const char *terms, *progress; /* JSON */
    const char *record;           /* NULL unless it was imported */
    int64_t fingerprint;          /* of the record */
    const char *variant, *result;
    const char *odds, *giver;       /* NULL off the ladder */
    const char *names[2], *keys[2]; /* by colour; the keys are name_key()'s */
} store_row;

typedef enum store_index {
    STORE_BY_ID,     /* the row whose id is keys[0] */
    STORE_BY_NUMBER, /* numbers up to `most`, rising unless `backwards` */
    STORE_BY_END,    /* those that ended, latest first; given `keys`, just that pair's */
    STORE_BY_PAIR,   /* `keys` by colour, created from `least` to `most`, by number */
    STORE_BY_RECORD, /* imported rows whose fingerprint is `least` */
} store_index;

typedef struct store_query {
    store_index index;
    const char *keys[2];
    int64_t least, most;
    bool backwards;
} store_query;

/* False ends the scan, and is no failure. A visitor may not keep the row or use that store. */
typedef bool store_visitor(void *context, const store_row *row);

typedef bool document_visitor(void *context, const char *id, const char *body);

typedef enum store_mode { STORE_PUT, STORE_UPDATE } store_mode;

typedef struct store store;
struct store {
    bool (*scan)(store *self, const store_query *query, store_visitor *visit, void *context,
                 refusal *why);

    /*
     * Adds a row, or overwrites the one with its id, which keeps its number. An update overwrites
     * only the version before: any other is refused as "changed", for another program wrote it.
     */
    bool (*write)(store *self, const store_row *row, store_mode mode, refusal *why);
    bool (*remove)(store *self, const char *id, refusal *why);

    /* Make several writes one. end() keeps them only if `keep`, and says whether it did. */
    bool (*begin)(store *self, refusal *why);
    bool (*end)(store *self, bool keep, refusal *why);

    /* NULL in a store that has no backups: all of it as bytes, and such bytes to scan. */
    bool (*back_up)(store *self, lg_buffer *bytes, refusal *why);
    store *(*open_backup)(const void *bytes, size_t size, refusal *why);
    void (*close)(store *backup);

    /* Texts by id: the one named, or with NULL all, in any order. A NULL body removes one. */
    bool (*scan_documents)(store *self, const char *id, document_visitor *visit, void *context,
                           refusal *why);
    bool (*write_document)(store *self, const char *id, const char *body, refusal *why);
};

/* Sessions as rows. Saving sets the game's `ended`, by the host's date. */
bool store_save(store *self, session *game, store_mode mode, const session_host *host,
                refusal *why);

/* False if the row is damaged. */
bool store_read_row(const store_row *row, session *game, refusal *why);

/* The same for just its start, its seats and what was left to the table. It is much quicker. */
bool store_read_terms(const store_row *row, session *game);

/* With a NULL `game` it only checks that the id is there. */
bool store_load(store *self, const char *id, session *game, refusal *why);

/* A scan that sets the query's keys from two names. */
bool store_scan_pair(store *self, store_query query, const char *a, const char *b,
                     store_visitor *visit, void *context, refusal *why);
