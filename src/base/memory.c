#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *lg_favour_huge_pages(void *memory, size_t size)
{
#if defined(MADV_HUGEPAGE) && !defined(__wasm__)
    enum { HUGE_PAGE = 2 << 20 };
    if (!memory || size < HUGE_PAGE)
        return memory;
    /* All of its pages, since realloc() must copy a block whose mapping has been split. */
    size_t into_page = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - into_page, size + into_page, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return memory;
}

#ifdef __wasm__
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
void *lg_large_alloc(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : lg_favour_huge_pages(memory, size);
}

void lg_large_free(void *memory, size_t size)
{
    if (memory)
        munmap(memory, size);
}
#endif
