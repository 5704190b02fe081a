/*
 * The file that a match resumes from. Its first line is {"largesse-match": VERSION, "setup": ...},
 * and each later one is a finished pair. Lines are only ever added.
 */
#pragma once

#include "match/tally.h"

#include <jansson.h>

enum { JOURNAL_VERSION = 1 };

typedef struct journal {
    int descriptor;
    const char *path;
} journal;

typedef void journal_visitor(void *context, const pair_entry *pair);

/* Creates the file, or checks that it has this `setup` and shows each of its pairs to `visit`. */
bool journal_open(journal *self, const char *path, json_t *setup, journal_visitor *visit,
                  void *context, lg_error *error);
bool journal_add(journal *self, const pair_entry *pair, lg_error *error);
void journal_close(journal *self);
