#define LG_PASSES lg_passes_avx2
#include "endgame/passes.h"
