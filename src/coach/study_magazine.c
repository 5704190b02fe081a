/* A study as a magazine prints it: tight moves with S for the knight, and only what is of note. */
#include "coach/study.h"
#include "notation/language.h"
#include "notation/piece_list.h"
#include "rules/move_list.h"
#include "rules/names.h"

#include <ctype.h>

enum { VARIATION_PLIES = 6, TRY_PLIES = 2, MOST_ITEMS = 12 };

typedef struct printer {
    lg_buffer *text;
    const lg_study_report *report;
    const lg_study *study;
    lg_language language;
} printer;

/* The first of these tags that says anything. */
static void print_tag(lg_buffer *text, const lg_pgn *original, const char *const names[2],
                      const char *after)
{
    for (int i = 0; original && i < 2; i++) {
        const char *value = lg_pgn_get_tag(original, names[i]);
        if (value && *value && *value != '?') {
            lg_buffer_printf(text, "%s%s", value, after);
            return;
        }
    }
}

static void print_board(lg_buffer *text, const lg_position *position, lg_language language)
{
    static const char edge[] = "  +-----------------+\n";
    lg_buffer_printf(text, "%s", edge);
    for (int rank = 7; rank >= 0; rank--) {
        lg_buffer_printf(text, "%d |", rank + 1);
        for (lg_square square = rank * 8; square < rank * 8 + 8; square++) {
            lg_piece piece = lg_piece_at(position, square);
            bool is_black = lg_has(position->by_color[LG_BLACK], square);
            lg_buffer_printf(text, " ");
            if (piece == LG_NO_PIECE)
                lg_buffer_printf(text, ".");
            else if (language == LG_FIGURINES)
                lg_buffer_add_character(text, lg_figurine(is_black, piece));
            else
                lg_buffer_printf(
                    text, "%c",
                    (is_black ? tolower : toupper)(*lg_problem_symbol(piece, language)));
        }
        lg_buffer_printf(text, " |\n");
    }
    lg_buffer_printf(text, "%s    a b c d e f g h\n", edge);
}

void lg_study_print_diagram(lg_buffer *text, const lg_study_report *report, const lg_pgn *original,
                            lg_language language)
{
    const lg_position *start = report->study.main_line.positions;
    char aim[LG_AIM_SIZE];
    print_tag(text, original, (const char *const[]){"Author", "White"}, "\n");
    print_tag(text, original, (const char *const[]){"Source", "Event"}, "\n");
    print_board(text, start, language);
    lg_buffer_printf(text, "%s to play and %s (%d+%d)\n", lg_side_title(start->turn),
                     lg_stipulation_aim(&report->stipulation, aim),
                     lg_count(start->by_color[LG_WHITE]), lg_count(start->by_color[LG_BLACK]));
    lg_buffer_printf(text, "%s, stalemate rule \"%s\"%s\n", lg_variant_name(start->rules.variant),
                     lg_stalemate_name(start->rules.stalemate),
                     report->stipulation.fifty_moves_off ? ", no fifty-move rule" : "");
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        lg_buffer_printf(text, "%s: ", lg_side_title(color));
        lg_piece_list_write(text, start, color, language);
        lg_buffer_printf(text, "\n");
    }
}

/* A solution counts its moves from 1, whoever starts and whatever the FEN says. */
static void print_move(const printer *p, const lg_position *position, int ply, lg_move move,
                       bool opens)
{
    char san[LG_SAN_SIZE];
    lg_move_to_san(position, move, p->language, san);
    for (char *knight; p->language == LG_ENGLISH && (knight = strchr(san, 'N'));)
        *knight = 'S';
    if (ply % 2 == 0 || opens)
        lg_buffer_printf(p->text, " %d%s%s", ply / 2 + 1, ply % 2 ? "..." : ".", san);
    else
        lg_buffer_printf(p->text, " %s", san);
}

/* `marks` are for its first two moves. */
static void print_line(const printer *p, lg_position position, int ply, const lg_variation *line,
                       int most, const char *const marks[2])
{
    for (int i = 0; i < line->length && i < most; lg_play(&position, line->moves[i++])) {
        print_move(p, &position, ply + i, line->moves[i], i == 0);
        lg_buffer_printf(p->text, "%s", i < 2 ? marks[i] : "");
    }
}

static bool is_only_way(const printer *p, int ply)
{
    const lg_study *study = p->study;
    lg_move_list legal;
    lg_legal_moves(&study->main_line.positions[ply], &legal);
    for (size_t i = 0; i < study->duals.count; i++)
        if (study->duals.items[i].ply == ply)
            return false;
    return legal.count > 1 && ply != study->doubt_ply &&
           (ply > 0 || lg_study_sound(study) || lg_study_sound_but_for_time(p->report));
}

static void print_main_line(const printer *p)
{
    const lg_game *line = &p->study->main_line;
    for (int ply = 0; ply < line->plies; ply++) {
        print_move(p, &line->positions[ply], ply, line->moves[ply], false);
        lg_buffer_printf(p->text, "%s",
                         ply == p->study->flaw_ply             ? "?"
                         : ply % 2 == 0 && is_only_way(p, ply) ? "!"
                                                               : "");
        for (size_t i = 0; i < p->report->zugzwangs.count; i++)
            lg_buffer_printf(p->text, "%s",
                             p->report->zugzwangs.items[i] == ply + 1 ? " (zz)" : "");
    }
    lg_buffer_printf(p->text, "%s", line->plies ? "\n" : "");
}

/* Parts the items of a paragraph, and begins it before the first. */
static void next_item(const printer *p, const char *heading, int *count)
{
    lg_buffer_printf(p->text, "%s", (*count)++ ? ";" : heading);
}

static void end_items(const printer *p, int count)
{
    if (count)
        lg_buffer_printf(p->text, "%s\n",
                         p->text->bytes && p->text->bytes[p->text->length - 1] == '!' ? "" : ".");
}

/* Those with one answer alone, which is what makes a variation. */
static void print_defences(const printer *p, const char *heading, const lg_study_defence *defences,
                           size_t count, const lg_position *set_start)
{
    const lg_game *line = &p->study->main_line;
    int printed = 0;
    for (size_t i = 0; i < count && printed < MOST_ITEMS; i++) {
        const lg_study_defence *defence = &defences[i];
        if (defence->answers.good.count != 1 || defence->answers.open ||
            (!set_start && defence->line.moves[0] == line->moves[defence->ply]))
            continue;
        next_item(p, heading, &printed);
        print_line(p, set_start ? *set_start : line->positions[defence->ply], defence->ply,
                   &defence->line, VARIATION_PLIES, (const char *const[]){"", "!"});
    }
    end_items(p, printed);
}

static void print_first_moves(const printer *p, bool of_keys)
{
    const lg_study *study = p->study;
    lg_study_choice keys = lg_real_keys(p->report);
    int printed = 0;
    for (int i = 0; i < study->first_moves.count; i++) {
        const lg_verdict *verdict = &study->first_moves.verdicts[i];
        lg_move move = verdict->line.moves[0];
        if ((study->main_line.plies && move == study->main_line.moves[0]) ||
            (of_keys ? !lg_move_list_has(&keys.good, move) : verdict->most >= study->aim))
            continue;
        next_item(p, of_keys ? "Cooks:" : "Tries:", &printed);
        print_line(p, study->main_line.positions[0], 0, &verdict->line, TRY_PLIES,
                   (const char *const[]){of_keys ? "" : "?", of_keys ? "" : "!"});
    }
    end_items(p, printed);
}

static void print_choices(const printer *p, const char *heading, int ply, const lg_move_list *moves,
                          int *printed)
{
    if (moves->count == 0 || *printed > MOST_ITEMS)
        return;
    next_item(p, heading, printed);
    if (*printed > MOST_ITEMS) {
        lg_buffer_printf(p->text, " and later ones");
        return;
    }
    for (int i = 0; i < moves->count; i++)
        print_move(p, &p->study->main_line.positions[ply], ply, moves->moves[i], true);
}

static void print_blemishes(const printer *p)
{
    int duals = 0, wasters = 0;
    for (size_t i = 0; i < p->study->duals.count; i++)
        print_choices(p, "Duals:", p->study->duals.items[i].ply,
                      &p->study->duals.items[i].others.good, &duals);
    end_items(p, duals);
    for (size_t i = 0; i < p->report->time_wasters.count; i++)
        print_choices(p, "Only a waste of time:", p->report->time_wasters.items[i].ply,
                      &p->report->time_wasters.items[i].moves, &wasters);
    end_items(p, wasters);
}

void lg_study_print_solution(lg_buffer *text, const lg_study_report *report, lg_language language)
{
    const lg_study *study = &report->study;
    printer p = {text, report, study, language};
    lg_position set_start = lg_set_play_start(report);
    print_defences(&p, "Set play:", report->set_play.items, report->set_play.count, &set_start);
    lg_buffer_printf(text, "%s",
                     study->main_line.plies     ? "Solution:"
                     : study->verdict.keys.open ? ""
                                                : "No solution.\n");
    print_main_line(&p);
    print_defences(&p, "Variations:", study->defences.items, study->defences.count, NULL);
    print_first_moves(&p, false);
    print_first_moves(&p, true);
    print_blemishes(&p);
    lg_buffer_printf(text, "%s.%s\n", lg_study_in_a_word(report),
                     lg_study_depends_on_fifty_moves(report) ? " The fifty-move rule decides this."
                                                             : "");
}
