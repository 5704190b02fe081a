#pragma once
#ifdef LG_TUNE
#include <string.h>
__attribute__((weak)) _Thread_local const int *lg_tuned, *lg_tune_sets[3];
__attribute__((weak)) const char *lg_tune_names[200];
__attribute__((weak)) int lg_tune_count, lg_tune_values[200];
static int tune_slot(const char *name, int value) { for (int i = 0; i < lg_tune_count; i++) if (!strcmp(lg_tune_names[i], name)) return i; char b[60] = "T_"; const char *e = getenv(strcat(b, name)); lg_tune_names[lg_tune_count] = name; lg_tune_values[lg_tune_count] = e ? atoi(e) : value; return lg_tune_count++; }
#define T(name, value) ({ static int s = -1; if (LG_UNLIKELY(s < 0)) s = tune_slot(#name, value); (lg_tuned ? lg_tuned : lg_tune_values)[s]; })
#else
#define T(name, value) (value)
#endif
