/* What building will take, to tell the user beforehand. */
#pragma once

#include "tablebase/registry.h"

typedef struct lg_build_estimate {
    int tables;
    double core_seconds, disk_bytes, memory_bytes;
} lg_build_estimate;

/* For those of `classes` that have no file yet, by the averages in docs/tablebases.md. */
lg_build_estimate lg_build_estimate_of(lg_tables *tables, const lg_class *classes, int count);

/* The size of a class's file, or -1 if it has none. The file is not checked. */
int64_t lg_file_size_of(const lg_tables *tables, lg_class key);
