/* Checking a study, stage by stage: its tablebases, first moves, lines, and other rules. */
#include "base/clock.h"
#include "coach/study_checker.h"
#include "proof/strategy.h"
#include "rules/outcome.h"
#include "tablebase/estimate.h"

/* So few men most likely end in the tablebases of four men, or in those of five. */
enum { FEW_MEN = 7, FEWER_MEN = 6 };

static void begin_stage(lg_checker *c, const char *name, int percent_of_time)
{
    const lg_study_request *request = &c->order->request;
    c->deadline_ms = lg_now_ms() + request->time_ms * percent_of_time / 100 + 1;
    if (request->on_progress)
        request->on_progress(request->context, name);
}

lg_effort lg_checker_effort(const lg_checker *c, int ply)
{
    int moves = c->report->stipulation.moves;
    return (lg_effort){.question = c->study->aim == LG_WIN ? LG_ASK_WIN : LG_ASK_LOSS,
                       .deadline_ms = c->deadline_ms,
                       .horizon = moves ? lg_max(2 * moves + 1 - ply, 1) : 0};
}

lg_study_choice lg_choice_among(const lg_move_verdicts *moves, lg_value aim, lg_move except)
{
    lg_study_choice choice = {0};
    for (int i = 0; i < moves->count; i++) {
        const lg_verdict *verdict = &moves->verdicts[i];
        if (verdict->line.moves[0] == except)
            continue;
        if (verdict->least >= aim)
            choice.good.moves[choice.good.count++] = verdict->line.moves[0];
        else
            choice.open += verdict->most >= aim;
    }
    return choice;
}

static lg_value value_among(const lg_move_verdicts *moves)
{
    int least = LG_LOSS;
    int most = LG_LOSS;
    for (int i = 0; i < moves->count; i++) {
        least = lg_max(least, moves->verdicts[i].least);
        most = lg_max(most, moves->verdicts[i].most);
    }
    return least == most ? (lg_value)least : LG_UNKNOWN;
}

/* With a limit of moves the keys answer to that, and the values still do not. */
static bool judge_start(const lg_checker *c, const lg_position *start, lg_move_verdicts *moves,
                        lg_value values[LG_MAX_MOVES], lg_study_verdict *verdict, lg_error *error)
{
    lg_move_verdicts in_time = {0};
    lg_effort limited = lg_checker_effort(c, 0);
    bool ok =
        (!limited.horizon || lg_coach_judge_moves(c->coach, start, limited, &in_time, error)) &&
        lg_coach_judge_moves(c->coach, start, (lg_effort){.deadline_ms = c->deadline_ms}, moves,
                             error);
    for (int i = 0; ok && i < moves->count; i++) {
        if (limited.horizon && in_time.verdicts[i].least == LG_WIN)
            moves->verdicts[i] = in_time.verdicts[i];
        values[i] = lg_verdict_value(&moves->verdicts[i]);
    }
    verdict->value = value_among(moves);
    for (int i = 0; ok && i < in_time.count; i++)
        if (moves->verdicts[i].most == LG_WIN)
            moves->verdicts[i] = in_time.verdicts[i];
    verdict->keys = lg_choice_among(moves, c->study->aim, LG_NO_MOVE);
    free(in_time.verdicts);
    return ok;
}

static bool find_open_move(const lg_checker *c, const lg_position *start, uint64_t nodes,
                           bool *found, lg_error *error)
{
    lg_move_verdicts moves;
    lg_effort effort = {.deadline_ms = c->deadline_ms, .nodes = nodes};
    bool ok = lg_coach_judge_moves(c->coach, start, effort, &moves, error);
    *found = false;
    for (int i = 0; i < moves.count; i++)
        *found |= !lg_verdict_answers(&moves.verdicts[i], LG_ASK_VALUE);
    free(moves.verdicts);
    return ok;
}

/* A move that a brief search leaves open most likely ends in the tablebases. */
static bool build_tables_if_needed(const lg_checker *c, const lg_position *start, lg_error *error)
{
    bool is_open;
    return find_open_move(c, start, LG_QUICK_STUDY_NODES, &is_open, error) &&
           (!is_open || lg_coach_build_tables(c->coach, start, c->deadline_ms, error));
}

/* One proof of a draw settles many moves at once. */
static bool judge_root(const lg_checker *c, const lg_position *start, lg_error *error)
{
    lg_verdict verdict;
    return lg_coach_judge(c->coach, start, (lg_effort){.deadline_ms = c->deadline_ms}, &verdict,
                          error);
}

/* For as long as a move stays open, the class that the search has missed most. */
static bool build_five_men(lg_checker *c, const lg_position *start, lg_error *error)
{
    lg_tables *tables = lg_coach_tables(c->coach, start->rules);
    bool is_open = false;
    while (tables) {
        begin_stage(c, "seeing whether five-man tables are needed", 10);
        if (!find_open_move(c, start, 0, &is_open, error))
            return false;
        lg_class wanted = c->report->wanted = is_open ? lg_most_wanted_class(tables, false) : 0;
        if (!wanted || !c->order->may_build ||
            !c->order->may_build(c->order->request.context, tables, wanted))
            break;
        if (!lg_coach_build_class(c->coach, start->rules, lg_class_material(wanted), error))
            return false;
    }
    begin_stage(c, "looking for a draw", 50);
    return !is_open || judge_root(c, start, error);
}

/* Values for the study's own rule, however long they take. Distances only order the lines. */
static bool build_own_tables(lg_checker *c, const lg_position *start, lg_error *error)
{
    int men = lg_count_men(start);
    bool is_ending = lg_proof_is_ending(start);
    if (men > FEW_MEN)
        return true;
    if (is_ending ? !lg_coach_build_tables(c->coach, start, 0, error)
                  : !build_tables_if_needed(c, start, error))
        return false;
    if (!is_ending && men <= FEWER_MEN && !build_five_men(c, start, error))
        return false;
    begin_stage(c, "measuring the endings", 25);
    return lg_coach_build_dtm(c->coach, start, c->deadline_ms, error);
}

static bool judge_otherwise(const lg_checker *c, const lg_position *start,
                            lg_value values[LG_MAX_MOVES], lg_study_verdict *verdict,
                            lg_error *error)
{
    lg_move_verdicts moves = {0};
    bool ok = judge_start(c, start, &moves, values, verdict, error);
    free(moves.verdicts);
    return ok;
}

static bool judge_other_stalemates(lg_checker *c, lg_error *error)
{
    lg_study *study = c->study;
    lg_position start = study->main_line.positions[0];
    lg_stalemate own = start.rules.stalemate;
    study->by_rule[own] = study->verdict;
    for (lg_stalemate rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_DRAW; rule++) {
        if (rule == own)
            continue;
        start.rules.stalemate = (uint8_t)rule;
        begin_stage(c, "trying the other stalemate rules", 8);
        if ((lg_proof_is_ending(&start) && !build_tables_if_needed(c, &start, error)) ||
            !judge_otherwise(c, &start, (lg_value[LG_MAX_MOVES]){0}, &study->by_rule[rule], error))
            return false;
    }
    return true;
}

static void set_rule(const lg_checker *c, bool fifty_moves_off)
{
    int men = lg_count_men(c->order->request.intended->positions);
    lg_coach_set_basis(c->coach, (lg_basis){fifty_moves_off, .five_men = men <= FEWER_MEN});
}

static bool judge_other_rule(lg_checker *c, lg_error *error)
{
    lg_study_report *report = c->report;
    begin_stage(c, "trying the other fifty-move rule", 6);
    set_rule(c, !report->stipulation.fifty_moves_off);
    bool ok = judge_otherwise(c, c->study->main_line.positions, report->other_values,
                              &report->other_rule, error);
    set_rule(c, report->stipulation.fifty_moves_off);
    return ok;
}

static bool check_order(const lg_study_order *order, lg_error *error)
{
    const lg_game *intended = order->request.intended;
    lg_outcome outcome = lg_position_outcome(intended->positions);
    if (intended->positions->rules.variant == LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "only studies of antichess can be checked");
    if ((order->stipulation.fifty_moves_off ? lg_outcome_unclocked(outcome) : outcome).result !=
        LG_ONGOING)
        return lg_fail(error, LG_ERROR_ILLEGAL, "the game is already over in this position");
    if (order->stipulation.moves && intended->plies > 2 * order->stipulation.moves)
        return lg_fail(error, LG_ERROR_ILLEGAL, "the solution takes more than %d moves",
                       order->stipulation.moves);
    for (int ply = 0; ply < intended->plies; ply++)
        if (intended->moves[ply] == LG_NULL_MOVE)
            return lg_fail(error, LG_ERROR_ILLEGAL, "a solution cannot have a null move");
    return true;
}

static bool run_stages(lg_checker *c, const lg_position *start, lg_error *error)
{
    lg_study *study = c->study;
    if (!lg_game_init(&study->main_line, start, error) || !build_own_tables(c, start, error))
        return false;
    begin_stage(c, "judging each first move", 45);
    if (!judge_start(c, start, &study->first_moves, c->report->values, &study->verdict, error))
        return false;
    if (!study->verdict.keys.open && study->verdict.value != LG_UNKNOWN)
        c->report->wanted = 0;
    for (int i = 0; i < study->first_moves.count; i++)
        lg_coach_extend(c->coach, start, &study->first_moves.verdicts[i].line);
    begin_stage(c, "looking for duals along the main line", 20);
    if (!lg_follow_main_line(c, error))
        return false;
    begin_stage(c, "looking at the set play", 5);
    return lg_find_set_play(c, error) && judge_other_rule(c, error) &&
           judge_other_stalemates(c, error);
}

bool lg_study_report_on(lg_coach *coach, const lg_study_order *order, lg_study_report *report,
                        lg_error *error)
{
    lg_checker c = {coach, order, report, &report->study, 0};
    *report = (lg_study_report){.study = {.aim = order->stipulation.aim,
                                          .has_intention = order->request.intended->plies > 0,
                                          .flaw_ply = -1,
                                          .doubt_ply = -1},
                                .stipulation = order->stipulation};
    set_rule(&c, order->stipulation.fifty_moves_off);
    bool ok =
        check_order(order, error) && run_stages(&c, order->request.intended->positions, error);
    lg_coach_set_basis(coach, (lg_basis){0});
    return ok;
}

bool lg_study_check(lg_coach *coach, const lg_study_request *request, lg_study *study,
                    lg_error *error)
{
    lg_study_report report;
    bool ok = lg_study_report_on(
        coach, &(lg_study_order){*request, .stipulation.aim = request->aim}, &report, error);
    *study = report.study;
    report.study = (lg_study){0};
    lg_study_report_destroy(&report);
    return ok;
}

void lg_study_destroy(lg_study *study)
{
    free(study->first_moves.verdicts);
    free(study->duals.items);
    free(study->defences.items);
    lg_game_destroy(&study->main_line);
}

void lg_study_report_destroy(lg_study_report *report)
{
    lg_study_destroy(&report->study);
    free(report->time_wasters.items);
    free(report->zugzwangs.items);
    free(report->set_play.items);
}
