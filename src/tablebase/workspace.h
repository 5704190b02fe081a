/* Memory that is kept from class to class: fresh pages would cost more than the solving. */
#pragma once

#include "base/memory.h"

/* Start it zeroed. */
typedef struct lg_workspace {
    void *memory;
    size_t size;
} lg_workspace;

static inline void lg_workspace_destroy(lg_workspace *workspace)
{
    lg_large_free(workspace->memory, workspace->size);
    *workspace = (lg_workspace){0};
}

/* Returns at least `size` bytes of any contents, or NULL. */
static inline void *lg_workspace_reserve(lg_workspace *workspace, size_t size)
{
    if (workspace->size < size) {
        lg_workspace_destroy(workspace);
        workspace->memory = lg_large_alloc(size);
        workspace->size = workspace->memory ? size : 0;
    }
    return workspace->memory;
}
