#pragma once

#include <jansson.h>

/* What is left of a document's search, as {positions, nodes, seconds}; NULL if it cannot be said.
 */
json_t *estimate_of(const json_t *status);
