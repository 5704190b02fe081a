/* A player is a name, however it was typed. */
#pragma once

#include <stdbool.h>

enum { MAX_NAME_CHARACTERS = 40, NAME_SIZE = 4 * MAX_NAME_CHARACTERS + 1 };

/* Copies UTF-8 without its outer spaces and control characters; false if it had to be cut. */
bool name_copy(char name[NAME_SIZE], const char *text);

/*
 * What all spellings of one name share: case, spacing, invisible characters, the form of an
 * apostrophe and the encoding of an accent make no difference. The caller frees it. NULL if the
 * text is not UTF-8. The store holds these keys, so a change here needs a migration.
 */
char *name_key(const char *text);

bool name_same(const char *a, const char *b);
