#define LG_USE_PEXT
#define LG_MOVEGEN_ARRAY lg_movegen_bmi2
#include "rules/movegen_instances.inc"
