#include "cli/solving/long_search.h"

#include "base/clock.h"
#include "cli/output.h"
#include "cli/solving/sqlite_wins.h"
#include "cli/status/advice.h"
#include "cli/status/annex.h"
#include "cli/status/naming.h"
#include "cli/status/node.h"

#include <unistd.h>

enum { BRANCHES = 4000 };

/* The status is written whenever the run has grown by a part, within these bounds. */
enum { FIRST_STATUS_MS = 900, MOST_STATUS_MS = 5000, STATUS_PART = 10 };

struct long_search {
    lg_solver *solver;
    char checkpoint[LG_PATH_SIZE], name[SEARCH_TITLE_SIZE];
    int lock;
    lg_win_store *store;
    status_heading heading;
    lg_survey survey;
    adviser *adviser;                  /* borrowed; or NULL */
    int64_t earlier_nodes, earlier_ms; /* of the runs before this one */
    int64_t start_ms, due_ms;
    uint64_t start_nodes;
    bool is_mute;        /* the status cannot be written */
    bool has_bad_advice; /* and that has been said */
};

static void count_earlier_runs(long_search *self)
{
    lg_error error;
    lg_position root;
    json_t *status = status_read(self->checkpoint, &error);
    if (!status && error.code == LG_ERROR_UNSUPPORTED) {
        cli_fail("%s, and is left alone", error.message);
        self->is_mute = true;
    }
    if (status && status_root(status, &root, NULL) &&
        lg_position_same(&root, &self->heading.position)) {
        self->earlier_nodes = (int64_t)node_number(status, "nodes");
        self->earlier_ms = (int64_t)(node_number(status, "seconds") * 1000);
        lg_color attacker = strcmp(node_text(status, "attacker"), "white") ? LG_BLACK : LG_WHITE;
        self->heading.peaks[attacker] = node_number(json_object_get(status, "tree"), "peak");
    }
    json_decref(status);
}

static void take_advice(long_search *self)
{
    lg_error error;
    bool is_read =
        advice_read(self->checkpoint, self->heading.position.rules, &self->solver->advice, &error);
    if (!is_read && !self->has_bad_advice)
        cli_fail("%s; the search takes no advice", error.message);
    self->has_bad_advice = !is_read;
}

static void ask_adviser(long_search *self)
{
    lg_error error;
    if (self->adviser && !adviser_advise(self->adviser, &self->survey, &self->heading.position,
                                         self->heading.attacker, &error)) {
        cli_fail("%s; the engine gives no more advice", error.message);
        self->adviser = NULL;
    }
}

static bool open_store(long_search *self, lg_error *error)
{
    lg_rules rules = self->heading.position.rules;
    char name[LG_PATH_SIZE], path[LG_PATH_SIZE];
    return lg_path_format(name, error, "wins-%s-%s.sqlite", lg_variant_name(rules.variant),
                          lg_stalemate_name(rules.stalemate)) &&
           annex_path(self->checkpoint, name, path, error) &&
           ((self->store = sqlite_wins_open(path)) || lg_fail_memory(error)) &&
           lg_solver_use_store(self->solver, rules, self->store, error);
}

long_search *long_search_open(lg_solver *solver, const char *checkpoint,
                              const lg_position *position, const char *name, adviser *engine)
{
    long_search *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->solver = solver;
    self->adviser = engine;
    snprintf(self->checkpoint, sizeof self->checkpoint, "%s", checkpoint);
    snprintf(self->name, sizeof self->name, "%s", name ? name : "");
    self->heading = (status_heading){*position, name ? self->name : NULL, position->turn};
    self->start_ms = lg_now_ms();
    self->start_nodes = solver->search.nodes;
    self->due_ms = self->start_ms + FIRST_STATUS_MS;

    lg_error error;
    annex_tidy(checkpoint);
    count_earlier_runs(self);
    if ((self->lock = annex_lock(checkpoint, &error)) < 0 || !open_store(self, &error)) {
        cli_fail("%s; this search has no store, status or advice", error.message);
        long_search_close(self);
        return NULL;
    }
    take_advice(self);
    return self;
}

static void write_status(long_search *self)
{
    const lg_search *search = &self->solver->search;
    status_heading *heading = &self->heading;
    lg_error error;
    heading->nodes = self->earlier_nodes + (int64_t)(search->nodes - self->start_nodes);
    heading->time_ms = self->earlier_ms + lg_now_ms() - self->start_ms;
    if (self->survey.items[0].standing == LG_STANDING_OPEN)
        heading->peaks[heading->attacker] =
            fmax(heading->peaks[heading->attacker], self->survey.items[0].size);
    heading->memory_permille = lg_graph_permille(&search->graph);
    heading->stored_wins = (int64_t)search->graph.overflow.key_count;
    if (!self->is_mute && !status_write(self->checkpoint, heading, &self->survey, &error)) {
        cli_fail("%s; the search's status is not kept up", error.message);
        self->is_mute = true;
    }
    int64_t now = lg_now_ms(), wait = (now - self->start_ms) / STATUS_PART;
    self->due_ms = now + (wait < MOST_STATUS_MS ? wait : MOST_STATUS_MS);
}

static bool take_survey(long_search *self, lg_question question)
{
    status_heading *heading = &self->heading;
    heading->attacker = question == LG_ASK_VALUE
                            ? lg_survey_favourite(self->solver, &heading->position)
                            : (lg_color)(heading->position.turn ^ (question == LG_ASK_LOSS));
    self->survey.count = 0;
    return lg_survey_take(self->solver, &heading->position, heading->attacker, BRANCHES,
                          &self->survey, NULL);
}

void long_search_note(long_search *self, const lg_solve_progress *progress, lg_question question)
{
    if (!self)
        return;
    /* Past the search the tree stays as it ended, and a stage may have no further reports. */
    bool was_searching = self->heading.stage == LG_STAGE_SEARCHING;
    bool is_due = progress->stage != self->heading.stage
                      ? lg_now_ms() - self->start_ms >= FIRST_STATUS_MS
                      : lg_now_ms() >= self->due_ms;
    self->heading.stage = progress->stage;
    take_advice(self);
    if (was_searching && (is_due || progress->stage != LG_STAGE_SEARCHING))
        take_survey(self, question);
    if (!self->survey.count)
        return;
    /* Only a win that the verifier has accepted is shrunk. */
    if (progress->stage == LG_STAGE_SHRINKING && self->survey.items[0].standing == LG_STANDING_WON)
        self->survey.items[0].standing = LG_STANDING_PROVED;
    if (is_due)
        write_status(self);
    if (is_due && progress->stage == LG_STAGE_SEARCHING)
        ask_adviser(self);
}

void long_search_end(long_search *self, const lg_solution *solution, lg_question question,
                     bool is_answered)
{
    if (!self || access(self->checkpoint, F_OK) != 0)
        return;
    if (!take_survey(self, question))
        return;
    lg_branch *root = &self->survey.items[0];
    if (solution->value ==
        (self->heading.attacker == self->heading.position.turn ? LG_WIN : LG_LOSS))
        *root = (lg_branch){-1, .standing = LG_STANDING_PROVED, root->work,
                            (float)solution->proof_size};
    self->heading.is_finished = is_answered;
    write_status(self);
}

void long_search_close(long_search *self)
{
    if (!self)
        return;
    lg_solver_use_store(self->solver, self->solver->rules, NULL, NULL);
    sqlite_wins_close(self->store);
    if (self->lock >= 0)
        close(self->lock);
    annex_tidy(self->checkpoint);
    free(self->survey.items);
    free(self);
}
