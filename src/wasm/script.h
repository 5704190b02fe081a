/* Calls out to the worker's JavaScript, which is in web/host/worker. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Takes the argument over, and returns the service's answer. NULL if memory ran out. */
json_t *script_call(const char *service, json_t *argument);

/* The same, for whether the answer is true. */
bool script_agrees(const char *service, json_t *argument);

/* The bytes that the current call of a host_ function gives back. They are copied. */
void script_output(const void *bytes, size_t size);
