#define LG_MOVEGEN_ARRAY lg_movegen_portable
#include "rules/movegen_instances.inc"
