/* What follows from a study that has been checked. */
#include "coach/study.h"
#include "rules/move_list.h"

bool lg_study_verdict_sound(const lg_study_verdict *verdict)
{
    return verdict->keys.good.count == 1 && verdict->keys.open == 0;
}

bool lg_study_sound(const lg_study *study)
{
    return lg_study_verdict_sound(&study->verdict) && study->flaw_ply < 0;
}

/* Whether `a` has a key that `b` is proved not to have. */
static bool has_other_key(const lg_study_choice *a, const lg_study_choice *b)
{
    for (int i = 0; b->open == 0 && i < a->good.count; i++)
        if (!lg_move_list_has(&b->good, a->good.moves[i]))
            return true;
    return false;
}

static bool values_differ(lg_value a, lg_value b)
{
    return a != b && a != LG_UNKNOWN && b != LG_UNKNOWN;
}

static bool verdicts_differ(const lg_study_verdict *a, const lg_study_verdict *b)
{
    return values_differ(a->value, b->value) || has_other_key(&a->keys, &b->keys) ||
           has_other_key(&b->keys, &a->keys);
}

bool lg_study_depends_on_stalemate(const lg_study *study)
{
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        if (verdicts_differ(&study->verdict, &study->by_rule[rule]))
            return true;
    return false;
}

bool lg_study_depends_on_fifty_moves(const lg_study_report *report)
{
    return verdicts_differ(&report->study.verdict, &report->other_rule);
}

bool lg_first_move_depends_on_fifty_moves(const lg_study_report *report, int index)
{
    return values_differ(report->values[index], report->other_values[index]);
}

const lg_move_list *lg_time_wasters_at(const lg_study_report *report, int ply)
{
    for (size_t i = 0; i < report->time_wasters.count; i++)
        if (report->time_wasters.items[i].ply == ply)
            return &report->time_wasters.items[i].moves;
    return NULL;
}

lg_study_choice lg_real_keys(const lg_study_report *report)
{
    lg_study_choice keys = report->study.verdict.keys;
    const lg_move_list *wasters = lg_time_wasters_at(report, 0);
    for (int i = 0; wasters && i < wasters->count; i++)
        lg_move_list_remove(&keys.good, wasters->moves[i]);
    return keys;
}

bool lg_study_sound_but_for_time(const lg_study_report *report)
{
    lg_study_verdict real = {.keys = lg_real_keys(report)};
    return lg_time_wasters_at(report, 0) && lg_study_verdict_sound(&real) &&
           report->study.flaw_ply < 0;
}

const char *lg_study_in_a_word(const lg_study_report *report)
{
    lg_study_choice keys = lg_real_keys(report);
    if (lg_study_sound(&report->study))
        return "Sound";
    if (lg_study_sound_but_for_time(report))
        return "Sound but for wasted time";
    return keys.good.count > 1 || report->study.flaw_ply >= 0 || !keys.open ? "Unsound"
                                                                            : "Not settled";
}

lg_position lg_set_play_start(const lg_study_report *report)
{
    lg_position start = report->study.main_line.positions[0];
    lg_play(&start, LG_NULL_MOVE);
    start.halfmove_clock = report->study.main_line.positions[0].halfmove_clock;
    return start;
}
