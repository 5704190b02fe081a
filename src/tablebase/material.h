/* Material classes, as numbers that a capture or a promotion changes by arithmetic. */
#pragma once

#include "rules/bitboard.h"

#include <largesse/tables.h>

/* White's army in the high half, Black's in the low: its size above three bits for each piece. */
typedef uint64_t lg_class;

enum { LG_CLASS_NAME_SIZE = 8, LG_ARMY_SIZE_SHIFT = 18, LG_PROMOTIONS = 5 };

LG_INLINE lg_class lg_class_man(lg_color color, lg_piece piece)
{
    return (lg_class)(1 << LG_ARMY_SIZE_SHIFT | 1 << 3 * piece) << 32 * !color;
}

LG_INLINE uint32_t lg_class_army(lg_class key, lg_color color)
{
    return (uint32_t)(key >> 32 * !color);
}

LG_INLINE int lg_class_count(lg_class key, lg_color color, lg_piece piece)
{
    return (int)(lg_class_army(key, color) >> 3 * piece & 7);
}

LG_INLINE int lg_class_army_size(lg_class key, lg_color color)
{
    return (int)(lg_class_army(key, color) >> LG_ARMY_SIZE_SHIFT);
}

LG_INLINE int lg_class_men(lg_class key)
{
    return lg_class_army_size(key, LG_WHITE) + lg_class_army_size(key, LG_BLACK);
}

LG_INLINE int lg_class_pawns(lg_class key)
{
    return lg_class_count(key, LG_WHITE, LG_PAWN) + lg_class_count(key, LG_BLACK, LG_PAWN);
}

/* Whether both sides still have men. */
LG_INLINE bool lg_class_is_live(lg_class key)
{
    return lg_class_army(key, LG_WHITE) && lg_class_army(key, LG_BLACK);
}

/* A class and its colour-reversed twin share the tablebase in which White has the greater army. */
LG_INLINE lg_class lg_class_stored(lg_class key)
{
    lg_class reversed = key << 32 | key >> 32;
    return key > reversed ? key : reversed;
}

/* Whether the stored tablebase has the colours reversed. With equal armies it holds White to move.
 */
LG_INLINE bool lg_class_is_reversed(lg_class key, lg_color turn)
{
    uint32_t white = lg_class_army(key, LG_WHITE), black = lg_class_army(key, LG_BLACK);
    return white == black ? turn == LG_BLACK : white < black;
}

/* The position must have at most LG_TABLES_MAX_MEN men. */
LG_INLINE lg_class lg_class_of(const lg_position *position)
{
    lg_class key = 0;
    LG_EACH_SQUARE (square, lg_occupied(position))
        key +=
            lg_class_man(lg_has(position->by_color[LG_BLACK], square), lg_man_on(position, square));
    return key;
}

/* The stored class. It refuses material that no tablebase has. */
bool lg_class_from_material(lg_material material, lg_class *key, lg_error *error);

lg_material lg_class_material(lg_class key);

/* Returns `name`. */
const char *lg_class_name(lg_class key, char name[LG_CLASS_NAME_SIZE]);

/* Room for every class of up to five men. */
enum { LG_MAX_CLASSES = 2646, LG_MAX_SUCCESSORS = 32 };

/* The live classes that a capture by `mover` can lead to, or with `pushes` any move. */
int lg_class_successors(lg_class key, lg_color mover, bool pushes,
                        lg_class successors[LG_MAX_SUCCESSORS]);

/*
 * These return the length of a list in build order: stored classes, each once and after all that it
 * can turn into. The first adds a class to such a list.
 */
int lg_class_add_family(lg_class family[LG_MAX_CLASSES], int count, lg_class key);
int lg_classes_up_to(int men, lg_class classes[LG_MAX_CLASSES]);
