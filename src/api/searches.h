/* The solver's searches that a host can show. They run in other processes, and are named by path.
 */
#pragma once

#include <largesse/base.h>

#include <jansson.h>

typedef struct searches searches;
struct searches {
    json_t *(*paths)(const searches *self); /* a list of all that may be asked about */
    json_t *(*summary)(const char *path);
    json_t *(*status)(const char *path, lg_error *error);
    bool (*advise)(const char *path, const char *line, const char *advice, lg_error *error);
};
