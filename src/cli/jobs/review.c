#include "cli/jobs/review.h"

#include "base/compiler.h"
#include "cli/jobs/reconsider.h"

size_t tally_unfinished(const tally *self)
{
    size_t count = 0;
    for (job_state state = JOB_RUNNING; state < JOB_SPLIT; state++)
        count += self->jobs[state].count;
    return count;
}

void tally_destroy(tally *self)
{
    for (job_state state = 0; state <= JOB_SPLIT; state++)
        free(self->jobs[state].items);
    *self = (tally){0};
}

/* Forgets the jobs that were counted since `earlier`, which is a copy of it. */
static void tally_rewind(tally *self, const tally *earlier)
{
    for (job_state state = 0; state <= JOB_SPLIT; state++)
        self->jobs[state].count = earlier->jobs[state].count;
}

typedef struct reviewer {
    const cli_args *args;
    bool mends;
    tally *found;
    lg_error *error;
} reviewer;

static bool review(const reviewer *self, plan *current);

/* If the split job comes to a result, that is counted in place of its parts. */
static bool review_below(const reviewer *self, const job *part, int depth)
{
    plan below;
    tally before = *self->found;
    bool ok = plan_read_below(&below, part, depth, self->error) && review(self, &below);
    size_t gaps = tally_unfinished(self->found) + self->found->jobs[JOB_REFUTED].count -
                  tally_unfinished(&before) - before.jobs[JOB_REFUTED].count;
    if (ok && gaps == 0 && job_state_of(part, NULL) == JOB_SPLIT)
        ok = plan_cut_again(&below, self->args, (cut_request){.count = 2}, self->error);
    if (job_state_of(part, NULL) != JOB_SPLIT)
        tally_rewind(self->found, &before);
    plan_destroy(&below);
    return ok;
}

static bool count_job(const reviewer *self, worker *work, const job *part, int depth,
                      bool *is_refuted)
{
    if (job_state_of(part, NULL) == JOB_SPLIT && !review_below(self, part, depth + 1))
        return false;
    if (job_state_of(part, NULL) == JOB_SPLIT)
        return true;
    job_state state = worker_collect(work, part, self->error);
    if (cli_interrupted())
        return lg_fail_cancelled(self->error);
    if (state == JOB_DAMAGED)
        cli_fail("%s", self->error->message);
    if (self->mends && (state == JOB_MISSING || state == JOB_STOPPED || state == JOB_DAMAGED))
        job_seed(part, &work->job);
    *is_refuted |= state == JOB_REFUTED;
    return LG_ARRAY_PUSH(&self->found->jobs[state], *part, self->error);
}

static bool count_jobs(const reviewer *self, const plan *current, bool *is_refuted)
{
    worker work;
    bool ok = worker_open(&work, self->args, &current->root, current->line, self->error);
    *is_refuted = false;
    for (size_t i = current->open_start; ok && i < current->jobs.count; i++) {
        cli_progress("checking %s", current->jobs.items[i].name);
        ok = count_job(self, &work, &current->jobs.items[i], current->depth, is_refuted);
    }
    worker_close(&work);
    return ok;
}

/* A search too short to turn away from a refuted job leaves it in the plan, so each is longer. */
static bool review(const reviewer *self, plan *current)
{
    tally before = *self->found;
    cut_request request = self->mends ? cut_request_of(self->args) : (cut_request){0};
    size_t open = current->jobs.count - current->open_start;
    request.count = (size_t)lg_max(2, (int)(current->depth > 0 ? open : request.count));
    if (self->mends && plan_reconsider(current) &&
        !plan_cut_again(current, self->args, request, self->error))
        return false;
    for (bool is_refuted; count_jobs(self, current, &is_refuted); request.nodes *= 2) {
        if (!is_refuted || !self->mends)
            return tally_unfinished(self->found) == tally_unfinished(&before) ||
                   LG_ARRAY_PUSH(&self->found->jobs[JOB_SPLIT], current->root, self->error);
        tally_rewind(self->found, &before);
        if (!plan_cut_again(current, self->args, request, self->error))
            return false;
        request.seconds *= 2;
    }
    return false;
}

bool plan_review(plan *self, const cli_args *args, bool mends, tally *found, lg_error *error)
{
    worker work;
    *found = (tally){0};
    bool ok = worker_open(&work, args, &self->root, self->line, error);
    bool is_finished = ok && job_state_is_result(worker_collect(&work, &self->root, error));
    worker_close(&work);
    return is_finished || (ok && review(&(reviewer){args, mends, found, error}, self));
}
