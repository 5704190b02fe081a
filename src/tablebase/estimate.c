#include "tablebase/estimate.h"

#include "tablebase/registry.h"
#include "tablebase/retrograde.h"

#include <math.h>
#include <sys/stat.h>

static const double seconds_per_word = 7e-7, file_bytes_per_word = 3;

/* Each probe that is missed leaves the search a subtree, so few are worth a second of building. */
static const double misses_per_second = 5000;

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

lg_build_estimate lg_family_estimate_of(lg_tables *tables, lg_class key)
{
    lg_class family[LG_MAX_CLASSES];
    return lg_build_estimate_of(tables, family, lg_class_add_family(family, 0, key));
}

lg_class lg_most_wanted_class(lg_tables *tables, bool when_due)
{
    const lg_registry_entry *wanted = NULL;
    for (const lg_registry_entry *entry = tables->entries;
         entry < tables->entries + LG_REGISTRY_SIZE; entry++)
        if (lg_class_men(entry->key) == LG_TABLES_MAX_MEN && !entry->table &&
            entry->misses > (wanted ? wanted->misses : 0))
            wanted = entry;
    bool is_due =
        wanted && (!when_due ||
                   wanted->misses >=
                       misses_per_second * lg_family_estimate_of(tables, wanted->key).core_seconds);
    return is_due ? wanted->key : 0;
}

enum { BYTES_SIZE = 16 };

static const char *bytes_in_words(double bytes, char words[BYTES_SIZE])
{
    if (bytes < 1e9)
        snprintf(words, BYTES_SIZE, "%.0f MB", ceil(bytes / 1e6));
    else
        snprintf(words, BYTES_SIZE, "%.1f GB", bytes / 1e9);
    return words;
}

const char *lg_cost_in_words(lg_build_estimate cost, char words[LG_COST_SIZE])
{
    bool brief = cost.core_seconds < 120;
    char disk[BYTES_SIZE], memory[BYTES_SIZE];
    snprintf(words, LG_COST_SIZE,
             "%d table%s to build: about %.0f %s on one core, %s of disk and %s of memory",
             cost.tables, cost.tables == 1 ? "" : "s", ceil(cost.core_seconds / (brief ? 1 : 60)),
             brief ? "s" : "minutes", bytes_in_words(cost.disk_bytes, disk),
             bytes_in_words(cost.memory_bytes, memory));
    return words;
}
