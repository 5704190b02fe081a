#include "base/memory.h"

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
