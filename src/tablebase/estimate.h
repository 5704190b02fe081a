/* What building will take, to tell the user beforehand. */
#pragma once

#include "tablebase/material.h"

typedef struct lg_build_estimate {
    int tables;
    double core_seconds, disk_bytes, memory_bytes;
} lg_build_estimate;

/* For those of `classes` that have no file yet, by the averages in docs/tablebases.md. */
lg_build_estimate lg_build_estimate_of(lg_tables *tables, const lg_class *classes, int count);

/* For a class and all that it can turn into. */
lg_build_estimate lg_family_estimate_of(lg_tables *tables, lg_class key);

/*
 * Of the five-man classes that probes have missed, the one missed most, or 0.
 * With `when_due`, only one that has been missed so often that searching on would cost as much.
 */
lg_class lg_most_wanted_class(lg_tables *tables, bool when_due);

enum { LG_COST_SIZE = 128 };

/* "9 tables to build: about 4 s on one core, 11 MB of disk and 600 MB of memory" */
const char *lg_cost_in_words(lg_build_estimate cost, char words[LG_COST_SIZE]);

/* The size of a class's file, or -1 if it has none. The file is not checked. */
int64_t lg_file_size_of(const lg_tables *tables, lg_class key);
