#define LG_CHESS_SEARCH lg_search_chess_root_portable
#include "engine/chess_search.inc"
