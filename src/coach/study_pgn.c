/* A checked study as annotated PGN. */
#include "base/compiler.h"
#include "base/error.h"
#include "coach/annotate.h"
#include "coach/coach.h"
#include "coach/study.h"
#include "notation/buffer.h"
#include "notation/pgn_tree.h"
#include "rules/move_list.h"
#include "rules/outcome.h"

enum {
    LIST_SIZE = 400,
    SIDE_LINE_PLIES = 8, /* a try's refutation is given whole */
};

/* Each sentence that this file writes on the main line. */
static const char own_words[] =
    "(White|Black) to play and (win|draw)( in [0-9]+)?(, with no fifty-move rule)?\\. "
    "(Sound|Sound but for wasted time|Unsound|Not settled):[^.:]*\\."
    "|The fifty-move rule decides this\\. With(out)? it \\([a-z]+\\):[^.:]*\\."
    "|Five-man tables might settle it: largesse tables build [KQRBNPv]+\\."
    "|(Wastes time|Set play):[^.:]*\\.|Zugzwang\\.|The fifty-move rule decides that\\."
    "|The stalemate rule makes no difference to that\\."
    "|Under the stalemate rule \"[a-z]+\" \\([a-z]+\\):[^.:]*\\."
    "|(The intended solution fails here|Not settled|Loses|Only draws|Does not win|Too slow)\\."
    "|Dual:[^.:]*\\.|[0-9]+ other moves are not settled\\.";

typedef struct author {
    const lg_study_report *report;
    const lg_study *study;
    lg_language language;
    lg_pgn *pgn;
} author;

/* "h8=Q, h8=R" */
static const char *list_moves(const author *a, const lg_position *position,
                              const lg_move_list *moves, char text[LIST_SIZE])
{
    size_t length = 0;
    text[0] = '\0';
    for (int i = 0; i < moves->count && length + LG_SAN_SIZE + 2 < LIST_SIZE; i++) {
        char san[LG_SAN_SIZE];
        length += (size_t)sprintf(text + length, "%s%s", i ? ", " : "",
                                  lg_move_to_san(position, moves->moves[i], a->language, san));
    }
    return text;
}

static bool describe_keys(const author *a, const lg_study_choice *keys, lg_error *error)
{
    char text[LIST_SIZE];
    lg_pgn_node *root = a->pgn->root;
    list_moves(a, &root->position, &keys->good, text);
    const char *words = keys->good.count > 1    ? "cooked, with the keys "
                        : keys->good.count == 0 ? "no solution"
                        : keys->open            ? "one key is "
                                                : "one key, ";
    return keys->open ? lg_annotate(root, error, "%s%s so far, with %d moves not settled.", words,
                                    text, keys->open)
                      : lg_annotate(root, error, "%s%s.", words, text);
}

static bool state_verdict(const author *a, lg_error *error)
{
    const lg_study_report *report = a->report;
    lg_pgn_node *root = a->pgn->root;
    bool is_off = report->stipulation.fifty_moves_off;
    char aim[LG_AIM_SIZE], name[LG_CLASS_NAME_SIZE];
    lg_study_choice keys = lg_real_keys(report);
    return lg_annotate(root, error, "%s to play and %s%s. %s:", lg_side_title(root->position.turn),
                       lg_stipulation_aim(&report->stipulation, aim),
                       is_off ? ", with no fifty-move rule" : "", lg_study_in_a_word(report)) &&
           describe_keys(a, &keys, error) &&
           (!report->wanted ||
            lg_annotate(root, error, "Five-man tables might settle it: largesse tables build %s.",
                        lg_class_name(report->wanted, name))) &&
           (!lg_study_depends_on_fifty_moves(report) ||
            (lg_annotate(root, error, "The fifty-move rule decides this. %s it (%s):",
                         is_off ? "With" : "Without", lg_value_name(report->other_rule.value)) &&
             describe_keys(a, &report->other_rule.keys, error)));
}

static bool compare_stalemates(const author *a, lg_error *error)
{
    const lg_study *study = a->study;
    lg_pgn_node *root = a->pgn->root;
    bool settled = true;
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        settled &= study->by_rule[rule].keys.open == 0;
    if (settled && !lg_study_depends_on_stalemate(study))
        return lg_annotate(root, error, "The stalemate rule makes no difference to that.");
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        if (rule != root->position.rules.stalemate &&
            !(lg_annotate(root, error, "Under the stalemate rule \"%s\" (%s):",
                          lg_stalemate_name((lg_stalemate)rule),
                          lg_value_name(study->by_rule[rule].value)) &&
              describe_keys(a, &study->by_rule[rule].keys, error)))
            return false;
    return true;
}

static bool mark_failure(const author *a, lg_pgn_node *node, const lg_verdict *verdict,
                         lg_value value, lg_error *error)
{
    if (verdict->most >= a->study->aim)
        return lg_annotate(node, error, "Not settled.");
    return lg_pgn_add_glyph(node, LG_GLYPH_MISTAKE, error) &&
           (!node->next || lg_pgn_add_glyph(node->next, LG_GLYPH_GOOD, error)) &&
           lg_annotate(node, error, "%s",
                       value == LG_LOSS   ? "Loses."
                       : value == LG_DRAW ? "Only draws."
                       : value == LG_WIN  ? "Too slow."
                                          : "Does not win.");
}

static bool add_first_move(const author *a, const lg_verdict *verdict, lg_error *error)
{
    lg_pgn_node *node =
        lg_pgn_add_line(a->pgn, a->pgn->root, verdict->line.moves, verdict->line.length, error);
    int index = (int)(verdict - a->study->first_moves.verdicts);
    const lg_move_list *wasters = lg_time_wasters_at(a->report, 0);
    if (!node || verdict->least >= a->study->aim)
        return node &&
               lg_annotate(node, error,
                           wasters && lg_move_list_has(wasters, node->move) ? "Only wastes time."
                                                                            : "Cook.");
    return mark_failure(a, node, verdict, a->report->values[index], error) &&
           (!lg_first_move_depends_on_fifty_moves(a->report, index) ||
            lg_annotate(node, error, "The fifty-move rule decides that."));
}

/* The first move of the record's main line. With no solution to show, that is the best try. */
static const lg_verdict *main_first_move(const lg_study *study)
{
    const lg_verdict *best = study->first_moves.verdicts;
    for (int i = 0; i < study->first_moves.count; i++) {
        const lg_verdict *verdict = &study->first_moves.verdicts[i];
        if (study->main_line.plies > 0 && verdict->line.moves[0] == study->main_line.moves[0])
            return verdict;
        if (verdict->most != best->most ? verdict->most > best->most : verdict->least > best->least)
            best = verdict;
    }
    return best;
}

static bool add_first_moves(const author *a, lg_error *error)
{
    const lg_study *study = a->study;
    const lg_verdict *main = main_first_move(study);
    if (study->main_line.plies == 0 && !add_first_move(a, main, error))
        return false;
    for (int i = 0; i < study->first_moves.count; i++) {
        const lg_verdict *verdict = &study->first_moves.verdicts[i];
        if (verdict != main && !add_first_move(a, verdict, error))
            return false;
    }
    return true;
}

static bool mark_answers(const author *a, lg_pgn_node *defence, const lg_study_choice *answers,
                         lg_error *error)
{
    char text[LIST_SIZE];
    lg_move_list legal;
    lg_legal_moves(&defence->position, &legal);
    if (!defence->next || legal.count == 1)
        return true;
    if (answers->good.count == 1)
        return answers->open || lg_pgn_add_glyph(defence->next, LG_GLYPH_GOOD, error);
    return lg_annotate(defence->next, error, "Any of %s will do.",
                       list_moves(a, &defence->position, &answers->good, text));
}

static bool add_defence(const author *a, lg_pgn_node *node, const lg_study_defence *defence,
                        lg_error *error)
{
    lg_pgn_node *first = lg_pgn_add_line(a->pgn, node, defence->line.moves,
                                         lg_min(defence->line.length, SIDE_LINE_PLIES), error);
    return first && mark_answers(a, first, &defence->answers, error);
}

/* In words, since few readers of PGN take a null move. */
static bool state_set_play(const author *a, lg_error *error)
{
    lg_position start = lg_set_play_start(a->report);
    lg_buffer words = {0};
    size_t answered = 0, count = a->report->set_play.count;
    for (size_t i = 0; i < count; i++) {
        const lg_study_defence *defence = &a->report->set_play.items[i];
        char san[LG_SAN_SIZE], text[LIST_SIZE];
        lg_position after = start;
        lg_play(&after, defence->line.moves[0]);
        if (defence->answers.good.count > 0)
            lg_buffer_printf(&words, answered++ ? "; %s by %s" : "Set play: %s is met by %s",
                             lg_move_to_san(&start, defence->line.moves[0], a->language, san),
                             list_moves(a, &after, &defence->answers.good, text));
    }
    lg_buffer_printf(&words, answered < count ? "; the rest by nothing that was found." : ".");
    bool ok = words.failed ? lg_fail_memory(error)
                           : !answered || lg_pgn_add_comment(a->pgn->root, words.bytes, error);
    lg_buffer_destroy(&words);
    return ok;
}

static bool add_defences(const author *a, lg_pgn_node *node, lg_error *error)
{
    for (size_t i = 0; i < a->report->zugzwangs.count; i++)
        if (a->report->zugzwangs.items[i] == node->ply && !lg_annotate(node, error, "Zugzwang."))
            return false;
    for (size_t i = 0; i < a->study->defences.count; i++) {
        const lg_study_defence *defence = &a->study->defences.items[i];
        if (defence->ply != node->ply || defence->line.moves[0] == node->next->move)
            continue;
        if (!add_defence(a, node, defence, error))
            return false;
    }
    return true;
}

/* Marks the solving side's move after `node`. */
static bool mark_attack(const author *a, lg_pgn_node *node, lg_error *error)
{
    const lg_study *study = a->study;
    if (node->ply == study->flaw_ply)
        return lg_pgn_add_line(a->pgn, node->next, study->flaw.line.moves + 1,
                               study->flaw.line.length - 1, error) &&
               lg_annotate(node->next, error, "The intended solution fails here.") &&
               mark_failure(a, node->next, &study->flaw,
                            a->report->stipulation.moves ? LG_UNKNOWN
                                                         : lg_verdict_value(&study->flaw),
                            error);
    if (node->ply == study->doubt_ply)
        return lg_annotate(node->next, error, "Not settled.");
    char text[LIST_SIZE];
    const lg_move_list *wasters = lg_time_wasters_at(a->report, node->ply);
    if (wasters && !lg_annotate(node->next, error, "Wastes time: %s.",
                                list_moves(a, &node->position, wasters, text)))
        return false;
    for (size_t i = 0; i < study->duals.count; i++) {
        const lg_study_choice *others = &study->duals.items[i].others;
        if (study->duals.items[i].ply != node->ply)
            continue;
        return others->good.count ? lg_annotate(node->next, error, "Dual: %s.",
                                                list_moves(a, &node->position, &others->good, text))
                                  : lg_annotate(node->next, error,
                                                "%d other moves are not settled.", others->open);
    }
    lg_move_list legal;
    lg_legal_moves(&node->position, &legal);
    bool unique = node->ply > 0 || lg_study_verdict_sound(&study->verdict) ||
                  lg_study_sound_but_for_time(a->report);
    return !unique || legal.count == 1 || lg_pgn_add_glyph(node->next, LG_GLYPH_GOOD, error);
}

static bool annotate_main_line(const author *a, lg_error *error)
{
    lg_pgn_node *node = a->pgn->root;
    for (int ply = 0; ply < a->study->main_line.plies; ply++, node = node->next)
        if (ply % 2 == 0 ? !mark_attack(a, node, error) : !add_defences(a, node, error))
            return false;
    return true;
}

/* That of the main line as it is written, which in an unsound study is not the position's. */
static lg_result result_of(const author *a)
{
    const lg_study *study = a->study;
    const lg_pgn_node *last = a->pgn->root;
    while (last->next)
        last = last->next;
    lg_outcome outcome = lg_position_outcome(&last->position);
    lg_result ended =
        (a->report->stipulation.fifty_moves_off ? lg_outcome_unclocked(outcome) : outcome).result;
    const lg_verdict *verdict = study->flaw_ply >= 0 ? &study->flaw : main_first_move(study);
    return ended != LG_ONGOING
               ? ended
               : lg_result_of_value(lg_verdict_value(verdict), a->pgn->root->position.turn);
}

/* A composer may well write "Loses." too, so only a record that was checked before is cleared. */
static const char *stale_words(const lg_pgn *original)
{
    const char *annotator = original ? lg_pgn_get_tag(original, "Annotator") : NULL;
    return annotator && strcmp(annotator, LG_ANNOTATOR) == 0 ? own_words : NULL;
}

/* Each twin becomes a record of its own, so none keeps the tag that lists them. */
static bool set_tags(const author *a, const lg_pgn *original, const char *twin, lg_error *error)
{
    const lg_stipulation *stipulation = &a->report->stipulation;
    char aim[LG_AIM_SIZE];
    return lg_pgn_set_tag(a->pgn, "Event", "Study", error) &&
           lg_annotate_tags(a->pgn, original, "Twins", error) &&
           lg_pgn_set_tag(a->pgn, "Aim", lg_stipulation_aim(stipulation, aim), error) &&
           (!twin || lg_pgn_set_tag(a->pgn, "Twin", twin, error)) &&
           (!(stipulation->fifty_moves_off || lg_pgn_get_tag(a->pgn, "FiftyMoves")) ||
            lg_pgn_set_tag(a->pgn, "FiftyMoves", stipulation->fifty_moves_off ? "off" : "on",
                           error));
}

lg_pgn *lg_study_report_to_pgn(const lg_study_report *report, const lg_pgn *original,
                               const char *twin, lg_language language, lg_error *error)
{
    author a = {report, &report->study, language,
                lg_pgn_from_game(&report->study.main_line, error)};
    if (a.pgn && set_tags(&a, original, twin, error) &&
        lg_annotate_inherit(a.pgn, twin ? NULL : original, stale_words(original), error) &&
        state_verdict(&a, error) && compare_stalemates(&a, error) && state_set_play(&a, error) &&
        annotate_main_line(&a, error) && add_first_moves(&a, error)) {
        a.pgn->result = result_of(&a);
        return a.pgn;
    }
    lg_pgn_destroy(a.pgn);
    return NULL;
}

lg_pgn *lg_study_to_pgn(const lg_study *study, const lg_pgn *original, lg_language language,
                        lg_error *error)
{
    lg_study_report report = {*study, .stipulation.aim = study->aim, .other_rule = study->verdict};
    for (int i = 0; i < study->first_moves.count; i++)
        report.values[i] = report.other_values[i] =
            lg_verdict_value(&study->first_moves.verdicts[i]);
    return lg_study_report_to_pgn(&report, original, NULL, language, error);
}
