#pragma once

#include <jansson.h>
#include <stdbool.h>

/*
 * What is left of a document's search, as {positions, nodes, seconds, rising}; NULL if that cannot
 * be said. `attacks` is whether the attacker moves at its root.
 */
json_t *estimate_of(const json_t *status, bool attacks);
