#pragma once

#include <stddef.h>
#include <stdint.h>

/* In bytes. What a size_t cannot hold becomes a size that no allocation can meet. */
static inline size_t lg_megabytes(size_t count)
{
    return count <= SIZE_MAX >> 20 ? count << 20 : SIZE_MAX;
}

/* Spreads keys evenly over `count` places, by the top of their product. */
static inline size_t lg_place_of(uint64_t key, size_t count)
{
#if SIZE_MAX > UINT32_MAX
    return (size_t)((unsigned __int128)key * count >> 64);
#else
    return (size_t)(((key >> 32) * count + ((key & UINT32_MAX) * count >> 32)) >> 32);
#endif
}

/* Zeroed, page-aligned memory for a big table: on huge pages where the system has them. */
void *lg_large_alloc(size_t size);
void lg_large_free(void *memory, size_t size);

/* Asks for the same pages for a block from malloc(), if it is large. Returns it, even if NULL. */
void *lg_favour_huge_pages(void *memory, size_t size);
