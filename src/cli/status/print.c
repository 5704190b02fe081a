/* A status document for a person. */
#include "cli/status/node.h"
#include "cli/status/status.h"

#include <largesse/fen.h>

#include <ctype.h>

enum {
    TEXT_SIZE = 24,
    MOST_LINE = 24,  /* plies of the current line that are printed */
    MOST_LEVELS = 8, /* of indentation, unless the whole tree is asked for */
    SMALL_PART = 25, /* a move with less than such a part of the work is only counted */
    MOST_CHAIN = 4,  /* plies on one row */
};

/* "950", "1.2k", "34M" */
static const char *count_text(double count, char text[TEXT_SIZE])
{
    static const char *const units[] = {"", "k", "M", "G", "T", "P"};
    int unit = 0;
    for (; count >= 999.5 && unit + 1 < LG_COUNT_OF(units); unit++)
        count /= 1000;
    snprintf(text, TEXT_SIZE, "%.*f%s", unit && count < 9.95, count, units[unit]);
    return text;
}

static const char *time_text(double seconds, char text[TEXT_SIZE])
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 31557600}};
    int unit = 0;
    while (unit + 1 < LG_COUNT_OF(units) && seconds >= 2 * units[unit + 1].seconds)
        unit++;
    snprintf(text, TEXT_SIZE, "%.0f %s", seconds / units[unit].seconds, units[unit].name);
    return text;
}

/* Without the control characters by which a file could command the terminal. */
static void print_text(const char *text)
{
    for (; *text; text++)
        putchar(iscntrl((unsigned char)*text) ? '?' : *text);
}

static void print_question(const json_t *status)
{
    char nodes[TEXT_SIZE], time[TEXT_SIZE];
    const char *name = node_text(status, "name"), *stage = node_text(status, "stage");
    print_text(*name ? name : node_text(status, "fen"));
    printf(": does %s win? ", strcmp(node_text(status, "attacker"), "white") ? "Black" : "White");
    if (node_is(status, "running"))
        printf("Still %s", *stage ? stage : "searching");
    else
        fputs(node_is(status, "finished") ? "Finished" : "Stopped", stdout);
    printf(" after %s nodes in %s.\n", count_text(node_number(status, "nodes"), nodes),
           time_text(node_number(status, "seconds"), time));
}

void status_print_summary(json_t *summary)
{
    print_text(node_text(summary, "path"));
    fputs("\n  ", stdout);
    if (*node_text(summary, "error"))
        printf("%s\n", node_text(summary, "error"));
    else
        print_question(summary);
}

static void print_line(json_t *status, const lg_position *root, lg_language language)
{
    const json_t *line = json_object_get(status, "line");
    char text[MOST_LINE * LG_NUMBERED_SAN_SIZE + 1];
    lg_move moves[MOST_LINE];
    lg_position position = *root;
    int count = 0;
    for (const json_t *uci; count < MOST_LINE && (uci = json_array_get(line, count)); count++) {
        lg_move_from_uci(&position, json_string_value(uci), &moves[count], NULL);
        lg_play(&position, moves[count]);
    }
    if (count)
        printf("%s %s%s\n", node_is(status, "running") ? "Working on" : "It will go on with",
               lg_line_to_san(root, moves, count, language, text, sizeof text),
               json_array_size(line) > MOST_LINE ? " ..." : "");
}

static void print_estimate(const json_t *estimate)
{
    char nodes[TEXT_SIZE], time[TEXT_SIZE];
    if (json_is_object(estimate))
        printf("%s %s nodes more, or %s.\n",
               json_is_true(json_object_get(estimate, "rising"))
                   ? "No end is in sight yet: expect at least"
                   : "The proof number is falling: expect very roughly",
               count_text(node_number(estimate, "nodes"), nodes),
               time_text(node_number(estimate, "seconds"), time));
}

typedef struct printer {
    lg_color attacker;
    lg_language language;
    bool is_whole;
    double least_work;
} printer;

static void print_columns(const char *state, double work, const char *positions, bool is_current,
                          int level)
{
    char text[TEXT_SIZE];
    printf("%-7s %5s %5s %c %*s", state, work ? count_text(work, text) : "", positions,
           is_current ? '>' : ' ', 2 * level, "");
}

/* The one move that follows, if nothing sets it apart from the node before. */
static json_t *forced_child(const json_t *node, const lg_position *position)
{
    lg_move_list moves;
    lg_legal_moves(position, &moves);
    return moves.count == 1 && !json_object_get(node, "note") ? node_child(node, 0) : NULL;
}

static void print_children(const printer *self, const json_t *node, const lg_position *position,
                           int level, bool lists_all);

static void print_branch(const printer *self, const json_t *node, const lg_position *before,
                         int level, bool lists_all)
{
    char text[MOST_CHAIN * LG_NUMBERED_SAN_SIZE + 1] = "";
    const char *advice = node_text(node, "advice");
    double positions = node_number(node, node_is(node, "open") ? "left" : "size");
    print_columns(node_text(node, "state"), node_number(node, "work"),
                  positions ? count_text(positions, text) : "", node_is_current(node), level);
    lg_move moves[MOST_CHAIN];
    lg_position position = *before;
    int count = 0;
    for (const json_t *next = node; next && count < MOST_CHAIN; count++) {
        node = next;
        lg_move_from_uci(&position, node_text(node, "uci"), &moves[count], NULL);
        lg_play(&position, moves[count]);
        next = forced_child(node, &position);
    }
    printf("%s%s", lg_line_to_san(before, moves, count, self->language, text, sizeof text),
           !*advice                       ? ""
           : strcmp(advice, "steer") == 0 ? "  (steered)"
                                          : "  (set aside)");
    fputs(*node_text(node, "note") ? "  " : "", stdout);
    print_text(node_text(node, "note"));
    putchar('\n');
    if (self->is_whole ||
        (level + 1 < MOST_LEVELS && node_number(node, "work") >= self->least_work))
        print_children(self, node, &position, level + 1, lists_all);
}

/* With `lists_all`, every defence of the first position that has several gets a row. */
static void print_children(const printer *self, const json_t *node, const lg_position *position,
                           int level, bool lists_all)
{
    static const char *const states[] = {"open", "refuted", "won", "proved"};
    bool defends = position->turn != self->attacker;
    struct {
        int count;
        double work;
    } others[LG_COUNT_OF(states)] = {0};
    const json_t *child;
    const char *more = "";
    for (size_t i = 0; (child = node_child(node, i)); i++) {
        if (self->is_whole || (lists_all && (defends || level == 0)) || node_is_current(child) ||
            !node_child(node, 1) || *node_text(child, "advice") ||
            (node_is(child, "open") && node_number(child, "work") >= self->least_work)) {
            print_branch(self, child, position, level,
                         lists_all && (!node_child(node, 1) || (!defends && i == 0)));
            more = "more ";
            continue;
        }
        for (int state = 0; state < LG_COUNT_OF(states); state++) {
            others[state].count += node_is(child, states[state]);
            others[state].work += node_is(child, states[state]) * node_number(child, "work");
        }
    }
    for (int state = 0; state < LG_COUNT_OF(states); state++)
        if (others[state].count) {
            print_columns(states[state], others[state].work, "", false, level);
            printf("%d %s%s%s\n", others[state].count, more, defends ? "defence" : "attack",
                   others[state].count == 1 ? "" : "s");
        }
}

void status_print(json_t *status, const lg_game *line, lg_language language, bool is_whole)
{
    const json_t *top = status_node_after(status, line);
    printer self = {.language = language,
                    .is_whole = is_whole,
                    .least_work = node_number(top, "work") / SMALL_PART};
    lg_color_from_name(node_text(status, "attacker"), &self.attacker, NULL);
    print_question(status);
    print_line(status, &line->positions[0], language);
    print_estimate(json_object_get(status, "estimate"));
    if (!node_child(top, 0)) {
        printf("The position is %s%s.\n", node_text(top, "state"),
               node_is(top, "won")    ? " by the search, but not yet verified"
               : node_is(top, "open") ? ", with too little work to show more"
                                      : "");
        return;
    }
    printf("\n%-7s %5s %5s\n", "", "nodes", "size");
    print_children(&self, top, lg_game_position(line), 0, true);
}
