#define LG_PASSES lg_passes_avx2
#include "tablebase/passes.inc"
