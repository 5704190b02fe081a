/*
 * A winning move only wastes time if the defender can then keep the winner from winning by any way
 * but back through the main line. That is a safety game: each position on the way is taken to be
 * safe for the defender until it is shown not to be. Whatever is in doubt counts as a real dual.
 */
#include "coach/study_checker.h"
#include "rules/move_list.h"
#include "solver/keymap.h"
#include "tablebase/dtm.h"

enum {
    MAX_DEPTH = 60,
    /* The effort for one move, in positions of a tablebase, and what one that is searched costs. */
    BUDGET = 20000,
    SEARCH_COST = 1000,
    SEARCH_NODES = 2000,
};

typedef enum mark { UNSEEN = LG_KEYMAP_ABSENT, MAIN_LINE, TAKEN_SAFE, ESCAPES } mark;

typedef struct inquiry {
    const lg_checker *checker;
    lg_tables *tables;
    lg_keymap marks;
    LG_ARRAY(uint64_t) taken_safe; /* in order, since each may rest on those before it */
    int nearest;                   /* the main line's distance to the end, or LG_NO_DTM */
    int budget;
    bool failed;
    lg_error *error;
} inquiry;

static mark mark_of(const inquiry *self, const lg_position *position)
{
    return (mark)lg_keymap_get(&self->marks, position->key);
}

static void set_mark(inquiry *self, uint64_t key, mark value)
{
    self->failed |= !lg_keymap_set(&self->marks, key, value, self->error);
}

static bool may_be_lost(inquiry *self, const lg_position *position)
{
    lg_wdl wdl = lg_tables_wdl(self->tables, position, LG_TABLES_MAX_MEN);
    self->budget -= wdl == LG_WDL_ABSENT ? SEARCH_COST : 1;
    if (wdl != LG_WDL_ABSENT)
        return wdl < LG_WDL_DRAW;
    lg_verdict verdict;
    lg_effort effort = {LG_ASK_LOSS, self->checker->deadline_ms, .nodes = SEARCH_NODES};
    self->failed |= !lg_coach_judge(self->checker->coach, position, effort, &verdict, self->error);
    return verdict.least == LG_LOSS;
}

static bool holds(inquiry *self, const lg_position *position, int depth);

/* With the winner to move. */
static bool has_no_way_out(inquiry *self, const lg_position *position, int depth)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        lg_position next = *position;
        lg_play(&next, legal.moves[i]);
        if (mark_of(self, &next) != MAIN_LINE && may_be_lost(self, &next) &&
            !holds(self, &next, depth + 1))
            return false;
    }
    return legal.count > 0;
}

/* Takes the defender's likeliest reply off the list: a return to the main line, or the longest. */
static lg_position next_reply(const inquiry *self, const lg_position *position, lg_move_list *left)
{
    lg_position best = *position;
    int best_index = 0, most = -1;
    for (int i = 0; i < left->count; i++) {
        lg_position next = *position;
        lg_play(&next, left->moves[i]);
        int merit =
            mark_of(self, &next) == MAIN_LINE ? LG_NO_DTM + 1 : abs(lg_dtm_of(self->tables, &next));
        if (merit > most) {
            most = merit;
            best = next;
            best_index = i;
        }
    }
    lg_move_list_remove(left, left->moves[best_index]);
    return best;
}

/* From as near the end as the main line is, the quickest win never meets that. */
static bool is_past_the_main_line(const inquiry *self, const lg_position *position)
{
    return position->halfmove_clock == 0 ||
           (self->nearest != LG_NO_DTM && abs(lg_dtm_of(self->tables, position)) <= self->nearest);
}

/* With the defender to move. */
static bool holds(inquiry *self, const lg_position *position, int depth)
{
    if (mark_of(self, position) != UNSEEN)
        return mark_of(self, position) != ESCAPES;
    if (self->failed || self->budget <= 0 || depth > MAX_DEPTH ||
        is_past_the_main_line(self, position))
        return false;
    size_t first = self->taken_safe.count;
    self->failed |= !LG_ARRAY_PUSH(&self->taken_safe, position->key, self->error);
    set_mark(self, position->key, TAKEN_SAFE);
    lg_move_list left;
    for (lg_legal_moves(position, &left); left.count > 0 && self->budget > 0;) {
        lg_position next = next_reply(self, position, &left);
        if (mark_of(self, &next) == MAIN_LINE ||
            (!is_past_the_main_line(self, &next) && has_no_way_out(self, &next, depth)))
            return true;
    }
    while (self->taken_safe.count > first)
        set_mark(self, self->taken_safe.items[--self->taken_safe.count], UNSEEN);
    set_mark(self, position->key, ESCAPES);
    return false;
}

bool lg_find_time_wasters(const lg_checker *c, lg_move played, lg_move_list *others,
                          lg_move_list *wasters, lg_error *error)
{
    const lg_game *line = &c->study->main_line;
    lg_position after = *lg_game_position(line);
    lg_play(&after, played);
    inquiry self = {.checker = c, .tables = lg_coach_tables(c->coach, after.rules), .error = error};
    self.nearest = abs(lg_dtm_of(self.tables, &after));
    set_mark(&self, after.key, MAIN_LINE);
    for (int ply = 0; ply <= line->plies; ply++)
        set_mark(&self, line->positions[ply].key, MAIN_LINE);

    for (int i = 0; i < others->count; i++) {
        lg_position next = *lg_game_position(line);
        lg_play(&next, others->moves[i]);
        self.budget = BUDGET;
        if (holds(&self, &next, 0))
            wasters->moves[wasters->count++] = others->moves[i];
    }
    for (int i = 0; i < wasters->count; i++)
        lg_move_list_remove(others, wasters->moves[i]);
    lg_keymap_clear(&self.marks);
    free(self.taken_safe.items);
    return !self.failed;
}
