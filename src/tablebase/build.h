#pragma once

#include "tablebase/registry.h"

/* lg_tables_build() for a list in build order that holds every successor of its classes. */
bool lg_build_classes(lg_tables *tables, const lg_class *classes, int count,
                      const lg_tables_hooks *hooks, lg_error *error);
