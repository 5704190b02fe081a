/* A study's lines: the main one with all that branches off it, and the set play. */
#include "base/clock.h"
#include "coach/study_checker.h"
#include "rules/outcome.h"

enum {
    DRAWING_LINE_PLIES = 12,
    /* Each question along the main line may take this share of the time that is left for it. */
    QUESTION_SHARE = 8,
};

static lg_effort slice_of(const lg_checker *c, int ply)
{
    int64_t now = lg_now_ms();
    lg_effort effort = lg_checker_effort(c, ply);
    effort.deadline_ms = now + (c->deadline_ms - now + QUESTION_SHARE - 1) / QUESTION_SHARE;
    return effort;
}

static lg_effort glance_of(const lg_checker *c, int ply)
{
    lg_effort effort = slice_of(c, ply);
    effort.nodes = LG_QUICK_STUDY_NODES;
    return effort;
}

/* The quickest of the moves that reach the aim, or NULL. */
static const lg_verdict *best_among(const lg_move_verdicts *moves, lg_value aim)
{
    const lg_verdict *best = NULL;
    for (int i = 0; i < moves->count; i++) {
        const lg_verdict *verdict = &moves->verdicts[i];
        if (verdict->least >= aim &&
            (!best || verdict->least > best->least ||
             (verdict->least == best->least && verdict->stubbornness < best->stubbornness)))
            best = verdict;
    }
    return best;
}

static lg_move intended_move(const lg_checker *c)
{
    const lg_game *intended = c->order->request.intended;
    int ply = c->study->main_line.plies;
    return ply < intended->plies ? intended->moves[ply] : LG_NO_MOVE;
}

/* In Take Me, two captures of one victim are one choice unless they promote apart. */
static void drop_twins(const lg_position *position, lg_move move, lg_move_list *others)
{
    lg_square victim = lg_move_victim(position, move);
    if (position->rules.variant != LG_TAKEME || victim == LG_NO_SQUARE)
        return;
    int kept = 0;
    for (int i = 0; i < others->count; i++)
        if (lg_move_victim(position, others->moves[i]) != victim ||
            lg_move_from(others->moves[i]) == lg_move_from(move))
            others->moves[kept++] = others->moves[i];
    others->count = kept;
}

/* Picks the solving side's move, and notes its duals or why it fails. */
static bool take_attack(const lg_checker *c, const lg_move_verdicts *moves, lg_move *move,
                        lg_error *error)
{
    lg_study *study = c->study;
    int ply = study->main_line.plies;
    const lg_position *position = lg_game_position(&study->main_line);
    const lg_verdict *played = study->has_intention ? NULL : best_among(moves, study->aim);
    for (int i = 0; i < moves->count; i++)
        if (moves->verdicts[i].line.moves[0] == intended_move(c))
            played = &moves->verdicts[i];
    *move = played ? played->line.moves[0] : LG_NO_MOVE;
    if (!played)
        return true;
    if (played->most < study->aim) {
        study->flaw_ply = ply;
        study->flaw = *played;
        lg_coach_extend(c->coach, position, &study->flaw.line);
        return true;
    }
    if (played->least < study->aim && study->doubt_ply < 0)
        study->doubt_ply = ply;
    lg_study_dual dual = {ply, lg_choice_among(moves, study->aim, *move)};
    drop_twins(position, *move, &dual.others.good);
    lg_time_wasters wasters = {.ply = ply};
    if (played->least == LG_WIN && study->aim == LG_WIN &&
        !lg_find_time_wasters(c, *move, &dual.others.good, &wasters.moves, error))
        return false;
    return (!wasters.moves.count || LG_ARRAY_PUSH(&c->report->time_wasters, wasters, error)) &&
           (ply == 0 || dual.others.good.count + dual.others.open == 0 ||
            LG_ARRAY_PUSH(&study->duals, dual, error));
}

/* However late it is, the main line follows the key's proof, which the solver recalls. */
static bool recall(const lg_checker *c, lg_verdict *verdict, lg_error *error)
{
    const lg_game *line = &c->study->main_line;
    lg_effort effort = {.nodes = LG_QUICK_STUDY_NODES,
                        .horizon = lg_checker_effort(c, line->plies).horizon};
    if (effort.horizon)
        effort.question = line->plies % 2 ? LG_ASK_LOSS : LG_ASK_WIN;
    return lg_coach_judge(c->coach, lg_game_position(line), effort, verdict, error);
}

static bool recall_attack(const lg_checker *c, const lg_move_verdicts *moves, lg_error *error)
{
    lg_verdict known;
    if (best_among(moves, c->study->aim))
        return true;
    if (!recall(c, &known, error))
        return false;
    for (int i = 0; known.least >= c->study->aim && i < moves->count; i++)
        if (moves->verdicts[i].line.moves[0] == lg_variation_move(&known.line, 0))
            moves->verdicts[i] = known;
    return true;
}

static bool attack(const lg_checker *c, lg_move *move, lg_error *error)
{
    const lg_study *study = c->study;
    if (study->main_line.plies == 0)
        return take_attack(c, &study->first_moves, move, error);
    lg_move_verdicts moves;
    bool ok = lg_coach_judge_moves(c->coach, lg_game_position(&study->main_line),
                                   slice_of(c, study->main_line.plies), &moves, error) &&
              recall_attack(c, &moves, error) && take_attack(c, &moves, move, error);
    free(moves.verdicts);
    return ok;
}

static bool answer_defence(const lg_checker *c, const lg_position *position, int ply, lg_move move,
                           lg_study_defence *defence, lg_error *error)
{
    const lg_study *study = c->study;
    lg_position after = *position;
    lg_play(&after, move);
    lg_move_verdicts moves;
    bool ok = lg_coach_judge_moves(c->coach, &after, glance_of(c, ply + 1), &moves, error);
    if (ok) {
        const lg_verdict *best = best_among(&moves, study->aim);
        lg_verdict none = lg_verdict_open();
        defence->ply = ply;
        defence->answers = lg_choice_among(&moves, study->aim, LG_NO_MOVE);
        defence->line = lg_verdict_before(move, best ? best : &none).line;
        lg_coach_extend(c->coach, position, &defence->line);
    }
    free(moves.verdicts);
    return ok;
}

/* The most stubborn is the one that lasts longest, and then the one that leaves the least choice.
 */
static bool makes_better_main_line(const lg_study_defence *a, const lg_study_defence *b,
                                   lg_value aim)
{
    int a_answers = a->answers.good.count, b_answers = b->answers.good.count;
    if (!a_answers || !b_answers)
        return a_answers > b_answers;
    if (aim == LG_WIN && a->line.length != b->line.length)
        return a->line.length > b->line.length;
    return a_answers < b_answers;
}

/* A compulsory capture is always unwelcome, and is not called zugzwang. */
static bool note_zugzwang(const lg_checker *c, lg_move any_move, lg_error *error)
{
    int ply = c->study->main_line.plies;
    lg_position passed = *lg_game_position(&c->study->main_line);
    lg_verdict verdict;
    if (lg_is_capture(&passed, any_move) || c->study->doubt_ply >= 0)
        return true;
    lg_play(&passed, LG_NULL_MOVE);
    return lg_coach_judge(c->coach, &passed, glance_of(c, ply + 1), &verdict, error) &&
           (verdict.most >= c->study->aim || LG_ARRAY_PUSH(&c->report->zugzwangs, ply, error));
}

static bool defend(const lg_checker *c, lg_move *move, lg_error *error)
{
    lg_study *study = c->study;
    lg_move_list legal;
    lg_legal_moves(lg_game_position(&study->main_line), &legal);
    if (!LG_ARRAY_ROOM(&study->defences, (size_t)legal.count, error) ||
        !note_zugzwang(c, legal.moves[0], error))
        return false;
    const lg_study_defence *best = NULL;
    for (int i = 0; legal.count > 1 && i < legal.count; i++) {
        lg_study_defence *defence = &study->defences.items[study->defences.count];
        if (!answer_defence(c, lg_game_position(&study->main_line), study->main_line.plies,
                            legal.moves[i], defence, error))
            return false;
        study->defences.count++;
        if (!study->has_intention && (!best || makes_better_main_line(defence, best, study->aim)))
            best = defence;
    }
    *move = study->has_intention ? intended_move(c) : best ? best->line.moves[0] : legal.moves[0];
    if (!best || best->answers.good.count > 0)
        return true;
    lg_verdict known;
    if (!recall(c, &known, error))
        return false;
    *move = known.line.length ? known.line.moves[0] : *move;
    return true;
}

static bool goes_on(const lg_checker *c)
{
    lg_outcome outcome = lg_game_outcome(&c->study->main_line);
    bool is_off = c->report->stipulation.fifty_moves_off;
    return (is_off ? lg_outcome_unclocked(outcome) : outcome).result == LG_ONGOING;
}

bool lg_follow_main_line(const lg_checker *c, lg_error *error)
{
    lg_study *study = c->study;
    lg_game *line = &study->main_line;
    int longest = study->verdict.value == LG_DRAW ? DRAWING_LINE_PLIES : LG_MAX_SOLUTION_LINE;
    if (study->has_intention)
        longest = c->order->request.intended->plies;
    while (line->plies < longest && study->flaw_ply < 0 && goes_on(c)) {
        lg_move move;
        if (line->plies % 2 == 0 ? !attack(c, &move, error) : !defend(c, &move, error))
            return false;
        if (move == LG_NO_MOVE)
            break;
        if (!lg_game_play(line, move, error))
            return false;
    }
    return true;
}

bool lg_find_set_play(const lg_checker *c, lg_error *error)
{
    lg_position start = lg_set_play_start(c->report);
    lg_move_list legal;
    lg_legal_moves(&start, &legal);
    for (int i = 0; i < legal.count; i++) {
        lg_study_defence defence;
        if (!answer_defence(c, &start, 1, legal.moves[i], &defence, error) ||
            !LG_ARRAY_PUSH(&c->report->set_play, defence, error))
            return false;
    }
    return true;
}
