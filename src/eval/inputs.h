#pragma once

#include "eval/antichess_inputs.h"
#include "eval/chess_inputs.h"

LG_INLINE void lg_find_inputs(lg_inputs *inputs, const lg_position *position)
{
    if (position->rules.variant == LG_CHESS)
        find_chess_inputs(inputs, position);
    else
        find_antichess_inputs(inputs, position);
}
