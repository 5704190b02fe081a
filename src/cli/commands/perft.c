#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"
#include "cli/cli.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_DEPTH = 100, ENOUGH_JOBS = 1000, SHALLOWEST_HASHED = 3 };

/* Threads share entries without locks: a torn one fails its check, which is key ^ count. */
typedef struct entry {
    _Atomic uint64_t check, count;
} entry;

typedef struct job {
    lg_position position;
    int first_move; /* its index among the root's moves */
} job;

typedef struct perft {
    entry *table;
    size_t entries;
    job *jobs;
    int job_count, job_depth;
    atomic_int next_job;
    _Atomic uint64_t counts[LG_MAX_MOVES];
} perft;

static uint64_t count_lines(perft *self, const lg_position *position, int depth)
{
    if (!self->table || depth < SHALLOWEST_HASHED)
        return lg_perft(position, depth);
    uint64_t key = position->key ^ lg_mix((uint64_t)depth);
    entry *slot = &self->table[key % self->entries];
    uint64_t count = atomic_load_explicit(&slot->count, memory_order_relaxed);
    if ((atomic_load_explicit(&slot->check, memory_order_relaxed) ^ count) == key)
        return count;

    lg_move_list legal;
    lg_legal_moves(position, &legal);
    count = 0;
    for (int i = 0; i < legal.count; i++) {
        lg_position next = *position;
        lg_play(&next, legal.moves[i]);
        count += count_lines(self, &next, depth - 1);
    }
    atomic_store_explicit(&slot->count, count, memory_order_relaxed);
    atomic_store_explicit(&slot->check, key ^ count, memory_order_relaxed);
    return count;
}

static void work(void *context, int thread)
{
    (void)thread;
    perft *self = context;
    for (int index; (index = self->next_job++) < self->job_count;) {
        cli_progress("perft: part %d of %d", index + 1, self->job_count);
        const job *next = &self->jobs[index];
        self->counts[next->first_move] += count_lines(self, &next->position, self->job_depth);
    }
}

/* Replaces each job by one for each of its moves. */
static bool split_jobs(perft *self, bool at_root, lg_error *error)
{
    size_t room = 1;
    for (int i = 0; i < self->job_count; i++)
        room += lg_perft(&self->jobs[i].position, 1);
    job *jobs = malloc(room * sizeof *jobs);
    if (!jobs)
        return lg_fail_memory(error);
    int count = 0;
    for (int i = 0; i < self->job_count; i++) {
        lg_move_list legal;
        lg_legal_moves(&self->jobs[i].position, &legal);
        for (int move = 0; move < legal.count; move++) {
            jobs[count] = (job){self->jobs[i].position, at_root ? move : self->jobs[i].first_move};
            lg_play(&jobs[count++].position, legal.moves[move]);
        }
    }
    free(self->jobs);
    self->jobs = jobs;
    self->job_count = count;
    self->job_depth--;
    return true;
}

static bool prepare(perft *self, const lg_position *root, size_t hash_mb, lg_error *error)
{
    self->entries = (hash_mb << 20) / sizeof(entry);
    self->table = hash_mb ? lg_large_alloc(hash_mb << 20) : NULL;
    self->jobs = malloc(sizeof(job));
    if (!self->jobs || (hash_mb && !self->table))
        return lg_fail_memory(error);
    self->jobs[self->job_count++] = (job){*root, 0};
    for (bool at_root = true; self->job_depth > 0 && self->job_count < ENOUGH_JOBS; at_root = false)
        if (!split_jobs(self, at_root, error))
            return false;
    return true;
}

static void print_divided(const perft *self, const lg_position *root, bool as_json)
{
    lg_move_list legal;
    lg_legal_moves(root, &legal);
    for (int i = 0; i < legal.count; i++) {
        char uci[LG_UCI_SIZE];
        uint64_t count = self->counts[i];
        lg_move_to_uci(legal.moves[i], uci);
        if (as_json)
            cli_print_json(json_pack("{s:s, s:I}", "uci", uci, "count", (json_int_t)count));
        else
            printf("%s: %" PRIu64 "\n", uci, count);
    }
}

static int run(const cli_args *args)
{
    lg_error error;
    int64_t depth;
    if (!cli_parse_integer("DEPTH", args->operands[0], 0, MAX_DEPTH, &depth, &error))
        return cli_misuse(args, "%s", error.message);

    lg_position root;
    perft self = {.job_depth = (int)depth};
    bool ready =
        cli_position(args, &root, &error) && prepare(&self, &root, cli_hash_mb(args, 0), &error);
    if (ready) {
        lg_run_parallel(cli_threads(args, 1), work, &self);
        cli_progress_end();
        if (cli_given(args, "divide") && depth > 0)
            print_divided(&self, &root, cli_given(args, "json"));
        uint64_t total = 0;
        for (int i = 0; i < LG_MAX_MOVES; i++)
            total += self.counts[i];
        printf("%" PRIu64 "\n", total);
    }
    free(self.jobs);
    lg_large_free(self.table, self.entries * sizeof(entry));
    return ready ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"divide", CLI_FLAG, .help = "first list the count after each move"},
    {0},
};

const cli_command perft_command = {
    .name = "perft",
    .operands = "DEPTH",
    .summary = "count the lines of a given length, to test move generation",
    .description = "It ignores draws, and uses one thread and no hash table unless asked. The last "
                   "line is the count alone.",
    .example = "6\n5 --variant chess --divide --threads 2 --hash 64",
    .shared = CLI_POSITION | CLI_THREADS | CLI_HASH | CLI_JSON,
    .options = options,
    .run = run,
};
