#include "tablebase/estimate.h"

#include "tablebase/retrograde.h"

#include <math.h>
#include <sys/stat.h>

static const double seconds_per_word = 7e-7, file_bytes_per_word = 3;

/* For the views of captures, the pages being packed and the files being read. */
static const double memory_margin = 1.25;

int64_t lg_file_size_of(const lg_tables *tables, lg_class key)
{
    char path[LG_PATH_SIZE];
    struct stat status;
    bool found = tables->folder[0] && stat(lg_registry_path(tables, key, path), &status) == 0;
    return found ? status.st_size : -1;
}

/* The workspace, and one side of each class that a promotion leads to. */
static double memory_for(const lg_layout *layout, int threads)
{
    double bytes = (double)lg_retrograde_memory(layout, threads);
    for (int mover = LG_WHITE; mover <= LG_BLACK; mover++) {
        lg_class successors[LG_MAX_SUCCESSORS];
        for (int i = lg_class_successors(layout->key, mover, true, successors); i-- > 0;) {
            lg_layout next;
            lg_layout_init(&next, lg_class_stored(successors[i]));
            bytes += (double)next.words * sizeof(lg_wdl_bits);
        }
    }
    return bytes * memory_margin;
}

lg_build_estimate lg_build_estimate_of(lg_tables *tables, const lg_class *classes, int count)
{
    lg_build_estimate cost = {0};
    for (int i = 0; i < count; i++) {
        if (lg_registry_entry_of(tables, classes[i])->table ||
            lg_file_size_of(tables, classes[i]) >= 0)
            continue;
        lg_layout layout;
        lg_layout_init(&layout, classes[i]);
        cost.tables++;
        cost.core_seconds += layout.words * seconds_per_word;
        cost.disk_bytes += layout.words * file_bytes_per_word;
        cost.memory_bytes = fmax(cost.memory_bytes, memory_for(&layout, tables->options.threads));
    }
    return cost;
}
