/* Restores what files leave out, so that the generator has every value of a class's successors. */
#pragma once

#include "tablebase/registry.h"
#include "tablebase/wdl_bits.h"
#include "tablebase/workspace.h"

/* One builder's restored classes. Start it zeroed but for `tables` and `threads`. */
typedef struct lg_restorer {
    lg_tables *tables;
    int threads;
    /* Small classes are kept, being needed again and again. Large ones last for one class. */
    struct lg_restored *small, *large;
    lg_workspace planes;
} lg_restorer;

/* The tablebases must be in the registry. The values last until the next call. */
bool lg_restore_successors(lg_restorer *restorer, lg_class key, lg_successors *successors,
                           lg_error *error);

void lg_restorer_destroy(lg_restorer *restorer);
