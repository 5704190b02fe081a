#include "protocol/thinker.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"
#include "base/threads.h"
#include "protocol/findings.h"

#include <string.h>
#include <unistd.h>

static lg_engine_options options_of(thinker *self)
{
    lg_engine_options options = settings_options(&self->settings);
    if (!options.seed)
        options.seed = self->fresh_seed;
    if (self->settings.table_men > 0)
        options.tables = lg_tb_set_for(self->tablebases, settings_rules(&self->settings));
    options.table_men = self->settings.table_men;
    return options;
}

bool thinker_init(thinker *self, channel *listener, const lg_tb_set *tablebases, lg_error *error)
{
    memset(self, 0, sizeof *self);
    settings_init(&self->settings);
    self->applied = self->settings;
    self->fresh_seed = lg_mix((uint64_t)lg_now_us() ^ (uint64_t)getpid() << 40);
    self->listener = listener;
    self->tablebases = tablebases;
    lg_engine_options options = options_of(self);
    self->engine = lg_engine_create(&options, error);
    if (self->engine)
        return true;
    thinker_destroy(self);
    return false;
}

void thinker_destroy(thinker *self)
{
    thinker_stop(self);
    thinker_collect(self);
    if (self->engine)
        lg_engine_destroy(self->engine);
    lg_game_destroy(&self->game);
}

bool thinker_set(thinker *self, const char *name, const char *value, lg_error *error)
{
    lg_rules before = settings_rules(&self->settings);
    if (!settings_set(&self->settings, name, value, error))
        return false;
    lg_rules after = settings_rules(&self->settings);
    if (before.variant != after.variant || before.stalemate != after.stalemate)
        self->is_new_game = true;
    self->settings_changed = true;
    return true;
}

void thinker_new_game(thinker *self)
{
    self->fresh_seed = lg_mix(self->fresh_seed + 1);
    self->is_new_game = self->settings_changed = true;
}

static bool configure(thinker *self, lg_error *error)
{
    lg_engine_options options = options_of(self);
    return lg_engine_configure(self->engine, &options, error);
}

/* Only a size or a network can be refused, and the other changes still count. */
static void take_back(thinker *self, const lg_error *refusal)
{
    if (refusal->code == LG_ERROR_MEMORY) {
        self->settings.hash_mb = self->applied.hash_mb;
        self->settings.threads = self->applied.threads;
    } else {
        memcpy(self->settings.network_path, self->applied.network_path, LG_PATH_SIZE);
    }
}

bool thinker_apply(thinker *self, lg_error *error)
{
    if (is_rehearsing(self))
        return true;
    int refusals = 0;
    for (; self->settings_changed && refusals < 3 && !configure(self, error); refusals++)
        take_back(self, error);
    if (self->is_new_game)
        lg_engine_new_game(self->engine);
    self->games += self->is_new_game;
    self->applied = self->settings;
    self->game_seed = lg_mix(options_of(self).seed) + self->games;
    self->settings_changed = self->is_new_game = false;
    return refusals == 0;
}

void thinker_build_tables(thinker *self, lg_rules rules)
{
    if (self->settings.table_men > 0 && !is_rehearsing(self))
        lg_tb_set_ready(self->tablebases, rules);
}

static void pass_line_on(void *context, const lg_line *line)
{
    thinker *self = context;
    int mate = moves_to_mate(&line->score);
    if (mate > 0 && mate <= self->request.mate_moves)
        self->stopping = true;
    self->on_line(self->context, line);
}

static bool is_pondering(void *context) { return ((thinker *)context)->pondering; }
static bool is_stopping(void *context) { return ((thinker *)context)->stopping; }

static void ask_stand_in(thinker *self)
{
    const lg_position *position = lg_game_position(&self->game);
    lg_move_list moves = self->request.only_moves;
    if (self->request.victim_of != LG_NO_MOVE)
        lg_captures_of(position, lg_move_victim(position, self->request.victim_of), &moves);
    else if (moves.count == 0)
        lg_legal_moves(position, &moves);
    lg_random random = {lg_mix(self->game_seed ^ position->key) + (uint64_t)self->game.plies};
    self->best = (lg_line){.length = moves.count > 0};
    if (moves.count > 0)
        self->best.moves[0] =
            self->stand_in.choose(self->stand_in.context, &self->game, &moves, &random);
}

static void *search(void *context)
{
    thinker *self = context;
    lg_search_hooks hooks = {pass_line_on, is_pondering, self, {is_stopping, self}};
    lg_limits limits = self->request.limits;
    limits.only_moves = &self->request.only_moves;
    if (self->stand_in.choose) {
        ask_stand_in(self);
    } else if (self->request.victim_of != LG_NO_MOVE) {
        lg_square victim = lg_move_victim(lg_game_position(&self->game), self->request.victim_of);
        hooks.on_line = NULL;
        self->best = (lg_line){.length = 1};
        self->best.moves[0] =
            lg_engine_choose_capturer(self->engine, &self->game, victim, &limits, &hooks);
    } else {
        lg_engine_search(self->engine, &self->game, &limits, &hooks, &self->best);
    }
    self->has_ended = true;
    self->listener->wake(self->listener);
    return NULL;
}

static void pretend_to_search(thinker *self)
{
    lg_position position = *lg_game_position(&self->game);
    lg_move_list moves;
    self->best = (lg_line){.rank = 1, .depth = 1};
    for (lg_legal_moves(&position, &moves); moves.count > 0 && self->best.length < 2;
         lg_legal_moves(&position, &moves)) {
        self->best.moves[self->best.length++] = moves.moves[0];
        lg_play(&position, moves.moves[0]);
    }
}

bool thinker_start(thinker *self, const lg_game *game, const search_request *request,
                   lg_error *error)
{
    lg_game_destroy(&self->game);
    if (!lg_game_init_copy(&self->game, game, error))
        return false;
    self->request = *request;
    self->stopping = false;
    self->pondering = request->ponders;
    if (is_rehearsing(self))
        pretend_to_search(self);
    self->busy = is_rehearsing(self) || lg_thread_start(&self->thread, search, self);
    return self->busy || lg_fail(error, LG_ERROR_MEMORY, "cannot start a thread");
}

void thinker_collect(thinker *self)
{
    bool has_thread = self->busy && !is_rehearsing(self);
    self->busy = false;
    if (!has_thread)
        return;
    pthread_join(self->thread, NULL);
    self->has_ended = false;
}

bool limits_are_finite(const lg_limits *limits)
{
    return limits->depth || limits->nodes || limits->move_time_ms || limits->has_clock;
}
