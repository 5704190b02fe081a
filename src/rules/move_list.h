/* Finding and removing the moves of a list. */
#pragma once

#include <largesse/move.h>

/* Where `move` stands in the list, or -1. */
static inline int lg_move_list_index(const lg_move_list *list, lg_move move)
{
    for (int i = 0; i < list->count; i++)
        if (list->moves[i] == move)
            return i;
    return -1;
}

static inline bool lg_move_list_has(const lg_move_list *list, lg_move move)
{
    return lg_move_list_index(list, move) >= 0;
}

/* The others keep their order. */
static inline void lg_move_list_remove(lg_move_list *list, lg_move move)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (list->moves[i] != move)
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}
