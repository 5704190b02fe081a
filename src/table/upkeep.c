/* What the table does unasked: the computer's moves, falling flags and silent pages. */
#include "table/inside.h"

#include "base/clock.h"
#include "table/computer.h"
#include "tablebase/set.h"

#include <stdlib.h>
#include <string.h>

enum { RETRY_MS = 3000, LONGEST_SLEEP_MS = 60000 };

typedef struct search {
    table *table;
    char id[ID_SIZE];
} search;

static void wake_by(table *self, int64_t time)
{
    if (time < self->wakes_at) {
        self->wakes_at = time;
        pthread_cond_signal(&self->wake);
    }
}

void upkeep_retry_later(table *self, entry *open, int64_t now)
{
    open->retry_at = now + RETRY_MS;
    wake_by(self, open->retry_at);
}

static void run_search(void *argument, worker *hand);

bool upkeep_start_search(table *self, entry *open)
{
    if (open->searching)
        return true;
    search *job = malloc(sizeof *job);
    if (!job)
        return false;
    job->table = self;
    memcpy(job->id, open->game.id, ID_SIZE);
    open->searching = pool_submit(self->searches, run_search, job);
    if (!open->searching)
        free(job);
    return open->searching;
}

static bool computer_to_act(const sitting *game)
{
    return game->seats[sitting_actor(game)].level && sitting_result(game) == LG_ONGOING;
}

void upkeep_follow_up(table *self, entry *open, int64_t now)
{
    wake_by(self, sitting_deadline(&open->game));
    if (!self->closing && !open->retry_at && computer_to_act(&open->game) &&
        !upkeep_start_search(self, open))
        upkeep_retry_later(self, open, now);
}

/* The question is put when a worker is free, so that it sees the time that is really left. */
static bool put_question(table *self, const char *id, question *asked)
{
    pthread_mutex_lock(&self->lock);
    entry *open = table_find_open(self, id);
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = self->options.hash_mb;
    const sitting *game = open ? &open->game : NULL;
    bool wanted = game && !self->closing && sitting_result(game) == LG_ONGOING &&
                  (computer_to_act(game) || game->seats[sitting_actor(game)].hints) &&
                  question_init(asked, game, &options, lg_now_ms());
    if (open && !wanted)
        open->searching = false;
    pthread_mutex_unlock(&self->lock);
    return wanted;
}

static void take_answer(table *self, entry *open, const question *asked, const answer *found)
{
    refusal ignored;
    sitting *game = &open->game;
    int64_t now = lg_now_ms();
    if (!question_still_open(asked, game)) {
        upkeep_follow_up(self, open, now);
    } else if (sitting_check_flag(game, now)) {
        table_commit(self, open, NULL, now, NULL, &ignored);
    } else if (found && !computer_to_act(game)) {
        game->hint = found->move;
        table_commit(self, open, NULL, now, NULL, &ignored);
    } else if (found && sitting_choose(game, found->move, now, &ignored)) {
        game->computer_centipawns = found->centipawns;
        table_commit(self, open, NULL, now, NULL, &ignored);
    } else {
        upkeep_retry_later(self, open, now);
    }
}

static void run_search(void *argument, worker *hand)
{
    search *job = argument;
    table *self = job->table;
    question asked;
    if (put_question(self, job->id, &asked)) {
        answer found = {0};
        asked.options.tables =
            lg_tb_set_ready(self->options.tablebases, asked.game.positions->rules);
        bool answered = computer_think(&asked, hand, &found);
        pthread_mutex_lock(&self->lock);
        entry *open = table_find_open(self, job->id);
        if (open) {
            open->searching = false;
            take_answer(self, open, &asked, answered ? &found : NULL);
        }
        pthread_mutex_unlock(&self->lock);
        question_destroy(&asked);
    }
    free(job);
}

static void attend(table *self, entry *open, int64_t now)
{
    refusal ignored;
    if (open->retry_at && open->retry_at <= now)
        open->retry_at = 0;
    if (open->retry_at)
        wake_by(self, open->retry_at);
    if (sitting_catch_up(&open->game, now))
        table_commit(self, open, NULL, now, NULL, &ignored);
    else
        upkeep_follow_up(self, open, now);
}

void *upkeep_keep_time(void *argument)
{
    table *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->closing) {
        int64_t now = lg_now_ms();
        if (now >= self->wakes_at) {
            self->wakes_at = now + LONGEST_SLEEP_MS;
            for (int i = self->count - 1; i >= 0; i--)
                attend(self, self->entries[i], now);
        }
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        int64_t nanoseconds = until.tv_nsec + (self->wakes_at - now) * 1000000;
        until.tv_sec += nanoseconds / 1000000000;
        until.tv_nsec = nanoseconds % 1000000000;
        pthread_cond_timedwait(&self->wake, &self->lock, &until);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}
