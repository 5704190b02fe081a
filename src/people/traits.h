/*
 * Lists a network's inputs without a table of their places. A trait is one of a few values, and
 * each that is shown takes the next few inputs; so show the same traits in the same order each
 * time.
 */
#pragma once

#include "rules/bitboard.h"

typedef struct trait {
    int values, value;
} trait;

LG_INLINE trait one_of(int values, int value) { return (trait){values, value}; }
LG_INLINE trait up_to(int most, int value) { return (trait){most + 1, lg_clamp(value, 0, most)}; }
LG_INLINE trait whether(bool holds) { return (trait){2, holds}; }
LG_INLINE trait sign_of(int value) { return (trait){3, 1 + (value > 0) - (value < 0)}; }
LG_INLINE trait kind_of(lg_piece piece) { return (trait){6, (int)piece}; }
LG_INLINE trait kind_or_none(lg_piece piece) { return (trait){7, (int)piece}; }

/* A score of 0 or more, in half octaves: 0, 8, 16, 32, 48, 80 and on to 3056 and above. */
LG_INLINE trait size_of(int score)
{
    int shifted = lg_max(score, 0) + 16, octave = 31 - __builtin_clz((unsigned)shifted);
    return up_to(15, 2 * (octave - 4) + (shifted >> (octave - 1) & 1));
}

/* An input for every combination. */
LG_INLINE trait cross(trait a, trait b)
{
    return (trait){a.values * b.values, a.value * b.values + b.value};
}

LG_INLINE trait cross3(trait a, trait b, trait c) { return cross(cross(a, b), c); }

typedef struct input_list {
    uint16_t *inputs;
    int count, room; /* any inputs beyond the room are dropped */
    int first;       /* of the next trait's inputs */
} input_list;

/* For a trait that can have several values at once. End it with show_if(list, false, ...). */
LG_INLINE void show_also(input_list *list, bool applies, trait shown)
{
    list->inputs[list->count] = (uint16_t)(list->first + shown.value);
    list->count += applies & (list->count < list->room - 1);
}

LG_INLINE void show_if(input_list *list, bool applies, trait shown)
{
    show_also(list, applies, shown);
    list->first += shown.values;
}

LG_INLINE void show(input_list *list, trait shown) { show_if(list, true, shown); }

/* Each member of a set, in the given context. */
LG_INLINE void show_set(input_list *list, trait context, int size, uint64_t members)
{
    LG_EACH_SQUARE (member, members)
        show_also(list, true, cross(context, one_of(size, member)));
    list->first += context.values * size;
}

LG_INLINE void show_bits(input_list *list, int size, uint64_t bits)
{
    show_set(list, one_of(1, 0), size, bits);
}
