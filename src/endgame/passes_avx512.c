#define LG_PASSES lg_passes_avx512
#include "endgame/passes.h"
