#define LG_USE_PEXT
#define LG_CHESS_SEARCH lg_search_chess_root_bmi2
#include "engine/chess_search.inc"
