#pragma once

#include <largesse/base.h>

/* The index of `name` among `names` in any case, or -1 with an error that lists them. */
int lg_find_name(const char *what, const char *name, const char *const *names, int count,
                 lg_error *error);
