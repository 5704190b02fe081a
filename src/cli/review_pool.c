#include "cli/review_pool.h"

#include "base/error.h"
#include "base/threads.h"
#include "cli/library.h"
#include "cli/tablebases.h"

#include <inttypes.h>
#include <stdlib.h>

enum { HASH_MB_PER_THREAD = 256, LONE_COACH_HASH_MB = 1024 };

typedef struct ticket {
    struct ticket *next;
    review_pool_job job;
    const char *source;
    bool done;
    lg_error error; /* LG_OK while all is well */
} ticket;

typedef struct review_pool {
    const cli_args *args;
    const review_pool_task *task;
    lg_coach_options options;
    lg_library *library;

    pthread_mutex_t reading; /* guards the next five; taken before `printing` */
    int next_operand;
    const char *source;
    FILE *stream;
    lg_pgn_reader *reader;
    int64_t taken;

    pthread_mutex_t printing; /* guards the rest */
    ticket *first, *last;     /* taken and not yet delivered, in order */
    int64_t delivered;
    bool stopped;
    int status;
} review_pool;

static void close_source(review_pool *self)
{
    if (self->reader)
        lg_pgn_reader_destroy(self->reader);
    cli_close_input(self->stream);
    self->reader = NULL;
    self->stream = NULL;
}

static bool open_source(review_pool *self, const char *path, lg_error *error)
{
    self->stream = cli_open_input(path, &self->source, error);
    if (!self->stream)
        return false;
    self->reader =
        cli_pgn_reader(self->args, self->stream, self->source, &self->task->reading, error);
    return self->reader != NULL;
}

/* Gives the ticket a game or an error; false at the end of the input. */
static bool read_game(review_pool *self, ticket *next)
{
    if (self->task->game_count > 0)
        return self->taken < self->task->game_count;
    while (!self->reader || !lg_pgn_reader_has_more(self->reader)) {
        close_source(self);
        if (self->next_operand == self->args->operand_count)
            return false;
        if (!open_source(self, self->args->operands[self->next_operand++], &next->error))
            return true;
    }
    lg_error error;
    next->source = self->source;
    next->job.pgn = cli_read_game(self->reader, &error);
    if (!next->job.pgn || !lg_pgn_main_line(next->job.pgn, &next->job.game, &error))
        next->error = error;
    return true;
}

static void discard(const review_pool *self, ticket *old)
{
    if (self->task->release)
        self->task->release(old->job.result);
    lg_game_destroy(&old->job.game);
    lg_pgn_destroy(old->job.pgn);
    free(old);
}

static ticket *read_ticket(review_pool *self)
{
    ticket *next = calloc(1, sizeof *next + self->task->result_size);
    if (!next) {
        self->status = cli_fail("out of memory");
        return NULL;
    }
    next->job = (review_pool_job){.number = self->taken, .result = next + 1};
    if (!cli_interrupted() && read_game(self, next)) {
        self->taken++;
        return next;
    }
    discard(self, next);
    return NULL;
}

static ticket *take(review_pool *self)
{
    pthread_mutex_lock(&self->reading);
    ticket *next;
    while ((next = read_ticket(self)) && next->job.number < cli_integer(self->args, "skip"))
        discard(self, next);
    if (next) {
        pthread_mutex_lock(&self->printing);
        *(self->first ? &self->last->next : &self->first) = next;
        self->last = next;
        pthread_mutex_unlock(&self->printing);
    }
    pthread_mutex_unlock(&self->reading);
    return next;
}

static void fail_in_game(ticket *failed, const lg_error *error)
{
    failed->error = *error;
    if (failed->job.pgn)
        lg_error_prefix(&failed->error, "%s, line %ld", failed->source, failed->job.pgn->line);
}

static void deliver(review_pool *self, ticket *ready)
{
    lg_error error;
    self->stopped |= ready->error.code != LG_OK && cli_interrupted();
    if (self->stopped)
        return;
    cli_progress_end();
    if (ready->error.code == LG_OK &&
        !self->task->deliver(self->task->context, &ready->job, &error))
        fail_in_game(ready, &error);
    self->stopped = !cli_flush();
    if (!self->stopped && ready->error.code != LG_OK)
        self->status = cli_report_item(&ready->error, cli_given(self->args, "json"));
    self->delivered = ready->job.number + 1;
    cli_progress("%s: %" PRId64 " games done", self->task->doing, self->delivered);
}

/* Returns whether to go on. */
static bool finish(review_pool *self, ticket *finished)
{
    pthread_mutex_lock(&self->printing);
    finished->done = true;
    while (self->first && self->first->done) {
        ticket *ready = self->first;
        self->first = ready->next;
        deliver(self, ready);
        discard(self, ready);
    }
    bool go_on = !self->stopped;
    pthread_mutex_unlock(&self->printing);
    return go_on;
}

static lg_coach *create_coach(const review_pool *self, lg_error *error)
{
    lg_coach *coach = lg_coach_create(&self->options, error);
    if (coach)
        lg_coach_use_library(coach, self->library);
    return coach;
}

static void work(void *context, int index)
{
    (void)index;
    review_pool *self = context;
    lg_coach *coach = NULL;
    for (ticket *next; (next = take(self));) {
        lg_error error;
        if (next->error.code == LG_OK &&
            !((coach || (coach = create_coach(self, &error))) &&
              self->task->work(self->task->context, coach, &next->job, &error)))
            fail_in_game(next, &error);
        if (!finish(self, next))
            break;
    }
    lg_coach_destroy(coach);
}

int review_pool_run(const cli_args *args, const review_pool_task *task)
{
    review_pool self = {
        .args = args,
        .task = task,
        .library = cli_library(args),
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .printing = PTHREAD_MUTEX_INITIALIZER,
        .delivered = cli_integer(args, "skip"),
    };
    lg_error error;
    self.options.hooks = cli_tables_hooks();
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        if (!(self.options.tables[rule] = cli_tables(args, (lg_stalemate)rule, &error)))
            return cli_report(&error);
    size_t threads = (size_t)cli_threads(args, lg_core_count());
    size_t hash_mb =
        cli_hash_mb(args, task->one_at_a_time ? LONE_COACH_HASH_MB : threads * HASH_MB_PER_THREAD);
    size_t coaches = task->one_at_a_time ? 1 : threads;
    self.options.threads = (int)(threads / coaches);
    self.options.hash_mb = (hash_mb + coaches - 1) / coaches;
    lg_run_parallel((int)coaches, work, &self);
    close_source(&self);
    if (!cli_interrupted())
        return self.status;
    lg_fail_cancelled(&error);
    if (self.delivered > 0)
        lg_error_set(&error, LG_ERROR_CANCELLED,
                     "interrupted; the results so far are whole, and --skip %" PRId64 " goes on",
                     self.delivered);
    return cli_report(&error);
}
