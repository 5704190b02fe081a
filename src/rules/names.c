#include "rules/names.h"

#include "base/compiler.h"
#include "base/error.h"

#include <largesse/position.h>

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *const variants[] = {"antichess", "giveaway", "suicide",
                                       "takeme",    "codrus",   "chess"};
static const char *const stalemates[] = {"win", "fewer", "joint", "draw"};
static const char *const colors[] = {"white", "black"};
static const char *const pieces[] = {"pawn", "knight", "bishop", "rook", "queen", "king", "none"};
static const char *const values[] = {"loss", "draw", "win", "unknown"};
static const char *const results[] = {"*", "1-0", "0-1", "1/2-1/2"};
static const char *const reasons[] = {NULL,        "no-pieces", "king-captured", "checkmate",
                                      "stalemate", "dead",      "fifty-moves",   "repetition"};

const char *lg_variant_name(lg_variant variant) { return variants[variant]; }
const char *lg_stalemate_name(lg_stalemate stalemate) { return stalemates[stalemate]; }
const char *lg_color_name(lg_color color) { return colors[color]; }
const char *lg_piece_name(lg_piece piece) { return pieces[piece]; }
const char *lg_value_name(lg_value value) { return values[value - LG_LOSS]; }
const char *lg_result_name(lg_result result) { return results[result]; }
const char *lg_reason_name(lg_reason reason) { return reasons[reason]; }

const char *lg_side_title(lg_color color) { return color == LG_WHITE ? "White" : "Black"; }

const char *lg_square_name(lg_square square)
{
#define RANK(n) "a" #n, "b" #n, "c" #n, "d" #n, "e" #n, "f" #n, "g" #n, "h" #n
    static const char squares[][3] = {RANK(1), RANK(2), RANK(3), RANK(4),
                                      RANK(5), RANK(6), RANK(7), RANK(8)};
#undef RANK
    return squares[square];
}

int lg_find_name(const char *what, const char *name, const char *const *names, int count,
                 lg_error *error)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(name, names[i]) == 0)
            return i;
    char choices[384] = "";
    for (int i = 0; i < count; i++) {
        size_t used = strlen(choices);
        const char *joint = i == 0 ? "" : i == count - 1 ? " or " : ", ";
        snprintf(choices + used, sizeof choices - used, "%s%s", joint, names[i]);
    }
    lg_fail(error, LG_ERROR_SYNTAX, "unknown %s (choose %s): \"%s\"", what, choices, name);
    return -1;
}

bool lg_variant_from_name(const char *name, lg_variant *variant, lg_error *error)
{
    int index = lg_find_name("variant", name, variants, LG_COUNT_OF(variants), error);
    if (index >= 0)
        *variant = (lg_variant)index;
    return index >= 0;
}

bool lg_stalemate_from_name(const char *name, lg_stalemate *stalemate, lg_error *error)
{
    int index = lg_find_name("stalemate rule", name, stalemates, LG_COUNT_OF(stalemates), error);
    if (index >= 0)
        *stalemate = (lg_stalemate)index;
    return index >= 0;
}

bool lg_color_from_name(const char *name, lg_color *color, lg_error *error)
{
    int index = lg_find_name("colour", name, colors, LG_COUNT_OF(colors), error);
    if (index >= 0)
        *color = (lg_color)index;
    return index >= 0;
}
