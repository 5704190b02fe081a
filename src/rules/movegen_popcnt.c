#define LG_MOVEGEN_ARRAY lg_movegen_popcnt
#include "rules/movegen_instances.inc"
