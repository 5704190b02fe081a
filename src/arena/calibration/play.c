/* Playing the bouts. Levels are limited by nodes, so a busy machine changes no result. */
#include "arena/calibration/bouts.h"

#include "arena/driver.h"
#include "arena/openings.h"
#include "base/clock.h"
#include "base/compiler.h"
#include "base/error.h"
#include "base/threads.h"

#include <largesse/fen.h>

#include <stdatomic.h>
#include <stdlib.h>

enum { PATIENCE_MS = 600000, SAVE_EVERY_MS = 5000, QUIT_GRACE_MS = 1000 };

static const opening_recipe antichess_recipe = {.plies = 4, .balance_cp = 150, .judge_nodes = 1000};

typedef struct contest {
    const bout_setup *setup;
    atomic_int next_bout;
    atomic_bool has_failed;

    pthread_mutex_t lock; /* guards the rest */
    bout_list *list;
    int games, planned;
    int64_t saved_ms;
    lg_error failure;
} contest;

typedef struct meeting {
    contest *contest;
    bout *bout;
    lg_engine *levels[2]; /* the second is NULL against the reference */
    contender_spec spec;
    char skill[32];
    contender reference;
    lg_engine *judge;
    lg_random random;
    lg_odds rung;
} meeting;

static bool must_stop(void *context)
{
    contest *self = context;
    return self->has_failed || lg_cancelled(&self->setup->cancel);
}

static bool seat_level(meeting *self, int which, int level, lg_error *error)
{
    lg_engine_options options = lg_engine_defaults();
    options.hash_mb = 1;
    options.level = level;
    options.seed = lg_random_next(&self->random);
    self->levels[which] = lg_engine_create(&options, error);
    return self->levels[which] != NULL;
}

static bool seat_reference(meeting *self, int skill, lg_error *error)
{
    /* It picks its move at this depth and ignores the rest, so a long clock would add nothing. */
    self->spec = (contender_spec){self->contest->setup->reference, .limit.depth = skill + 1};
    snprintf(self->skill, sizeof self->skill, "Skill Level=%d", skill);
    self->reference.spec = &self->spec;
    self->reference.rules = lg_rules_of(LG_CHESS);
    self->reference.patience_ms = PATIENCE_MS;
    self->reference.process.cancel = (lg_cancel){must_stop, self->contest};
    return contender_spec_set(&self->spec, self->skill, error) &&
           contender_spec_set(&self->spec, "Hash=1", error);
}

/* Chess is played from the start, as people play it: the levels' own misjudgements vary it. */
static bool open_game(meeting *self, lg_color color, lg_random random, lg_game *game,
                      lg_error *error)
{
    bool is_chess = self->bout->kind != BOUT_ANTICHESS;
    lg_position start =
        is_chess ? lg_odds_start(self->rung, color) : lg_position_start(lg_rules_of(LG_ANTICHESS));
    if (!lg_game_init(game, &start, error))
        return false;
    if (!is_chess && !self->judge)
        self->judge = opening_judge_create(error);
    return is_chess || (self->judge && opening_extend_at_random(game, &antichess_recipe,
                                                                self->judge, &random, error));
}

static bool play_move(meeting *self, lg_engine *level, lg_game *game, lg_error *error)
{
    if (must_stop(self->contest))
        return lg_fail_cancelled(error);
    if (level) {
        lg_line best;
        lg_engine_search(level, game, &(lg_limits){0}, NULL, &best);
        return lg_game_play(game, best.moves[0], error);
    }
    const lg_position *position = lg_game_position(game);
    engine_reply reply;
    lg_move move;
    child_news news = contender_think(&self->reference, &(turn_request){game, position->turn},
                                      lg_now_ms() + PATIENCE_MS, &reply);
    bool has_moved = news == CHILD_SPOKE ? lg_move_from_uci(position, reply.move, &move, error)
                                         : driver_fail_waiting(news, "bestmove", error);
    return has_moved ? lg_game_play(game, move, error)
                     : lg_fail_within(error, "%s", self->spec.command);
}

static bool play_game(meeting *self, lg_color color, lg_random random, int *half_points,
                      lg_error *error)
{
    for (int i = 0; i < 2 && self->levels[i]; i++)
        lg_engine_new_game(self->levels[i]);
    lg_game game = {0};
    bool worked = open_game(self, color, random, &game, error) &&
                  (self->levels[1] || contender_begin_game(&self->reference, &game, error));
    lg_result result = LG_ONGOING;
    while (worked && (result = lg_game_outcome(&game).result) == LG_ONGOING)
        worked =
            play_move(self, self->levels[lg_game_position(&game)->turn != color], &game, error);
    lg_game_destroy(&game);
    *half_points = result == LG_DRAWN ? 1 : 2 * (result == lg_win_for(color));
    return worked;
}

static bool record_pair(meeting *self, const int half_points[2], lg_error *error)
{
    contest *shared = self->contest;
    pthread_mutex_lock(&shared->lock);
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        bout_score *score = &self->bout->scores[self->rung][color];
        score->wins += half_points[color] == 2;
        score->draws += half_points[color] == 1;
        score->losses += half_points[color] == 0;
    }
    shared->games += 2;
    shared->setup->on_progress(shared->games, shared->planned);
    bool is_due = lg_now_ms() - shared->saved_ms >= SAVE_EVERY_MS;
    shared->saved_ms = is_due ? lg_now_ms() : shared->saved_ms;
    bool saved = !is_due || bouts_write(shared->list, shared->setup->path, error);
    pthread_mutex_unlock(&shared->lock);
    return saved;
}

static bool play_pair(meeting *self, lg_error *error)
{
    lg_random opening_seed = {lg_random_next(&self->random)};
    int half_points[2];
    if (!play_game(self, LG_WHITE, opening_seed, &half_points[LG_WHITE], error) ||
        !play_game(self, LG_BLACK, opening_seed, &half_points[LG_BLACK], error) ||
        !record_pair(self, half_points, error))
        return false;
    int lead = half_points[LG_WHITE] + half_points[LG_BLACK] - 2;
    if (self->bout->kind == BOUT_ODDS)
        self->rung =
            lg_clamp((int)self->rung + lg_clamp(lead, -1, 1), LG_ODDS_PAWN, LG_ODDS_COUNT - 1);
    return true;
}

/* Only a place to start: the weaker the receiver and the wider the gap, the greater the odds. */
static lg_odds first_rung(const bout *self)
{
    int rung = (self->level - self->opponent) * (12 - self->opponent) / 3;
    return self->kind == BOUT_ODDS ? lg_clamp(rung, LG_ODDS_PAWN, LG_ODDS_COUNT - 1) : LG_ODDS_NONE;
}

static int games_missing(const contest *self, const bout *which)
{
    bool is_wanted = self->setup->kinds >> which->kind & 1;
    return is_wanted ? lg_max(0, which->planned_games - games_of_score(bout_total(which))) : 0;
}

static bool play_bout(contest *shared, int index, lg_error *error)
{
    if (games_missing(shared, &shared->list->bouts[index]) == 0)
        return true;
    meeting *self = calloc(1, sizeof *self);
    if (!self)
        return lg_fail_memory(error);
    self->contest = shared;
    self->bout = &shared->list->bouts[index];
    /* A bout that is resumed must not play its first games again. */
    self->random.state =
        lg_mix((uint64_t)index << 32 | (uint64_t)games_of_score(bout_total(self->bout)));
    self->rung = first_rung(self->bout);
    int opponent = self->bout->opponent;
    bool worked = seat_level(self, 0, self->bout->level, error) &&
                  (self->bout->kind == BOUT_REFERENCE ? seat_reference(self, opponent, error)
                                                      : seat_level(self, 1, opponent, error));
    while (worked && games_missing(shared, self->bout) > 0)
        worked = play_pair(self, error);
    contender_stop(&self->reference, QUIT_GRACE_MS);
    lg_engine_destroy(self->levels[0]);
    lg_engine_destroy(self->levels[1]);
    lg_engine_destroy(self->judge);
    free(self);
    return worked;
}

static void play_bouts(void *context, int worker)
{
    (void)worker;
    contest *self = context;
    for (int taken; !must_stop(self) && (taken = self->next_bout++) < self->list->count;) {
        lg_error error;
        if (!play_bout(self, taken, &error) && !atomic_exchange(&self->has_failed, true))
            self->failure = error;
    }
}

bool bouts_play(bout_list *list, const bout_setup *setup, lg_error *error)
{
    contest self = {.setup = setup, .lock = PTHREAD_MUTEX_INITIALIZER, .list = list};
    for (int i = 0; i < list->count; i++)
        self.planned += games_missing(&self, &list->bouts[i]);
    lg_run_parallel(setup->threads, play_bouts, &self);
    if (self.games > 0 && !bouts_write(list, setup->path, error))
        return false;
    if (lg_cancelled(&setup->cancel))
        return lg_fail(error, LG_ERROR_CANCELLED, "interrupted: the same command resumes");
    return !self.has_failed || lg_fail_as(error, self.failure);
}
