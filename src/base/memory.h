#pragma once

#include <stddef.h>

/* Zeroed, page-aligned memory for a big table: on huge pages where the system has them. */
void *lg_large_alloc(size_t size);
void lg_large_free(void *memory, size_t size);
