#define LG_PASSES lg_passes_avx512
#include "tablebase/passes.inc"
