#include "tablebase/parallel.h"

#include "base/compiler.h"
#include "base/threads.h"

#include <stdatomic.h>

typedef struct pile {
    _Atomic uint32_t next;
    uint32_t count, grain;
    void (*work)(void *context, uint32_t begin, uint32_t end);
    void *context;
} pile;

static void take_ranges(void *context, int index)
{
    (void)index;
    pile *ranges = context;
    for (uint32_t begin; (begin = atomic_fetch_add(&ranges->next, ranges->grain)) < ranges->count;)
        ranges->work(ranges->context, begin,
                     ranges->count - begin < ranges->grain ? ranges->count : begin + ranges->grain);
}

void lg_parallel_for(int threads, uint32_t count, uint32_t grain,
                     void (*work)(void *context, uint32_t begin, uint32_t end), void *context)
{
    pile ranges = {0, count, grain, work, context};
    lg_run_parallel(lg_min(threads, (int)((count + grain - 1) / grain)), take_ranges, &ranges);
}
