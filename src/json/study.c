#include "json/study.h"

#include "coach/coach.h"
#include "json/coach.h"
#include "json/endings.h"

enum { TEXT_PLIES = 8 };

static json_t *list_to_json(const lg_move_list *list)
{
    return line_to_json(list->moves, list->count);
}

static json_t *names_to_json(const lg_position *position, const lg_move_list *list,
                             lg_language language)
{
    json_t *names = json_array();
    char san[LG_SAN_SIZE];
    for (int i = 0; i < list->count; i++)
        json_array_append_new(names,
                              json_string(lg_move_to_san(position, list->moves[i], language, san)));
    return names;
}

static json_t *line_in_full(const lg_position *position, const lg_variation *line,
                            lg_language language)
{
    return json_pack(
        "{so so}", "line", variation_to_json(line), "text",
        san_to_json(position, line->moves, lg_min(line->length, TEXT_PLIES), language));
}

static json_t *try_to_json(const lg_position *position, const lg_verdict *verdict,
                           lg_language language)
{
    json_t *named = json_joined(named_move_to_json(position, verdict->line.moves[0], language),
                                line_in_full(position, &verdict->line, language));
    return json_joined(named,
                       json_pack("{s:o, s:o}", "value", value_to_json(lg_verdict_value(verdict)),
                                 "refutation", move_to_json(lg_variation_move(&verdict->line, 1))));
}

/* The first moves that are proved to reach the aim, or the others. */
static json_t *first_moves_to_json(const lg_study_report *report, bool of_keys,
                                   lg_language language)
{
    const lg_study *study = &report->study;
    json_t *tries = json_array();
    for (int i = 0; i < study->first_moves.count; i++) {
        const lg_verdict *verdict = &study->first_moves.verdicts[i];
        if ((verdict->least >= study->aim) == of_keys)
            json_array_append_new(
                tries,
                json_joined(try_to_json(study->main_line.positions, verdict, language),
                            json_pack("{so sb sb}", "value", value_to_json(report->values[i]),
                                      "fails", verdict->most < study->aim, "depends_on_fifty_moves",
                                      lg_first_move_depends_on_fifty_moves(report, i))));
    }
    return tries;
}

static json_t *cooks_to_json(const lg_study_report *report)
{
    const lg_study *study = &report->study;
    const lg_study_choice real = lg_real_keys(report);
    const lg_move_list *keys = &real.good;
    json_t *cooks = json_array();
    for (int i = 0; i < keys->count; i++)
        if (study->main_line.plies > 0 && keys->moves[i] != study->main_line.moves[0])
            json_array_append_new(cooks, move_to_json(keys->moves[i]));
    return cooks;
}

/* The duals that are proved, or the places where one is still possible. */
static json_t *duals_to_json(const lg_study *study, bool proved, lg_language language)
{
    json_t *duals = json_array();
    for (size_t i = 0; i < study->duals.count; i++) {
        const lg_study_dual *dual = &study->duals.items[i];
        if ((dual->others.good.count > 0) == proved)
            json_array_append_new(
                duals, json_pack("{s:i, s:o, s:o, s:o, s:o, s:i}", "ply", dual->ply, "fen",
                                 fen_to_json(&study->main_line.positions[dual->ply]), "uci",
                                 move_to_json(study->main_line.moves[dual->ply]), "others",
                                 list_to_json(&dual->others.good), "others_san",
                                 names_to_json(&study->main_line.positions[dual->ply],
                                               &dual->others.good, language),
                                 "open", dual->others.open));
    }
    return duals;
}

static json_t *defence_to_json(const lg_position *position, const lg_study_defence *defence,
                               lg_language language)
{
    lg_position after = *position;
    lg_play(&after, defence->line.moves[0]);
    json_t *named = json_joined(named_move_to_json(position, defence->line.moves[0], language),
                                line_in_full(position, &defence->line, language));
    return json_joined(named, json_pack("{s:i, s:o, s:o, s:i}", "ply", defence->ply, "answers",
                                        list_to_json(&defence->answers.good), "answers_san",
                                        names_to_json(&after, &defence->answers.good, language),
                                        "open", defence->answers.open));
}

static json_t *defences_to_json(const lg_study *study, lg_language language)
{
    json_t *defences = json_array();
    for (size_t i = 0; i < study->defences.count; i++) {
        const lg_study_defence *defence = &study->defences.items[i];
        json_array_append_new(defences, defence_to_json(&study->main_line.positions[defence->ply],
                                                        defence, language));
    }
    return defences;
}

static json_t *set_play_to_json(const lg_study_report *report, lg_language language)
{
    lg_position start = lg_set_play_start(report);
    json_t *defences = json_array();
    bool is_complete = report->set_play.count > 0;
    for (size_t i = 0; i < report->set_play.count; i++) {
        is_complete &= report->set_play.items[i].answers.good.count > 0;
        json_array_append_new(defences,
                              defence_to_json(&start, &report->set_play.items[i], language));
    }
    return json_pack("{so sb so}", "fen", fen_to_json(&start), "complete", is_complete, "defences",
                     defences);
}

static json_t *remarks_to_json(const lg_study_report *report, lg_language language)
{
    json_t *wasters = json_array(), *zugzwangs = json_array();
    for (size_t i = 0; i < report->time_wasters.count; i++) {
        const lg_time_wasters *each = &report->time_wasters.items[i];
        json_array_append_new(wasters,
                              json_pack("{si so so}", "ply", each->ply, "others",
                                        list_to_json(&each->moves), "others_san",
                                        names_to_json(&report->study.main_line.positions[each->ply],
                                                      &each->moves, language)));
    }
    for (size_t i = 0; i < report->zugzwangs.count; i++)
        json_array_append_new(zugzwangs, json_integer(report->zugzwangs.items[i]));
    return json_pack("{so sb so}", "time_wasters", wasters, "sound_but_for_time",
                     lg_study_sound_but_for_time(report), "zugzwangs", zugzwangs);
}

static json_t *wanted_to_json(lg_tables *tables, lg_class wanted)
{
    char name[LG_CLASS_NAME_SIZE];
    return wanted ? json_joined(json_pack("{ss}", "class", lg_class_name(wanted, name)),
                                estimate_to_json(lg_family_estimate_of(tables, wanted)))
                  : json_null();
}

static json_t *study_verdict_to_json(const lg_study_verdict *verdict, bool sound)
{
    return json_pack("{s:o, s:o, s:b, s:i}", "value", value_to_json(verdict->value), "keys",
                     list_to_json(&verdict->keys.good), "sound", sound, "open", verdict->keys.open);
}

json_t *study_to_json(const lg_study_report *report, lg_tables *tables, lg_language language)
{
    const lg_study *study = &report->study;
    const lg_game *line = &study->main_line;
    json_t *rules = json_object();
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++) {
        const lg_study_verdict *verdict = &study->by_rule[rule];
        json_object_set_new(rules, lg_stalemate_name((lg_stalemate)rule),
                            study_verdict_to_json(verdict, lg_study_verdict_sound(verdict)));
    }
    json_t *flaw =
        study->flaw_ply < 0
            ? NULL
            : json_joined(try_to_json(&line->positions[study->flaw_ply], &study->flaw, language),
                          json_pack("{s:i}", "ply", study->flaw_ply));
    json_t *object = study_verdict_to_json(&study->verdict, lg_study_sound(study));
    json_object_set_new(object, "fen", fen_to_json(line->positions));
    json_object_set_new(object, "aim", value_to_json(study->aim));
    json_object_set_new(object, "cooks", cooks_to_json(report));
    json_object_set_new(object, "tries", first_moves_to_json(report, false, language));
    json_object_set_new(object, "key_lines", first_moves_to_json(report, true, language));
    json_object_set_new(object, "line", line_to_json(line->moves, line->plies));
    json_object_set_new(object, "san",
                        san_to_json(line->positions, line->moves, line->plies, language));
    json_object_set_new(object, "duals", duals_to_json(study, true, language));
    json_object_set_new(object, "possible_duals", duals_to_json(study, false, language));
    json_object_set_new(object, "defences", defences_to_json(study, language));
    json_object_set_new(object, "flaw", flaw ? flaw : json_null());
    json_object_set_new(object, "unsettled_ply", ply_to_json(study->doubt_ply));
    json_object_set_new(object, "depends_on_stalemate",
                        json_boolean(lg_study_depends_on_stalemate(study)));
    json_object_set_new(object, "by_stalemate", rules);
    json_object_set_new(object, "within",
                        report->stipulation.moves ? json_integer(report->stipulation.moves)
                                                  : json_null());
    json_object_set_new(object, "fifty_moves", json_boolean(!report->stipulation.fifty_moves_off));
    json_object_set_new(object, "depends_on_fifty_moves",
                        json_boolean(lg_study_depends_on_fifty_moves(report)));
    json_object_set_new(
        object, "other_rule",
        study_verdict_to_json(&report->other_rule, lg_study_verdict_sound(&report->other_rule)));
    json_object_set_new(object, "set_play", set_play_to_json(report, language));
    json_object_set_new(object, "wanted_tables", wanted_to_json(tables, report->wanted));
    return json_joined(object, remarks_to_json(report, language));
}
