#include "base/clock.h"
#include "base/cpu.h"
#include "base/error.h"
#include "engine/search.h"

enum { NODES_BETWEEN_POLLS = 1024 };

static root_search *search_for(lg_variant variant)
{
    if (variant != LG_CHESS)
        return lg_search_antichess_root;
#ifdef __x86_64__
    if (lg_cpu_has(LG_CPU_FAST_PEXT))
        return lg_search_chess_root_bmi2;
#endif
    return lg_search_chess_root_portable;
}

void lg_worker_begin(worker *self, search *shared, bool is_main)
{
    const lg_position *position = lg_game_position(shared->game);
    lg_evaluator_init(&self->evaluator, position->rules.variant, shared->network);
    self->search = shared;
    self->movegen = lg_movegen_for(position->rules.variant);
    self->search_root_move = search_for(position->rules.variant);
    self->is_main = is_main;
    self->stopped = false;
    self->swamped_at = UINT64_MAX;
    self->has_move = !is_main;
    self->plays_opponent = shared->opponent.rating > 0 || shared->opponent.contempt > 0;
    self->sight = lg_handicap_sight(&shared->handicap, position, shared->game_seed);
    self->noise = shared->handicap.noise;
    self->table_men = shared->tables ? shared->options->table_men : 0;
    self->nodes = self->next_poll = self->table_hits = 0;
    self->shared_nodes = self->shared_table_hits = 0;
    root_frame(self)->position = *position;
    for (int i = 0; i < LG_COUNT_OF(self->frames); i++) {
        self->frames[i].ply = i - FRAMES_BEFORE_ROOT;
        self->frames[i].killer = LG_NO_MOVE;
        self->frames[i].cutoffs = 0;
    }
    /* No pawn ever arrives on its own back rank, so that history is free to stand for no move. */
    for (int i = 0; i < FRAMES_BEFORE_ROOT; i++) {
        self->frames[i].continuation = &self->histories.continuation[LG_WHITE][LG_PAWN][i];
        self->frames[i].evaluation = SCORE_NONE;
    }
    if (self->logs[2] == 0)
        for (int i = 1; i < LG_COUNT_OF(self->logs); i++)
            self->logs[i] = (uint8_t)lround(16 * log(i));
}

uint64_t lg_search_nodes(const search *shared)
{
    uint64_t nodes = shared->workers[0].nodes + shared->proof_nodes;
    for (int i = 1; i < shared->options->threads; i++)
        nodes += atomic_load_explicit(&shared->workers[i].shared_nodes, memory_order_relaxed);
    return nodes;
}

int64_t lg_search_time_used(search *shared)
{
    const lg_search_hooks *hooks = shared->hooks;
    int64_t now = lg_now_us();
    if (hooks->is_pondering && hooks->is_pondering(hooks->context)) {
        shared->clock_started_us = now;
        return -1;
    }
    return now - shared->clock_started_us;
}

void lg_worker_poll(worker *self)
{
    search *shared = self->search;
    atomic_store_explicit(&self->shared_nodes, self->nodes, memory_order_relaxed);
    atomic_store_explicit(&self->shared_table_hits, self->table_hits, memory_order_relaxed);
    uint64_t stride = NODES_BETWEEN_POLLS;
    bool is_swamped = self->nodes >= self->swamped_at;
    if (self->is_main) {
        uint64_t nodes = lg_search_nodes(shared);
        bool out_of_nodes = nodes >= shared->node_limit;
        if (!out_of_nodes && shared->node_limit - nodes < stride)
            stride = shared->node_limit - nodes;
        bool out_of_time = lg_search_time_used(shared) >= shared->budget.most;
        /* A lower level sees its first iteration through, so that it looks at every move. */
        if ((out_of_nodes && (self->depth > 1 || is_swamped)) || out_of_time ||
            lg_cancelled(&shared->hooks->cancel))
            atomic_store(&shared->stopped, true);
    }
    self->next_poll = self->nodes + stride;
    self->stopped = (self->has_move || is_swamped) &&
                    atomic_load_explicit(&shared->stopped, memory_order_relaxed);
}

/* Inside the search one repetition is a draw; a position from before the root needs two. */
bool lg_worker_repeats(const worker *self, const frame *node)
{
    const lg_game *game = self->search->game;
    int reach = lg_min(node->position.halfmove_clock, node->ply + game->plies);
    int earlier = 0;
    for (int back = 4; back <= reach; back += 2) {
        if (back < node->ply) {
            if (node[-back].position.key == node->position.key)
                return true;
        } else if (game->positions[game->plies + node->ply - back].key == node->position.key &&
                   ++earlier == 2) {
            return true;
        }
    }
    return false;
}
