/* What the stages of checking a study share. */
#pragma once

#include "coach/coach.h"
#include "coach/study.h"

enum { LG_QUICK_STUDY_NODES = 100000 };

typedef struct lg_checker {
    lg_coach *coach;
    const lg_study_order *order;
    lg_study_report *report;
    lg_study *study;
    int64_t deadline_ms; /* of the stage in hand */
} lg_checker;

/* For a question about the aim, where the solving side is to move after so many plies. */
lg_effort lg_checker_effort(const lg_checker *c, int ply);

/* The moves that reach the aim, but for one, which may be LG_NO_MOVE. */
lg_study_choice lg_choice_among(const lg_move_verdicts *moves, lg_value aim, lg_move except);

/* study_line.c: plays the main line out, with its duals, defences and zugzwangs. */
bool lg_follow_main_line(const lg_checker *c, lg_error *error);
bool lg_find_set_play(const lg_checker *c, lg_error *error);

/* time_wasting.c: moves those that only waste time from `others` to `wasters`. */
bool lg_find_time_wasters(const lg_checker *c, lg_move played, lg_move_list *others,
                          lg_move_list *wasters, lg_error *error);
