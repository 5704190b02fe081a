#include "solver/guide.h"

#include "base/cpu.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>

extern const lg_embedded_file lg_guide_files[];

void lg_guess_by_mobility(const lg_guide *guide, const lg_position *position, int move_count,
                          lg_cost cost[2])
{
    (void)guide;
    cost[position->turn] = lg_cost_of(1);
    cost[!position->turn] = lg_cost_of((float)move_count);
}

lg_guess *lg_fastest_guess(void)
{
#ifdef __x86_64__
    if (lg_cpu_has(LG_CPU_AVX512))
        return lg_guess_with_avx512;
    if (lg_cpu_has(LG_CPU_AVX2))
        return lg_guess_with_avx2;
#endif
    return lg_guess_portably;
}

const lg_guide *lg_built_in_guide(void) { return (const lg_guide *)lg_guide_files[0].begin; }

lg_guide *lg_guide_load(const char *path, lg_error *error)
{
    size_t size;
    void *bytes = lg_file_read(path, 2 * sizeof(lg_guide), &size, error);
    if (!bytes)
        return NULL;
    lg_guide *guide = aligned_alloc(_Alignof(lg_guide), sizeof *guide);
    if (guide && size == sizeof *guide)
        memcpy(guide, bytes, size);
    free(bytes);
    if (!guide)
        lg_fail_memory(error);
    else if (size != sizeof *guide ||
             memcmp(guide->magic, LG_GUIDE_MAGIC, sizeof guide->magic) != 0 ||
             guide->version != LG_GUIDE_VERSION)
        lg_error_set(error, LG_ERROR_DAMAGED, "%s: not a whole guide of version %d", path,
                     LG_GUIDE_VERSION);
    else
        return guide;
    free(guide);
    return NULL;
}
