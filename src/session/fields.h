/* Optional members of a request's JSON. One that is absent or null leaves `*value` as it is. */
#pragma once

#include "session/refusal.h"

#include "session/names.h"

#include <jansson.h>

const json_t *field_find(const json_t *object, const char *name);
bool field_text(const json_t *object, const char *name, const char **value, refusal *why);
bool field_flag(const json_t *object, const char *name, bool *value, refusal *why);
bool field_number(const json_t *object, const char *name, int least, int most, int *value,
                  refusal *why);

/* Gives the index of the word in `words`, which ends with NULL. */
bool field_word(const json_t *object, const char *name, const char *const words[], int *value,
                refusal *why);

/* A text that must be there. */
bool field_needed(const json_t *object, const char *name, const char **value, refusal *why);

/* A name that must be there, and hold something to see. */
bool field_name(const json_t *object, const char *name, char value[NAME_SIZE], refusal *why);
