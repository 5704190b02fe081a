#include "engine/tunables.h"

#ifdef LG_TUNING
#define DEFINE(name, value, least, most) int name = (value);
LG_TUNABLES(DEFINE)
#else
/* C allows no empty file. */
_Static_assert(FORCING_COST > 0, "a forcing line must come to an end");
#endif
