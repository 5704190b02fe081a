/* What the user has told a search: moves to work on first, and moves to leave for last. */
#pragma once

#include "solver/search.h"

typedef enum advice_kind { ADVICE_NONE, ADVICE_STEER, ADVICE_ASIDE } advice_kind;

/* In the order of advice_kind, and then NULL. */
extern const char *const advice_names[];

/* Replaces the list's items by those in the checkpoint's annex. */
bool advice_read(const char *checkpoint, lg_rules rules, lg_advice_list *list, lg_error *error);

advice_kind advice_on(const lg_advice_list *list, const lg_position *position, lg_move move);

/* Replaces any advice on that move. A position keeps only its latest move to steer to. */
bool advice_give(const char *checkpoint, const lg_position *position, lg_move move,
                 advice_kind kind, lg_error *error);
