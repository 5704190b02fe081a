#include "cli/jobs/worker.h"

#include "base/clock.h"
#include "cli/library.h"
#include "proof/library.h"
#include "solver/internal.h"

static bool open_library(worker *self, const cli_args *args, lg_error *error)
{
    char shared[LG_PATH_SIZE], own[LG_PATH_SIZE];
    job place = self->job;
    job_place(&place, place.folder, LIBRARY_FOLDER, NULL);
    return (self->library = cli_library_open(job_path(&place, "", shared), error)) &&
           (!cli_data_path(args, LIBRARY_FOLDER, own, NULL) ||
            lg_library_include(self->library, own, error));
}

bool worker_open(worker *self, const cli_args *args, const job *task, const char *line,
                 lg_error *error)
{
    *self = (worker){.job = *task, .line = line, .earlier = job_effort_of(task)};
    bool has_book = !cli_given(args, "no-book") && !cli_given(args, "no-tables");
    if ((has_book && !open_library(self, args, error)) ||
        !cli_solver_open(&self->solver, args, &task->position, self->library, error))
        return false;
    self->solver.title = job_title(task, line, self->title);
    cli_solver_ask_about(&self->solver, task->attacker);
    self->solver.request.keep_proof = true;
    return true;
}

void worker_close(worker *self)
{
    cli_solver_close(&self->solver);
    lg_library_close(self->library);
}

bool worker_share(const worker *self, const lg_proof *proof, const char *line)
{
    if (!self->library || !lg_library_accepts(proof, NULL))
        return false;
    lg_error error;
    lg_game game = {0};
    lg_position start = lg_position_start(lg_proof_root(proof)->rules);
    bool ok = lg_game_init(&game, &start, &error);
    if (ok)
        lg_play_line_name(&game, line, NULL); /* one that does not fit is ignored */
    ok = ok && lg_library_add(self->library, proof, &game, &error) &&
         cli_library_add(self->solver.args, proof, &game, NULL, &error);
    if (!ok)
        cli_fail("%s; the proof is not shared", error.message);
    lg_game_destroy(&game);
    return ok;
}

/* A win that a library has is borrowed from there, so that only one at a time is in memory. */
static job_state collect_proof(worker *self, const job *part, job_state state, uint64_t size,
                               lg_error *error)
{
    char path[LG_PATH_SIZE];
    lg_solver *solver = self->solver.solver;
    lg_book *known = self->library ? cli_book(self->solver.args, NULL) : NULL;
    lg_value value = known ? lg_book_probe(known, &part->position, NULL) : LG_UNKNOWN;
    lg_color winner = value == LG_WIN ? part->position.turn : lg_opponent(part->position.turn);
    if (!job_state_is_result(state) || value == LG_UNKNOWN) {
        lg_proof *proof = cli_solver_load_win(&self->solver, job_path(part, ".lgp", path),
                                              &part->position, error);
        if (!proof)
            return JOB_DAMAGED;
        winner = lg_proof_prover(proof);
        size = lg_proof_size(proof);
        if (worker_share(self, proof, strcmp(part->name, JOB_ROOT) ? part->name : self->line))
            lg_proof_destroy(proof);
        else if (!lg_solver_add_lemma(solver, proof, error))
            return JOB_DAMAGED;
    }
    lg_solver_adopt_rules(solver, part->position.rules, NULL);
    lg_solver_borrow(solver, &part->position, winner, size);
    return winner == part->attacker ? JOB_PROVED : JOB_REFUTED;
}

job_state worker_collect(worker *self, const job *part, lg_error *error)
{
    uint64_t size = 0;
    job_state state = job_state_of(part, &size);
    if (state != JOB_RUNNING && job_has(part, ".lgp"))
        return collect_proof(self, part, state, size, error);
    if (state == JOB_REFUTED)
        lg_solver_deny(self->solver.solver, &part->position, part->attacker);
    return state;
}

bool worker_search(worker *self, lg_solution *solution, lg_error *error)
{
    cli_solver *work = &self->solver;
    cli_solver_resume_from(work, job_path(&self->job, ".checkpoint", self->checkpoint));
    if (!cli_solver_solve(work, solution, error))
        return false;
    if (cli_solver_is_answered(work, solution))
        return true;
    /* A draw too large to verify still shows that the attacker needs another move. */
    lg_solve_request unverified = {work->request.question, .nodes = 1};
    lg_solution glimpse;
    if (!lg_solve(work->solver, &self->job.position, &unverified, &glimpse, error))
        return false;
    if (glimpse.value != LG_WIN && glimpse.value != LG_LOSS)
        *solution = glimpse;
    return true;
}

bool worker_may_redo(const worker *self, lg_error *error)
{
    char path[LG_PATH_SIZE];
    return lg_stored_may_replace(&lg_proof_format, job_path(&self->job, ".lgp", path), error);
}

bool worker_save(const worker *self, const lg_solution *solution, lg_error *error)
{
    static const char word[] = "largesse-refuted 1\n";
    char path[LG_PATH_SIZE];
    if (!worker_may_redo(self, error))
        return false;
    job_effort effort = {self->earlier.nodes + (double)solution->nodes,
                         self->earlier.seconds +
                             (double)(lg_now_ms() - self->solver.start_ms) / 1000};
    if (!job_write_effort(&self->job, effort, error))
        return false;
    job_path(&self->job, ".lgp", path);
    if (solution->value != LG_WIN && solution->value != LG_LOSS) {
        (void)remove(path); /* a damaged one would hide the word */
        return lg_file_write(job_path(&self->job, ".refuted", path), word, sizeof word - 1, error);
    }
    if (!lg_proof_save(solution->proof, path, error))
        return false;
    worker_share(self, solution->proof, self->line);
    return true;
}
