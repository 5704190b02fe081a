#include "cli/solving/desk.h"

#include "base/clock.h"
#include "base/threads.h"
#include "cli/endings.h"
#include "solver/checkpoint.h"

#include <math.h>
#include <unistd.h>

enum { DEFAULT_HASH_MB = 1024, GLANCE_NODES = 100000 };

static void show_progress(void *context, const lg_solve_progress *progress)
{
    const desk *self = context;
    double millions = (double)progress->nodes / 1e6;
    char san[LG_SAN_SIZE] = "";
    if (progress->stage != LG_STAGE_SEARCHING) {
        cli_progress("proved; %s (%.0f million nodes)",
                     progress->stage == LG_STAGE_SHRINKING ? "seeking a better proof" : "verifying",
                     millions);
        return;
    }
    if (lg_is_legal(&self->position, progress->move))
        lg_move_to_san(&self->position, progress->move, cli_language(self->args), san);
    cli_progress("%.0f s, %.0f million nodes, memory %d%%: %s's proof number is %.3g %s",
                 (double)progress->time_ms / 1000, millions, progress->memory_permille / 10,
                 lg_color_name(progress->attacker), progress->effort, san);
}

static bool choose_guide(desk *self, const char *name, lg_error *error)
{
    if (strcmp(name, "mobility") != 0 && !(self->guide = lg_guide_load(name, error)))
        return false;
    lg_solver_set_guide(self->solver, self->guide);
    return true;
}

bool desk_open(desk *self, const cli_args *args, const lg_position *position, lg_error *error)
{
    *self = (desk){.args = args, .position = *position, .start_ms = lg_now_ms()};
    self->request = (lg_solve_request){
        .on_progress = show_progress, .context = self, .cancel = cli_catch_interrupt()};
    if (!cli_given(args, "no-tables") &&
        !(self->tables = cli_open_tables(args, position->rules.stalemate, error)))
        return false;
    lg_solver_options options = {.threads = cli_threads(args, lg_core_count()),
                                 .hash_mb = cli_hash_mb(args, DEFAULT_HASH_MB),
                                 .tables = self->tables,
                                 .use_book = !cli_given(args, "no-book")};
    self->solver = lg_solver_create(&options, error);
    return self->solver && lg_solver_adopt_rules(self->solver, position->rules, error) &&
           (!cli_given(args, "guide") || choose_guide(self, cli_text(args, "guide"), error));
}

void desk_close(desk *self)
{
    lg_solver_destroy(self->solver);
    lg_tables_close(self->tables);
    free(self->guide);
    free(self->steering.items);
}

void desk_ask_about(desk *self, lg_color color)
{
    self->request.question = color == self->position.turn ? LG_ASK_WIN : LG_ASK_LOSS;
}

void desk_limit_time(desk *self, double seconds)
{
    self->request.time_ms = (int64_t)ceil(seconds * 1000);
}

void desk_resume_from(desk *self, const char *checkpoint)
{
    lg_error error;
    self->request.checkpoint = checkpoint;
    if (!lg_checkpoint_check(checkpoint, self->position.rules, &error)) {
        cli_fail("%s; starting afresh", error.message);
        (void)remove(checkpoint);
    }
}

bool desk_add_lemma(desk *self, const char *path, const lg_position *root, lg_color *winner,
                    lg_error *error)
{
    lg_proof *proof = lg_proof_load(path, error);
    if (!proof)
        return false;
    const lg_position *start = lg_proof_root(proof);
    bool fits = lg_proof_claim(proof) == LG_CLAIM_WIN && lg_position_same(start, root) &&
                start->halfmove_clock >= root->halfmove_clock &&
                start->rules.variant == root->rules.variant &&
                start->rules.stalemate == root->rules.stalemate;
    if (fits ? !lg_proof_verify(proof, self->tables, &self->request.cancel, error)
             : !lg_fail(error, LG_ERROR_ILLEGAL, "it is not a win from this position")) {
        lg_proof_destroy(proof);
        return lg_fail_within(error, "%s", path);
    }
    if (winner)
        *winner = lg_proof_prover(proof);
    return lg_solver_add_lemma(self->solver, proof, error);
}

static bool has_tables(const desk *self)
{
    lg_variant variant = self->position.rules.variant;
    return self->tables && variant != LG_TAKEME && variant != LG_CODRUS;
}

static bool build_small_tables(desk *self, lg_error *error)
{
    lg_tables_hooks hooks = cli_tables_hooks();
    bool is_ending = lg_count_men(&self->position) <= LG_SOLVER_TABLE_MEN &&
                     lg_tables_apply(self->tables, &self->position);
    return lg_tables_build_all(self->tables, LG_TABLES_SMALL_MEN, &hooks, error) &&
           (!is_ending || lg_tables_prepare(self->tables, &self->position, &hooks, error));
}

bool desk_solve(desk *self, lg_solution *solution, lg_error *error)
{
    self->request.steering = self->steering.items;
    self->request.steering_count = self->steering.count;
    lg_solve_request request = self->request;
    uint64_t glanced = 0;
    /* A resumed run is no short one, and a glance would hide its checkpoint's nodes. */
    bool resumes = request.checkpoint && access(request.checkpoint, F_OK) == 0;
    if (has_tables(self) && (!request.nodes || request.nodes > 2 * (uint64_t)GLANCE_NODES)) {
        uint64_t start = self->solver->search.nodes;
        bool is_easy =
            !resumes && lg_solver_glance(self->solver, &self->position, &request, GLANCE_NODES);
        if (!is_easy && !build_small_tables(self, error))
            return false;
        glanced = self->solver->search.nodes - start;
    }
    request.nodes -= request.nodes ? glanced : 0;
    if (request.time_ms) {
        int64_t left = request.time_ms - (lg_now_ms() - self->start_ms);
        request.time_ms = left > 1 ? left : 1;
    }
    bool solved = lg_solve(self->solver, &self->position, &request, solution, error);
    solution->nodes += glanced;
    cli_progress_end();
    return solved;
}
