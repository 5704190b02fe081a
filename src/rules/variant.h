/* What the variants have in common. */
#pragma once

#include "base/compiler.h"

#include <largesse/rules.h>

LG_INLINE bool lg_has_castling(lg_variant variant)
{
    return variant == LG_GIVEAWAY || variant == LG_CODRUS || variant == LG_CHESS;
}

/* These differ only in castling and the stalemate rule, so they share the tables and the book. */
LG_INLINE bool lg_is_plain_antichess(lg_variant variant)
{
    return variant == LG_ANTICHESS || variant == LG_GIVEAWAY || variant == LG_SUICIDE;
}
