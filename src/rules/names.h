/* Names that the public API does not give. */
#pragma once

#include <largesse/rules.h>

/* The index of `name` among `names` in any case, or -1 with an error that lists them. */
int lg_find_name(const char *what, const char *name, const char *const *names, int count,
                 lg_error *error);

/* "White" or "Black". */
const char *lg_side_title(lg_color color);

/* "e4" */
const char *lg_square_name(lg_square square);
