#include "base/memory.h"

#ifdef __wasm__
#include <stdlib.h>
#include <string.h>

void *lg_large_alloc(size_t size)
{
    void *memory;
    return posix_memalign(&memory, 4096, size) == 0 ? memset(memory, 0, size) : NULL;
}

void lg_large_free(void *memory, size_t size)
{
    (void)size;
    free(memory);
}
#else
#include <sys/mman.h>

void *lg_large_alloc(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

void lg_large_free(void *memory, size_t size)
{
    if (memory)
        munmap(memory, size);
}
#endif
