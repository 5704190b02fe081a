/* Where games begin: openings read from a file, or played at random. */
#pragma once

#include "base/random.h"

#include <largesse/engine.h>

enum { MAX_OPENINGS = 5000000 };

typedef struct opening {
    lg_position start;
    int plies;
    lg_move *moves;
} opening;

typedef struct opening_list {
    opening *openings;
    int count, capacity;
    uint64_t digest; /* of them all, in the file's order */
} opening_list;

/*
 * Reads PGN if the name ends so, else FEN or EPD. A bad or finished opening is an error.
 * `encoding` may be NULL.
 */
bool opening_list_read(opening_list *list, const char *path, const char *encoding, lg_rules rules,
                       lg_error *error);
void opening_list_shuffle(opening_list *list, lg_random *random);

/* Also safe on a zeroed list. */
void opening_list_destroy(opening_list *list);

/* Initialises `game`. Past its end, the list begins again. */
bool opening_list_game(const opening_list *list, int index, lg_game *game, lg_error *error);

typedef struct opening_recipe {
    int plies;
    int balance_cp; /* how far from level the judge may find the result; 0 for no judging */
    uint64_t judge_nodes;
} opening_recipe;

/* A small engine with no book, whose verdicts depend on the position alone. */
lg_engine *opening_judge_create(lg_error *error);

/*
 * Adds random moves to `game`, and tries again until the game goes on and is balanced. From any
 * start but the usual one, such as odds, balanced means as good for White as that start was.
 * `judge` may be NULL where the recipe asks for no balance.
 */
bool opening_extend_at_random(lg_game *game, const opening_recipe *recipe, lg_engine *judge,
                              lg_random *random, lg_error *error);
