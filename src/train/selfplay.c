#include "train/selfplay.h"

#include "base/error.h"
#include "base/random.h"
#include "base/threads.h"
#include "eval/evaluator.h"
#include "train/samples.h"

#include <largesse/starts.h>

#include <stdlib.h>

enum { MAX_PLIES = 300, MAX_SAMPLES = 2 * MAX_PLIES, MOST_DECIDED_MOVES = 3, STERILE_PLIES = 16 };

enum { SLIPS_FROM_LEAD = 200, GREATEST_SLIP = 150 };

typedef struct {
    int least_random_plies, most_random_plies;
    double trust_in_sequel; /* how much of an outlook comes from later in the game */
    double detour_chance;   /* a search is mostly below bad moves, so the network must know them */
    int decisive_score;
    int most_idle_plies; /* with no capture or pawn move, before a lead counts as a draw */
} style;

static const style antichess_style = {1, 8, 0.9, 0.5, LG_MAX_EVAL, MAX_PLIES};
static const style chess_style = {3, 10, 0.92, 0.15, 1300, 44};

typedef struct {
    const selfplay_plan *plan;
    pthread_mutex_t lock;
    FILE *file;
    uint64_t count, first_count;
    bool failed;
    lg_error *error;
} harvest;

/* Labels are White's share of the point until the game is over. */
typedef struct {
    lg_position position;
    double searched;
    bool is_detour;
    bool is_before_slip; /* so what follows says nothing of it */
    bool is_calm;        /* in chess, only such positions are ever judged without a search */
} visit;

typedef struct {
    const selfplay_plan *plan;
    const style *style;
    lg_engine *engine;
    lg_random random;
    lg_game game;
    bool is_at_odds;
    int visit_count;
    visit visits[MAX_SAMPLES];
} player;

static double share_for(lg_color color, double share)
{
    return color == LG_WHITE ? share : 1 - share;
}

static bool is_over(const lg_game *game)
{
    return game->plies >= MAX_PLIES || lg_game_outcome(game).result != LG_ONGOING;
}

static bool play_at_random(player *self)
{
    lg_move_list legal;
    lg_legal_moves(lg_game_position(&self->game), &legal);
    return lg_game_play(&self->game, legal.moves[lg_random_below(&self->random, legal.count)],
                        NULL);
}

/* False if the game ends before anyone has a choice. */
static bool play_forced_moves(lg_game *game)
{
    lg_move_list legal;
    while (!is_over(game)) {
        lg_legal_moves(lg_game_position(game), &legal);
        if (legal.count > 1)
            return true;
        if (!lg_game_play(game, legal.moves[0], NULL))
            break;
    }
    return false;
}

/* An unfinished depth adds little to a label. In antichess the proofs need a limit to share. */
static lg_limits limits_for(lg_variant variant, uint64_t nodes)
{
    return variant == LG_CHESS ? (lg_limits){.nodes = nodes * 3, .enough_nodes = nodes * 2 / 3}
                               : (lg_limits){.nodes = nodes};
}

static void label(player *self, bool is_detour, lg_line *best)
{
    const lg_position *position = lg_game_position(&self->game);
    lg_limits limits = limits_for(position->rules.variant, self->plan->nodes);
    lg_engine_search(self->engine, &self->game, &limits, NULL, best);
    double share = lg_expected_score(lg_clamp(best->score.centipawns, -LG_MAX_EVAL, LG_MAX_EVAL));
    bool is_calm = position->rules.variant != LG_CHESS ||
                   !(lg_in_check(position) || lg_is_capture(position, best->moves[0]) ||
                     lg_move_promotion(best->moves[0]) != LG_NO_PIECE);
    self->visits[self->visit_count++] =
        (visit){*position, share_for(position->turn, share), is_detour, false, is_calm};
}

static void take_detour(player *self)
{
    int plies = self->game.plies;
    lg_line best;
    if (play_at_random(self) && play_forced_moves(&self->game))
        label(self, true, &best);
    while (self->game.plies > plies)
        lg_game_undo(&self->game);
}

/*
 * Whoever takes odds gives the lead back little by little, and the network must know the positions
 * on that road. So the side that leads tries a random move, and keeps to it if it costs little.
 */
static bool slips(player *self, int lead)
{
    const double chance = 0.5;
    if (!self->is_at_odds || lead < SLIPS_FROM_LEAD || lg_random_unit(&self->random) > chance ||
        !play_at_random(self))
        return false;
    if (!is_over(&self->game)) {
        lg_line reply;
        lg_engine_search(self->engine, &self->game, &(lg_limits){.depth = 2}, NULL, &reply);
        if (lead + reply.score.centipawns <= GREATEST_SLIP)
            return self->visits[self->visit_count - 1].is_before_slip = true;
    }
    lg_game_undo(&self->game);
    return false;
}

/* Returns White's share of the point. A game that is seen to be decided goes on only briefly. */
static double play_game(player *self)
{
    lg_game *game = &self->game;
    int least = self->style->least_random_plies,
        choices = self->style->most_random_plies - least + 1;
    for (int plies = least + lg_random_below(&self->random, choices); plies > 0; plies--)
        if (!is_over(game))
            play_at_random(self);
    int decided = 0;
    while (play_forced_moves(game)) {
        lg_line best;
        label(self, false, &best);
        double share = self->visits[self->visit_count - 1].searched;
        decided += abs(best.score.centipawns) >= self->style->decisive_score;
        int idle_plies = lg_game_position(game)->halfmove_clock;
        if (idle_plies > self->style->most_idle_plies)
            return 0.5;
        bool sterile = idle_plies > STERILE_PLIES && abs(best.score.centipawns) < 60;
        if (decided >= MOST_DECIDED_MOVES || sterile || game->plies >= MAX_PLIES - 1)
            return share;
        if (slips(self, best.score.centipawns))
            continue;
        if (lg_random_unit(&self->random) < self->style->detour_chance)
            take_detour(self);
        if (!lg_game_play(game, best.moves[0], NULL))
            return share;
    }
    lg_result result = lg_game_outcome(game).result;
    return result == LG_WHITE_WINS ? 1 : result == LG_BLACK_WINS ? 0 : 0.5;
}

/* Returns their number. */
static size_t make_samples(const player *self, double result, sample *samples)
{
    double outlook = result, trust = self->style->trust_in_sequel;
    size_t count = 0;
    for (int i = self->visit_count - 1; i >= 0; i--) {
        const visit *seen = &self->visits[i];
        lg_color turn = seen->position.turn;
        if (seen->is_before_slip)
            outlook = seen->searched;
        else if (!seen->is_detour)
            outlook = trust * outlook + (1 - trust) * seen->searched;
        if (seen->is_calm)
            samples[count++] =
                sample_of(&seen->position, share_for(turn, seen->searched),
                          share_for(turn, seen->is_detour ? seen->searched : outlook));
    }
    return count;
}

/* Returns whether more are wanted. */
static bool deliver(harvest *shared, const sample *samples, size_t count, const lg_error *failure)
{
    const selfplay_plan *plan = shared->plan;
    pthread_mutex_lock(&shared->lock);
    if (failure) {
        shared->failed = !lg_fail_as(shared->error, *failure);
    } else if (count > 0 && fwrite(samples, sizeof *samples, count, shared->file) != count) {
        shared->failed = !lg_fail_errno(shared->error, "cannot write %s", plan->path);
    }
    shared->count += count;
    bool wanted = !shared->failed && shared->count < plan->samples && !lg_cancelled(&plan->cancel);
    if (plan->on_progress)
        plan->on_progress(shared->count, plan->samples);
    pthread_mutex_unlock(&shared->lock);
    return wanted;
}

/* Some games start from odds or a shuffled back rank, for variety and because people do. */
static lg_position pick_start(player *self)
{
    lg_position start = lg_position_start(self->plan->rules);
    int kind = lg_random_below(&self->random, 8);
    self->is_at_odds = kind >= 1 && kind <= 3 && start.rules.variant == LG_CHESS;
    if (self->is_at_odds)
        return lg_odds_start(LG_ODDS_PAWN + lg_random_below(&self->random, LG_ODDS_QUEEN),
                             lg_random_below(&self->random, 2));
    if (kind == 0)
        lg_shuffled_start(&start, start.rules, lg_random_below(&self->random, LG_SHUFFLED_STARTS),
                          NULL);
    return start;
}

static void play_games(void *context, int index)
{
    harvest *shared = context;
    lg_engine_options options = shared->plan->engine;
    options.threads = 1;
    lg_error error;
    /* The count is in the seed, so that a resumed run plays new games. */
    player self = {
        .plan = shared->plan,
        .style = shared->plan->rules.variant == LG_CHESS ? &chess_style : &antichess_style,
        .engine = lg_engine_create(&options, &error),
        .random = {lg_mix(lg_mix(options.seed) + shared->first_count) + (uint64_t)index}};
    bool wanted = deliver(shared, NULL, 0, self.engine ? NULL : &error);
    while (wanted) {
        lg_position start = pick_start(&self);
        sample samples[MAX_SAMPLES];
        self.visit_count = 0;
        bool started = lg_game_init(&self.game, &start, &error);
        size_t count = started ? make_samples(&self, play_game(&self), samples) : 0;
        lg_game_destroy(&self.game);
        wanted = deliver(shared, samples, count, started ? NULL : &error);
    }
    lg_engine_destroy(self.engine);
}

bool selfplay_run(const selfplay_plan *plan, lg_error *error)
{
    harvest shared = {.plan = plan, .lock = PTHREAD_MUTEX_INITIALIZER, .error = error};
    shared.file = samples_open(plan->path, plan->rules.variant, &shared.count, error);
    if (!shared.file)
        return false;
    shared.first_count = shared.count;
    lg_run_parallel(plan->engine.threads, play_games, &shared);
    if (fclose(shared.file) != 0 && !shared.failed)
        return lg_fail_errno(error, "cannot write %s", plan->path);
    if (!shared.failed && shared.count < plan->samples)
        return lg_fail(error, LG_ERROR_CANCELLED, "stopped; run the same command to go on");
    return !shared.failed;
}
