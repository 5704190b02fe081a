#define LG_PASSES lg_passes_portable
#include "tablebase/passes.inc"
