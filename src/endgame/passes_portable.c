#define LG_PASSES lg_passes_portable
#include "endgame/passes.h"
