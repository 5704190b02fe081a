#pragma once

#include "tablebase/registry.h"

/* Whether `tables`, which may be NULL, are of that rule and have every class of up to `men` men. */
bool lg_tables_are_built(lg_tables *tables, lg_stalemate stalemate, int men);

/* lg_tables_build() for a list in build order that holds every successor of its classes. */
bool lg_build_classes(lg_tables *tables, const lg_class *classes, int count,
                      const lg_tables_hooks *hooks, lg_error *error);
