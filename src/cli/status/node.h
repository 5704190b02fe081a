/* Reading a status document and the nodes of its tree. What is absent is empty, or 0. */
#pragma once

#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static inline const char *node_text(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

static inline double node_number(const json_t *node, const char *key)
{
    return json_number_value(json_object_get(node, key));
}

static inline bool node_is(const json_t *node, const char *state)
{
    return strcmp(node_text(node, "state"), state) == 0;
}

static inline bool node_is_current(const json_t *node)
{
    return json_is_true(json_object_get(node, "current"));
}

/* NULL past the last. */
static inline json_t *node_child(const json_t *node, size_t index)
{
    return json_array_get(json_object_get(node, "children"), index);
}

/* A whole number, held to those that JavaScript counts exactly. */
static inline json_int_t node_count(double count)
{
    return (json_int_t)fmin(fmax(count, 0), 0x1p53);
}

static inline json_t *count_to_json(double count) { return json_integer(node_count(count)); }
