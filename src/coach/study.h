/* A study checked in full. The public lg_study, which cannot grow, is the heart of it. */
#pragma once

#include "base/array.h"
#include "notation/buffer.h"
#include "tablebase/material.h"

#include <largesse/study.h>

/* So many fit in the plies that the solver can count down. */
enum { LG_MAX_STIPULATED_MOVES = 120, LG_AIM_SIZE = 24 };

typedef struct lg_stipulation {
    lg_value aim;
    int moves; /* "win in N": the game is over by the answer to the Nth move; or 0 */
    bool fifty_moves_off;
} lg_stipulation;

/* "win", "draw" or "win in 5". It leaves the rule as it is. */
bool lg_stipulation_read_aim(lg_stipulation *stipulation, const char *text, lg_error *error);
const char *lg_stipulation_aim(const lg_stipulation *stipulation, char text[LG_AIM_SIZE]);

/* By a record's Aim and FiftyMoves tags, or else its result. */
bool lg_stipulation_of(const lg_pgn *pgn, lg_stipulation *stipulation, lg_error *error);

typedef struct lg_study_order {
    lg_study_request request; /* its aim is ignored */
    lg_stipulation stipulation;
    /* Asked, with the request's context, before a five-man class is built. NULL builds none. */
    bool (*may_build)(void *context, lg_tables *tables, lg_class key);
} lg_study_order;

/* Winning moves after which the defender can force the winner back into the main line. */
typedef struct lg_time_wasters {
    int ply;
    lg_move_list moves;
} lg_time_wasters;

typedef struct lg_study_report {
    lg_study study;
    lg_stipulation stipulation;
    /* In the order of the study's first moves: what each is worth with no limit of moves, under
     * the study's fifty-move rule and under the other. */
    lg_value values[LG_MAX_MOVES], other_values[LG_MAX_MOVES];
    lg_study_verdict other_rule;
    LG_ARRAY(lg_time_wasters) time_wasters;
    LG_ARRAY(int) zugzwangs; /* plies of the main line at which a pass would save the defender */
    /* What would follow if the defender were to move first. Its lines start after a null move. */
    LG_ARRAY(lg_study_defence) set_play;
    lg_class wanted; /* a five-man class that was not built, and might settle what is open; or 0 */
} lg_study_report;

/* lg_study_report_destroy() follows it, whatever it returns. */
bool lg_study_report_on(lg_coach *coach, const lg_study_order *order, lg_study_report *report,
                        lg_error *error);
void lg_study_report_destroy(lg_study_report *report);

/* NULL if there are none at that ply. */
const lg_move_list *lg_time_wasters_at(const lg_study_report *report, int ply);

/* It would be sound if the first moves that only waste time did not count as keys. */
bool lg_study_sound_but_for_time(const lg_study_report *report);

/* The keys, but for those that only waste time. */
lg_study_choice lg_real_keys(const lg_study_report *report);

/* "Sound", "Sound but for wasted time", "Unsound" or "Not settled". */
const char *lg_study_in_a_word(const lg_study_report *report);

/* Whether the other fifty-move rule is proved to give another value or other keys. */
bool lg_study_depends_on_fifty_moves(const lg_study_report *report);

/* Whether it is so proved to give this first move another value. */
bool lg_first_move_depends_on_fifty_moves(const lg_study_report *report, int index);

/* The start with the defender to move. */
lg_position lg_set_play_start(const lg_study_report *report);

/* `original`, which may be NULL, lends its tags and comments. `twin`, or NULL, is "b) Kb1-c2". */
lg_pgn *lg_study_report_to_pgn(const lg_study_report *report, const lg_pgn *original,
                               const char *twin, lg_language language, lg_error *error);

/* As a magazine would print them: the diagram with its heading, and the solution. */
void lg_study_print_diagram(lg_buffer *text, const lg_study_report *report, const lg_pgn *original,
                            lg_language language);
void lg_study_print_solution(lg_buffer *text, const lg_study_report *report, lg_language language);
