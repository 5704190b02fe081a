/* Playing the matches. Levels are limited by nodes, so a busy machine changes no result. */
#include "match/calibration/matches.h"

#include "base/clock.h"
#include "base/compiler.h"
#include "base/error.h"
#include "base/random.h"
#include "base/threads.h"
#include "match/driver.h"

#include <largesse/fen.h>

#include <stdatomic.h>
#include <stdlib.h>

enum { PATIENCE_MS = 600000, SAVE_EVERY_MS = 5000, QUIT_GRACE_MS = 1000 };

typedef struct contest {
    const calibration_setup *setup;
    atomic_int next_match;
    atomic_bool has_failed;

    pthread_mutex_t lock; /* guards the rest */
    calibration_matches *list;
    int games, planned;
    int64_t saved_ms;
    lg_error failure;
} contest;

typedef struct meeting {
    contest *contest;
    level_match *level_match;
    lg_engine *levels[2]; /* the second is NULL against the reference */
    player_spec spec;
    char skill[32];
    match_player reference;
    lg_random random;
    int rung;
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
    self->spec = (player_spec){self->contest->setup->reference, .limit.depth = skill + 1};
    snprintf(self->skill, sizeof self->skill, "Skill Level=%d", skill);
    self->reference.spec = &self->spec;
    self->reference.rules = lg_rules_of(LG_CHESS);
    self->reference.patience_ms = PATIENCE_MS;
    self->reference.process.cancel = (lg_cancel){must_stop, self->contest};
    return player_spec_set(&self->spec, self->skill, error) &&
           player_spec_set(&self->spec, "Hash=1", error);
}

/* Games begin at the start, as people's do: the levels' own choices vary them. */
static bool open_game(const meeting *self, lg_color giver, lg_game *game, lg_error *error)
{
    lg_variant variant = variant_of_match(self->level_match);
    lg_position start;
    return lg_odds_start_in(&start, lg_rules_of(variant), lg_odds_at(variant, self->rung), giver,
                            error) &&
           lg_game_init(game, &start, error);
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
    child_news news = player_think(&self->reference, &(turn_request){game, position->turn},
                                   lg_now_ms() + PATIENCE_MS, &reply);
    bool has_moved = news == CHILD_SPOKE ? lg_move_from_uci(position, reply.move, &move, error)
                                         : driver_fail_waiting(news, "bestmove", error);
    return has_moved ? lg_game_play(game, move, error)
                     : lg_fail_within(error, "%s", self->spec.command);
}

static bool play_game(meeting *self, lg_color color, int *half_points, lg_error *error)
{
    for (int i = 0; i < 2 && self->levels[i]; i++)
        lg_engine_new_game(self->levels[i]);
    lg_game game = {0};
    bool worked = open_game(self, color, &game, error) &&
                  (self->levels[1] || player_begin_game(&self->reference, &game, error));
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
        level_match_score *score = &self->level_match->scores[self->rung][color];
        score->wins += half_points[color] == 2;
        score->draws += half_points[color] == 1;
        score->losses += half_points[color] == 0;
    }
    shared->games += 2;
    shared->setup->on_progress(shared->games, shared->planned);
    bool is_due = lg_now_ms() - shared->saved_ms >= SAVE_EVERY_MS;
    shared->saved_ms = is_due ? lg_now_ms() : shared->saved_ms;
    bool saved = !is_due || calibration_write(shared->list, shared->setup->path, error);
    pthread_mutex_unlock(&shared->lock);
    return saved;
}

static int least_played_rung(const level_match *self)
{
    int least = 1;
    for (int rung = 2; rung < lg_odds_rungs(variant_of_match(self)); rung++)
        if (games_on_rung(self, rung) < games_on_rung(self, least))
            least = rung;
    return least;
}

static bool play_pair(meeting *self, lg_error *error)
{
    if (self->level_match->kind == MATCH_ANTICHESS_ODDS)
        self->rung = least_played_rung(self->level_match);
    int half_points[2];
    if (!play_game(self, LG_WHITE, &half_points[LG_WHITE], error) ||
        !play_game(self, LG_BLACK, &half_points[LG_BLACK], error) ||
        !record_pair(self, half_points, error))
        return false;
    int lead = half_points[LG_WHITE] + half_points[LG_BLACK] - 2;
    if (self->level_match->kind == MATCH_ODDS)
        self->rung = lg_clamp(self->rung + lg_clamp(lead, -1, 1), LG_ODDS_PAWN, LG_ODDS_COUNT - 1);
    return true;
}

/* Only a place to start: the weaker the receiver and the wider the gap, the greater the odds. */
static int first_rung(const level_match *self)
{
    int rung = (self->level - self->opponent) * (12 - self->opponent) / 3;
    return self->kind == MATCH_ODDS ? lg_clamp(rung, LG_ODDS_PAWN, LG_ODDS_COUNT - 1)
                                    : LG_ODDS_NONE;
}

static int games_missing(const contest *self, const level_match *which)
{
    bool is_wanted = self->setup->kinds >> which->kind & 1;
    return is_wanted ? lg_max(0, which->planned_games - games_of_score(level_match_total(which)))
                     : 0;
}

static bool play_match(contest *shared, int index, lg_error *error)
{
    if (games_missing(shared, &shared->list->matches[index]) == 0)
        return true;
    meeting *self = calloc(1, sizeof *self);
    if (!self)
        return lg_fail_memory(error);
    self->contest = shared;
    self->level_match = &shared->list->matches[index];
    /* A match that is resumed must not play its first games again. */
    self->random.state = lg_mix((uint64_t)index << 32 |
                                (uint64_t)games_of_score(level_match_total(self->level_match)));
    self->rung = first_rung(self->level_match);
    int opponent = self->level_match->opponent;
    bool worked =
        seat_level(self, 0, self->level_match->level, error) &&
        (self->level_match->kind == MATCH_REFERENCE ? seat_reference(self, opponent, error)
                                                    : seat_level(self, 1, opponent, error));
    while (worked && games_missing(shared, self->level_match) > 0)
        worked = play_pair(self, error);
    player_stop(&self->reference, QUIT_GRACE_MS);
    lg_engine_destroy(self->levels[0]);
    lg_engine_destroy(self->levels[1]);
    free(self);
    return worked;
}

static void play_matches(void *context, int worker)
{
    (void)worker;
    contest *self = context;
    for (int taken; !must_stop(self) && (taken = self->next_match++) < self->list->count;) {
        lg_error error;
        if (!play_match(self, taken, &error) && !atomic_exchange(&self->has_failed, true))
            self->failure = error;
    }
}

bool calibration_play(calibration_matches *list, const calibration_setup *setup, lg_error *error)
{
    contest self = {.setup = setup, .lock = PTHREAD_MUTEX_INITIALIZER, .list = list};
    for (int i = 0; i < list->count; i++)
        self.planned += games_missing(&self, &list->matches[i]);
    lg_run_parallel(setup->threads, play_matches, &self);
    if (self.games > 0 && !calibration_write(list, setup->path, error))
        return false;
    if (lg_cancelled(&setup->cancel))
        return lg_fail(error, LG_ERROR_CANCELLED, "interrupted: the same command resumes");
    return !self.has_failed || lg_fail_as(error, self.failure);
}
