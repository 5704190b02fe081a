/* Players with no search, to measure others by. */
#pragma once

#include "protocol/stand_in.h"

#include <largesse/people.h>

/*
 * Someone who knows only the rules, and moves at random. In chess it first sees a mate in one three
 * times in four, and failing that takes the biggest man that it can, again three times in four.
 */
stand_in yardstick_beginner(void);

typedef struct modelled_person {
    lg_people *people;
    int rating;
    bool glances;
    bool plays_likeliest; /* always, instead of drawing a move */
} modelled_person;

/* Draws each move of chess as often as the model predicts it, and any other game's at random. */
stand_in yardstick_person(modelled_person *person);
