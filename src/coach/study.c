#include "base/array.h"
#include "base/clock.h"
#include "base/compiler.h"
#include "coach/coach.h"
#include "proof/strategy.h"
#include "rules/bitboard.h"
#include "rules/move_list.h"

#include <largesse/study.h>

enum {
    QUICK_NODES = 100000,
    FEW_MEN = 7,
    DRAWING_LINE_PLIES = 12,
    /* Each question along the main line may take this share of the time that is left for it. */
    QUESTION_SHARE = 8,
};

typedef struct checker {
    lg_coach *coach;
    const lg_study_request *request;
    lg_study *study;
    int64_t deadline_ms; /* of the stage in hand */
} checker;

static void begin_stage(checker *c, const char *name, int percent_of_time)
{
    c->deadline_ms = lg_now_ms() + c->request->time_ms * percent_of_time / 100 + 1;
    if (c->request->on_progress)
        c->request->on_progress(c->request->context, name);
}

static lg_effort slice_of(const checker *c)
{
    int64_t now = lg_now_ms();
    return (lg_effort){
        .question = c->study->aim == LG_WIN ? LG_ASK_WIN : LG_ASK_LOSS,
        .deadline_ms = now + (c->deadline_ms - now + QUESTION_SHARE - 1) / QUESTION_SHARE,
    };
}

static lg_study_choice choice_among(const lg_move_verdicts *moves, lg_value aim, lg_move except)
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

static bool judge_start(const checker *c, const lg_position *start, lg_move_verdicts *moves,
                        lg_study_verdict *verdict, lg_error *error)
{
    if (!lg_coach_judge_moves(c->coach, start, (lg_effort){.deadline_ms = c->deadline_ms}, moves,
                              error))
        return false;
    *verdict = (lg_study_verdict){value_among(moves), choice_among(moves, c->study->aim, 0)};
    return true;
}

/* A move that a brief search leaves open most likely ends in the tablebases. */
static bool build_tables_if_needed(const checker *c, const lg_position *start, lg_error *error)
{
    lg_move_verdicts moves;
    lg_effort brief = {.deadline_ms = c->deadline_ms, .nodes = QUICK_NODES};
    bool needed = false;
    bool ok = lg_coach_judge_moves(c->coach, start, brief, &moves, error);
    for (int i = 0; i < moves.count; i++)
        needed |= !lg_verdict_answers(&moves.verdicts[i], LG_ASK_VALUE);
    free(moves.verdicts);
    return ok && (!needed || lg_coach_build_tables(c->coach, start, c->deadline_ms, error));
}

/* For the study's own rule, however long they take. */
static bool build_own_tables(const checker *c, const lg_position *start, lg_error *error)
{
    if (lg_proof_is_ending(start))
        return lg_coach_build_tables(c->coach, start, 0, error);
    return lg_count_men(start) > FEW_MEN || build_tables_if_needed(c, start, error);
}

static bool judge_other_rules(checker *c, lg_error *error)
{
    lg_study *study = c->study;
    lg_position start = study->main_line.positions[0];
    lg_stalemate own = start.rules.stalemate;
    study->by_rule[own] = study->verdict;
    for (lg_stalemate rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_DRAW; rule++) {
        if (rule == own)
            continue;
        start.rules.stalemate = (uint8_t)rule;
        begin_stage(c, "trying the other stalemate rules", 10);
        if (lg_proof_is_ending(&start) && !build_tables_if_needed(c, &start, error))
            return false;
        lg_move_verdicts moves = {0};
        bool ok = judge_start(c, &start, &moves, &study->by_rule[rule], error);
        free(moves.verdicts);
        if (!ok)
            return false;
    }
    return true;
}

static lg_move intended_move(const checker *c)
{
    const lg_game *intended = c->request->intended;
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
static bool take_attack(const checker *c, const lg_move_verdicts *moves, lg_move *move,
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
    lg_study_dual dual = {ply, choice_among(moves, study->aim, *move)};
    drop_twins(position, *move, &dual.others.good);
    return ply == 0 || dual.others.good.count + dual.others.open == 0 ||
           LG_ARRAY_PUSH(&study->duals, dual, error);
}

/* However late it is, the main line follows the key's proof, which the solver recalls. */
static bool recall(const checker *c, lg_verdict *verdict, lg_error *error)
{
    return lg_coach_judge(c->coach, lg_game_position(&c->study->main_line),
                          (lg_effort){.nodes = QUICK_NODES}, verdict, error);
}

static bool recall_attack(const checker *c, const lg_move_verdicts *moves, lg_error *error)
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

static bool attack(const checker *c, lg_move *move, lg_error *error)
{
    const lg_study *study = c->study;
    if (study->main_line.plies == 0)
        return take_attack(c, &study->first_moves, move, error);
    lg_move_verdicts moves;
    bool ok = lg_coach_judge_moves(c->coach, lg_game_position(&study->main_line), slice_of(c),
                                   &moves, error) &&
              recall_attack(c, &moves, error) && take_attack(c, &moves, move, error);
    free(moves.verdicts);
    return ok;
}

static bool answer_defence(const checker *c, lg_move move, lg_study_defence *defence,
                           lg_error *error)
{
    const lg_study *study = c->study;
    const lg_position *position = lg_game_position(&study->main_line);
    lg_position after = *position;
    lg_play(&after, move);
    lg_move_verdicts moves;
    lg_effort effort = slice_of(c);
    effort.nodes = QUICK_NODES;
    bool ok = lg_coach_judge_moves(c->coach, &after, effort, &moves, error);
    if (ok) {
        const lg_verdict *best = best_among(&moves, study->aim);
        lg_verdict none = lg_verdict_open();
        defence->ply = study->main_line.plies;
        defence->answers = choice_among(&moves, study->aim, LG_NO_MOVE);
        defence->line = lg_verdict_before(move, best ? best : &none).line;
        lg_coach_extend(c->coach, position, &defence->line);
    }
    free(moves.verdicts);
    return ok;
}

/* How many of the solving side's moves in a defence's line have a dual, where that is cheap. */
static int count_duals(const checker *c, const lg_variation *line)
{
    lg_position position = *lg_game_position(&c->study->main_line);
    int duals = 0;
    for (int ply = 0; ply < line->length; lg_play(&position, line->moves[ply++])) {
        lg_move_verdicts moves = {0};
        if (ply % 2 == 1 && lg_coach_knows_ending(c->coach, &position) &&
            lg_coach_judge_moves(c->coach, &position, slice_of(c), &moves, NULL))
            duals += choice_among(&moves, c->study->aim, line->moves[ply]).good.count > 0;
        free(moves.verdicts);
    }
    return duals;
}

/* A composer's main line leaves the least choice, and only then lasts longest. */
static bool makes_better_main_line(const checker *c, const lg_study_defence *a,
                                   const lg_study_defence *b)
{
    int a_answers = a->answers.good.count;
    int b_answers = b->answers.good.count;
    if (a_answers != b_answers)
        return b_answers == 0 || (a_answers > 0 && a_answers < b_answers);
    int duals = a_answers == 1 ? count_duals(c, &a->line) - count_duals(c, &b->line) : 0;
    return duals ? duals < 0 : a->line.length > b->line.length;
}

static bool defend(const checker *c, lg_move *move, lg_error *error)
{
    lg_study *study = c->study;
    lg_move_list legal;
    lg_legal_moves(lg_game_position(&study->main_line), &legal);
    if (!LG_ARRAY_ROOM(&study->defences, (size_t)legal.count, error))
        return false;
    const lg_study_defence *best = NULL;
    for (int i = 0; legal.count > 1 && i < legal.count; i++) {
        lg_study_defence *defence = &study->defences.items[study->defences.count];
        if (!answer_defence(c, legal.moves[i], defence, error))
            return false;
        study->defences.count++;
        if (!study->has_intention && (!best || makes_better_main_line(c, defence, best)))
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

static bool follow_main_line(const checker *c, lg_error *error)
{
    lg_study *study = c->study;
    lg_game *line = &study->main_line;
    int longest = study->verdict.value == LG_DRAW ? DRAWING_LINE_PLIES : LG_MAX_SOLUTION_LINE;
    if (study->has_intention)
        longest = c->request->intended->plies;
    while (line->plies < longest && study->flaw_ply < 0 &&
           lg_game_outcome(line).result == LG_ONGOING) {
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

static bool check_request(const lg_game *intended, lg_error *error)
{
    if (intended->positions->rules.variant == LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "only studies of antichess can be checked");
    if (lg_position_outcome(intended->positions).result != LG_ONGOING)
        return lg_fail(error, LG_ERROR_ILLEGAL, "the game is already over in this position");
    for (int ply = 0; ply < intended->plies; ply++)
        if (intended->moves[ply] == LG_NULL_MOVE)
            return lg_fail(error, LG_ERROR_ILLEGAL, "a solution cannot have a null move");
    return true;
}

bool lg_study_check(lg_coach *coach, const lg_study_request *request, lg_study *study,
                    lg_error *error)
{
    const lg_position *start = request->intended->positions;
    checker c = {coach, request, study, 0};
    *study = (lg_study){.aim = request->aim,
                        .has_intention = request->intended->plies > 0,
                        .flaw_ply = -1,
                        .doubt_ply = -1};
    if (!check_request(request->intended, error) ||
        !lg_game_init(&study->main_line, start, error) || !build_own_tables(&c, start, error))
        return false;
    begin_stage(&c, "judging each first move", 50);
    if (!judge_start(&c, start, &study->first_moves, &study->verdict, error))
        return false;
    for (int i = 0; i < study->first_moves.count; i++)
        lg_coach_extend(coach, start, &study->first_moves.verdicts[i].line);
    begin_stage(&c, "looking for duals along the main line", 20);
    return follow_main_line(&c, error) && judge_other_rules(&c, error);
}

void lg_study_destroy(lg_study *study)
{
    free(study->first_moves.verdicts);
    free(study->duals.items);
    free(study->defences.items);
    lg_game_destroy(&study->main_line);
}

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

bool lg_study_depends_on_stalemate(const lg_study *study)
{
    const lg_study_verdict *own = &study->verdict;
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++) {
        const lg_study_verdict *other = &study->by_rule[rule];
        if ((own->value != other->value && own->value != LG_UNKNOWN &&
             other->value != LG_UNKNOWN) ||
            has_other_key(&own->keys, &other->keys) || has_other_key(&other->keys, &own->keys))
            return true;
    }
    return false;
}
