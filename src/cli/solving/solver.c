#include "cli/solving/solver.h"

#include "base/clock.h"
#include "base/threads.h"
#include "cli/solving/long_search.h"
#include "cli/status/naming.h"
#include "cli/tablebases.h"
#include "rules/bitboard.h"
#include "solver/internal.h"
#include "tablebase/estimate.h"

#include <math.h>
#include <unistd.h>

enum { DEFAULT_HASH_MB = 1024, GLANCE_NODES = 100000, OTHER_RULE_NODES = 1000000, QUIET_MS = 1000 };

static bool is_out_of_time(void *context)
{
    const cli_solver *self = context;
    return lg_cancelled(&self->request.cancel) ||
           (self->request.time_ms && lg_now_ms() - self->start_ms >= self->request.time_ms);
}

/* A failure only leaves the search to do without. */
static void build_wanted_table(cli_solver *self)
{
    lg_class wanted = lg_most_wanted_class(self->tables, true);
    lg_tables_hooks hooks = cli_tables_hooks();
    hooks.cancel = (lg_cancel){is_out_of_time, self};
    lg_error error;
    if (!wanted)
        return;
    cli_announce_table(self->tables, wanted);
    self->builds_five_men =
        lg_tables_build(self->tables, lg_class_material(wanted), &hooks, &error);
    if (!self->builds_five_men)
        cli_fail("%s; the tables that are finished stay", error.message);
}

static void show_progress(void *context, const lg_solve_progress *progress)
{
    cli_solver *self = context;
    double millions = (double)progress->nodes / 1e6;
    const lg_proof *writing = self->solver->writing;
    char san[LG_SAN_SIZE] = "";
    self->stage = progress->stage;
    long_search_note(self->long_search, progress, self->request.question);
    if (progress->time_ms < QUIET_MS)
        return;
    if (progress->stage == LG_STAGE_SHRINKING)
        cli_progress("proved; seeking a better proof (%.0f million nodes)", millions);
    if (progress->stage == LG_STAGE_VERIFYING)
        cli_progress("writing and verifying the proof: %u choices (%.0f million nodes)",
                     writing ? writing->count : 0, millions);
    if (progress->stage != LG_STAGE_SEARCHING)
        return;
    if (self->builds_five_men)
        build_wanted_table(self);
    if (lg_is_legal(&self->position, progress->move))
        lg_move_to_san(&self->position, progress->move, cli_language(self->args), san);
    cli_progress("%.0f s, %.0f million nodes, memory %d%%: %s's proof number is %.3g %s",
                 (double)progress->time_ms / 1000, millions, progress->memory_permille / 10,
                 lg_color_name(progress->attacker), progress->effort, san);
}

static void show_warning(void *context, const char *message)
{
    cli_solver *self = context;
    self->is_unsaved = true;
    cli_fail("%s; what the search has learned is not saved", message);
}

bool cli_solver_open(cli_solver *self, const cli_args *args, const lg_position *position,
                     lg_library *library, lg_error *error)
{
    *self = (cli_solver){
        .args = args, .position = *position, .start_ms = lg_now_ms(), .other_value = LG_UNKNOWN};
    self->request = (lg_solve_request){
        .on_progress = show_progress, .context = self, .cancel = cli_catch_interrupt()};
    if (!cli_given(args, "no-tables") &&
        !(self->tables = cli_tables(args, position->rules.stalemate, error)))
        return false;
    lg_solver_options options = {.threads = cli_threads(args, lg_core_count()),
                                 .hash_mb = cli_hash_mb(args, DEFAULT_HASH_MB),
                                 .tables = self->tables,
                                 .use_book = !cli_given(args, "no-book")};
    const char *guide = cli_text(args, "guide");
    if (position->rules.variant == LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "the solver is for the forms of antichess only");
    if (!(self->solver = lg_solver_create(&options, error)))
        return false;
    lg_solver_use_library(self->solver, library);
    lg_solver_on_warning(self->solver, show_warning, self);
    lg_book *book = self->solver->book;
    self->is_in_book = book && lg_book_probe(book, position, NULL) != LG_UNKNOWN;
    return !guide ||
           lg_solver_load_guide(self->solver, strcmp(guide, "mobility") ? guide : NULL, error);
}

void cli_solver_close(cli_solver *self)
{
    long_search_close(self->long_search);
    adviser_destroy(self->adviser);
    lg_solver_destroy(self->solver);
    free(self->steering.items);
}

bool cli_solver_use_adviser(cli_solver *self, uint64_t least_work, lg_error *error)
{
    self->adviser =
        adviser_create(self->solver, least_work, (lg_cancel){is_out_of_time, self}, error);
    return self->adviser != NULL;
}

void cli_solver_ask_about(cli_solver *self, lg_color color)
{
    self->request.question = color == self->position.turn ? LG_ASK_WIN : LG_ASK_LOSS;
}

void cli_solver_limit_time(cli_solver *self, double seconds)
{
    self->request.time_ms = (int64_t)ceil(seconds * 1000);
}

void cli_solver_resume_from(cli_solver *self, const char *checkpoint)
{
    lg_error error;
    self->request.checkpoint = checkpoint;
    if (lg_checkpoint_check(checkpoint, self->position.rules, &error))
        return;
    if (lg_checkpoint_remove(checkpoint, &error)) {
        cli_fail("%s; starting afresh", error.message);
    } else {
        cli_fail("%s; this search will not be saved", error.message);
        self->request.checkpoint = NULL;
    }
}

bool cli_win_serves(const lg_position *root, const lg_position *position)
{
    return lg_position_same(root, position) && root->halfmove_clock >= position->halfmove_clock &&
           root->rules.variant == position->rules.variant &&
           root->rules.stalemate == position->rules.stalemate;
}

lg_proof *cli_solver_load_win(cli_solver *self, const char *path, const lg_position *position,
                              lg_error *error)
{
    lg_proof *proof = lg_proof_load(path, error);
    if (!proof)
        return NULL;
    bool fits =
        lg_proof_claim(proof) == LG_CLAIM_WIN && cli_win_serves(lg_proof_root(proof), position);
    if (fits ? lg_proof_verify(proof, self->tables, &(lg_cancel){is_out_of_time, self}, error)
             : lg_fail(error, LG_ERROR_ILLEGAL, "it is not a win from this position"))
        return proof;
    lg_proof_destroy(proof);
    lg_error_prefix(error, "%s", path);
    return NULL;
}

static bool has_tables(const cli_solver *self)
{
    lg_variant variant = self->position.rules.variant;
    return self->tables && variant != LG_TAKEME && variant != LG_CODRUS;
}

void cli_solver_use_five_men(cli_solver *self)
{
    self->builds_five_men = has_tables(self);
    lg_solver_use_five_men(self->solver, true);
}

/* Being stopped is no failure: the tablebases that are finished stay, and the search does without.
 */
static bool build_small_tables(cli_solver *self, lg_error *error)
{
    lg_tables_hooks hooks = cli_tables_hooks();
    hooks.cancel = (lg_cancel){is_out_of_time, self};
    bool is_ending = lg_count_men(&self->position) <= LG_PROOF_TABLE_MEN &&
                     lg_tables_apply(self->tables, &self->position);
    if (lg_tables_build_all(self->tables, LG_TABLES_SMALL_MEN, &hooks, error) &&
        (!is_ending || lg_tables_prepare(self->tables, &self->position, &hooks, error)))
        return true;
    if (error->code != LG_ERROR_CANCELLED)
        return false;
    cli_fail("stopped while building endgame tables; the next run goes on with them");
    return true;
}

bool cli_solver_is_answered(const cli_solver *self, const lg_solution *solution)
{
    return solution->value != LG_UNKNOWN ||
           (self->request.question == LG_ASK_WIN && solution->cannot_win) ||
           (self->request.question == LG_ASK_LOSS && solution->cannot_lose);
}

/* What is left of the request after `nodes` have been searched. */
static lg_solve_request remainder_of(const cli_solver *self, uint64_t nodes)
{
    lg_solve_request request = self->request;
    int64_t left = request.time_ms - (lg_now_ms() - self->start_ms);
    request.time_ms = !request.time_ms ? 0 : left > 1 ? left : 1;
    request.nodes = !request.nodes ? 0 : request.nodes > nodes ? request.nodes - nodes : 1;
    return request;
}

/* A short search, after which the tablebases are built unless it has shown that they are not
 * needed. */
static bool glance(cli_solver *self, lg_solution *solution, lg_error *error)
{
    lg_solve_request brief = remainder_of(self, 0);
    /* A resumed run is no short one, and a glance would hide its checkpoint's nodes. */
    bool resumes = brief.checkpoint && access(brief.checkpoint, F_OK) == 0;
    brief.nodes = GLANCE_NODES;
    brief.checkpoint = NULL;
    brief.keep_proof = brief.shortest = false;
    brief.shrink_nodes = 0;
    return (resumes || lg_solve(self->solver, &self->position, &brief, solution, error)) &&
           (cli_solver_is_answered(self, solution) || build_small_tables(self, error));
}

bool cli_solver_solve(cli_solver *self, lg_solution *solution, lg_error *error)
{
    char title[SEARCH_TITLE_SIZE];
    if (self->request.checkpoint && !self->long_search)
        self->long_search = long_search_open(
            self->solver, self->request.checkpoint, &self->position,
            self->title ? self->title : search_title(self->args, title), self->adviser);
    lg_solution first = {.value = LG_UNKNOWN};
    bool is_long = !self->request.nodes || self->request.nodes > 2 * (uint64_t)GLANCE_NODES;
    if (has_tables(self) && is_long && !self->is_in_book && !glance(self, &first, error))
        return false;
    lg_solve_request request = remainder_of(self, first.nodes);
    bool solved = lg_solve(self->solver, &self->position, &request, solution, error);
    solution->nodes += first.nodes;
    if (solved)
        long_search_end(self->long_search, solution, request.question,
                        cli_solver_is_answered(self, solution));
    cli_progress_end();
    return solved;
}

/* The rule can only turn a win into a draw. */
void cli_solver_try_other_rule(cli_solver *self, const lg_solution *solution)
{
    bool is_off = cli_fifty_moves_off(self->args);
    self->other_value = solution->value;
    if (solution->value == LG_UNKNOWN || (solution->value == LG_DRAW) == is_off)
        return;
    lg_solve_request brief = {.time_ms = remainder_of(self, 0).time_ms,
                              .nodes = OTHER_RULE_NODES,
                              .cancel = self->request.cancel};
    lg_solution other;
    lg_solver_set_fifty_moves(self->solver, is_off);
    self->other_value =
        lg_solve(self->solver, &self->position, &brief, &other, NULL) ? other.value : LG_UNKNOWN;
    lg_solver_set_fifty_moves(self->solver, !is_off);
}
