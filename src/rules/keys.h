/* The random numbers that lg_position.key is made of. */
#pragma once

#include <stdint.h>

#pragma GCC visibility push(hidden)
extern const uint64_t lg_man_keys[2][6][64];
extern const uint64_t lg_castling_keys[16];   /* 0 for no rights */
extern const uint64_t lg_en_passant_keys[65]; /* 0 for LG_NO_SQUARE */
#pragma GCC visibility pop

#define LG_BLACK_TO_MOVE_KEY UINT64_C(0x9E3779B97F4A7C15)
