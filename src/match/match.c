#include "match/match.h"

#include "base/error.h"
#include "base/file.h"
#include "base/threads.h"
#include "match/journal.h"
#include "notation/pgn_tree.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { QUIT_GRACE_MS = 1000, SIGNAL_DELAY_MS = 20 };

typedef struct match {
    const match_plan *plan;
    const match_hooks *hooks;
    atomic_bool is_over;

    pthread_mutex_t lock; /* guards the rest */
    match_tally *tally;
    bool *is_played; /* by pair, in an earlier run */
    int next_pair;
    journal journal;
    int pgn_file;
    lg_error failure;
} match;

/* Where one game at a time is played. */
typedef struct board {
    match *match;
    player_spec specs[2];
    char trials[2][MAX_TUNED][WORD_SIZE]; /* the values of their tuned options */
    match_player players[2];
    lg_engine *judge;
} board;

static bool must_stop(void *context)
{
    match *self = context;
    return self->is_over || lg_cancelled(&self->hooks->cancel);
}

static bool is_decided(const match *self)
{
    const sequential_test *test = self->plan->test;
    return test && sequential_test_state(test, &self->tally->pairs).verdict != TEST_OPEN;
}

/* Returns -1 when there are no more. */
static int take_pair(match *self)
{
    pthread_mutex_lock(&self->lock);
    while (self->next_pair < self->plan->pairs && self->is_played[self->next_pair])
        self->next_pair++;
    int index = self->next_pair < self->plan->pairs && !must_stop(self) ? self->next_pair++ : -1;
    pthread_mutex_unlock(&self->lock);
    return index;
}

static bool make_opening(board *self, int pair, const match_seating *seating, lg_game *game,
                         lg_error *error)
{
    const match_plan *plan = self->match->plan;
    if (plan->openings)
        return opening_list_game(plan->openings, pair, game, error);
    if (plan->recipe.balance_cp && !self->judge)
        self->judge = opening_judge_create(error);
    /* Two games with one seating would otherwise be the same game. */
    bool is_repeat =
        seating > plan->seatings && seating->first_plays == plan->seatings->first_plays;
    lg_random random = {lg_mix(lg_mix(plan->seed) + 2 * (uint64_t)pair + is_repeat)};
    return (self->judge || !plan->recipe.balance_cp) &&
           lg_game_init_copy(game, seating->start, error) &&
           opening_extend_at_random(game, &plan->recipe, self->judge, &random, error);
}

static int suspensions(const match *self)
{
    return self->hooks->suspensions ? self->hooks->suspensions(self->hooks->context) : 0;
}

static bool play_game(board *self, const lg_game *start, lg_color first_plays, game_report *report,
                      lg_error *error)
{
    match_player *players[] = {&self->players[first_plays], &self->players[!first_plays]};
    const player_spec *specs = self->match->plan->players;
    bool is_timed = specs[0].limit.base_ms || specs[0].limit.move_time_ms ||
                    specs[1].limit.base_ms || specs[1].limit.move_time_ms;
    for (;;) {
        int before = suspensions(self->match);
        lg_game game = {0};
        bool played = lg_game_init_copy(&game, start, error) &&
                      referee_play(&game, players, &self->match->plan->referee, report, error);
        lg_game_destroy(&game);
        bool was_late = !played || report->ending == ENDING_TIME || report->ending == ENDING_HANG;
        /* This thread may wake before the one that hears the signal to continue. */
        if (was_late)
            poll(NULL, 0, SIGNAL_DELAY_MS);
        if (suspensions(self->match) == before || !(is_timed || was_late) || must_stop(self->match))
            return played;
        lg_pgn_destroy(report->pgn);
        report->pgn = NULL;
    }
}

static void settle_names(match *self, const board *from)
{
    bool are_twins = strcmp(from->players[0].name, from->players[1].name) == 0;
    for (int i = 0; i < 2; i++)
        snprintf(self->tally->players[i].name, NAME_SIZE, are_twins ? "%.120s #%d" : "%.127s",
                 from->players[i].name, i + 1);
}

static bool write_game(match *self, int pair, int leg, lg_pgn *pgn, lg_error *error)
{
    lg_color first_plays = self->plan->seatings[leg].first_plays;
    char round[32];
    snprintf(round, sizeof round, "%d.%d", pair + 1, leg + 1);
    bool tagged = lg_pgn_set_tag(pgn, "Event", "Largesse match", error) &&
                  lg_pgn_date_today(pgn, error) && lg_pgn_set_tag(pgn, "Round", round, error) &&
                  lg_pgn_set_tag(pgn, "White", self->tally->players[first_plays].name, error) &&
                  lg_pgn_set_tag(pgn, "Black", self->tally->players[!first_plays].name, error);
    char *text = tagged ? lg_pgn_to_text(pgn, LG_ENGLISH, error) : NULL;
    bool written = text && lg_file_append(self->pgn_file, self->plan->pgn_path, text, error);
    free(text);
    return written;
}

static void tell_of_fault(match *self, const pair_entry *pair, int leg, const game_report *report)
{
    if (report->ending <= ENDING_RESIGNED || !self->hooks->on_fault)
        return;
    char message[512];
    snprintf(message, sizeof message, "game %d.%d: %s (%s)", pair->index + 1, leg + 1,
             report->summary, self->tally->players[pair->games[leg].offender].name);
    self->hooks->on_fault(self->hooks->context, message);
}

static void count_pair(match *self, const pair_entry *pair)
{
    tally_add(self->tally, pair);
    if (self->plan->tuning)
        tuning_learn(self->plan->tuning, pair, self->tally->tuned);
}

static bool record_pair(match *self, int index, const game_report reports[2], lg_error *error)
{
    pair_entry pair = {.index = index};
    for (int leg = 0; leg < 2; leg++) {
        pair.games[leg] = game_entry_of(&reports[leg], self->plan->seatings[leg].first_plays);
        tell_of_fault(self, &pair, leg, &reports[leg]);
        if (self->pgn_file >= 0 && !write_game(self, index, leg, reports[leg].pgn, error))
            return false;
    }
    if (self->plan->journal_path && !journal_add(&self->journal, &pair, error))
        return false;
    count_pair(self, &pair);
    if (self->hooks->on_pair)
        self->hooks->on_pair(self->hooks->context, self->tally);
    self->is_over = is_decided(self);
    return true;
}

static void set_trials(board *self, int pair)
{
    match *shared = self->match;
    const tuning *tuned = shared->plan->tuning;
    pthread_mutex_lock(&shared->lock);
    for (int player = 0; player < 2; player++)
        for (int i = 0; i < tuned->count; i++)
            snprintf(self->trials[player][i], WORD_SIZE, "%ld",
                     tuning_trial(tuned, i, shared->tally->tuned[i], pair, player));
    pthread_mutex_unlock(&shared->lock);
    for (int player = 0; player < 2; player++) {
        int first = self->specs[player].option_count - tuned->count;
        for (int i = 0; i < tuned->count; i++)
            self->specs[player].options[first + i].value = self->trials[player][i];
        player_send_options(&self->players[player], first);
    }
}

static void play_pair(board *self, int index)
{
    match *shared = self->match;
    if (shared->plan->tuning)
        set_trials(self, index);
    const match_seating *seatings = shared->plan->seatings;
    bool share_opening = seatings[0].start == seatings[1].start;
    game_report reports[2] = {0};
    lg_game start = {0};
    lg_error error;
    bool played = true;
    for (int leg = 0; played && leg < 2; leg++) {
        if (leg == 0 || !share_opening) {
            lg_game_destroy(&start);
            played = make_opening(self, index, &seatings[leg], &start, &error);
        }
        played =
            played && play_game(self, &start, seatings[leg].first_plays, &reports[leg], &error);
    }
    pthread_mutex_lock(&shared->lock);
    if (played)
        settle_names(shared, self);
    if (!shared->is_over && !(played && record_pair(shared, index, reports, &error))) {
        shared->failure = error;
        shared->is_over = true;
    }
    pthread_mutex_unlock(&shared->lock);
    lg_game_destroy(&start);
    lg_pgn_destroy(reports[0].pgn);
    lg_pgn_destroy(reports[1].pgn);
}

static void run_board(void *context, int worker)
{
    (void)worker;
    match *shared = context;
    const match_plan *plan = shared->plan;
    board *self = calloc(1, sizeof *self);
    if (!self)
        return;
    self->match = shared;
    for (int i = 0; i < 2; i++) {
        match_player *player = &self->players[i];
        self->specs[i] = plan->players[i];
        player->spec = &self->specs[i];
        player->rules = plan->seatings[0].start->positions[0].rules;
        player->patience_ms = plan->patience_ms;
        player->process.log = plan->log;
        player->process.cancel = (lg_cancel){must_stop, shared};
    }
    for (int index; (index = take_pair(shared)) >= 0;)
        play_pair(self, index);
    for (int i = 0; i < 2; i++)
        player_stop(&self->players[i], QUIT_GRACE_MS);
    if (self->judge)
        lg_engine_destroy(self->judge);
    free(self);
}

static void count_stored_pair(void *context, const pair_entry *pair)
{
    match *self = context;
    if (!self->is_played[pair->index])
        count_pair(self, pair);
    self->is_played[pair->index] = true;
}

static bool open_files(match *self, lg_error *error)
{
    const match_plan *plan = self->plan;
    if (plan->pgn_path) {
        self->pgn_file = lg_file_open_to_append(plan->pgn_path, error);
        if (self->pgn_file < 0)
            return false;
    }
    if (!plan->journal_path)
        return true;
    json_t *setup = match_plan_to_json(plan);
    bool opened = setup ? journal_open(&self->journal, plan->journal_path, setup, count_stored_pair,
                                       self, error)
                        : lg_fail_memory(error);
    json_decref(setup);
    return opened;
}

static bool play_all(match *self, lg_error *error)
{
    self->is_over = is_decided(self);
    lg_run_parallel(self->plan->concurrency, run_board, self);
    if (is_decided(self) || pair_total(&self->tally->pairs) >= self->plan->pairs)
        return true;
    if (lg_cancelled(&self->hooks->cancel))
        return lg_fail_cancelled(error);
    if (self->failure.code == LG_OK)
        return lg_fail_memory(error);
    return lg_fail_as(error, self->failure);
}

bool match_run(const match_plan *plan, const match_hooks *hooks, match_tally *tally,
               lg_error *error)
{
    *tally = (match_tally){0};
    for (int i = 0; i < 2; i++) {
        const player_spec *spec = &plan->players[i];
        copy_trimmed(tally->players[i].name, NAME_SIZE, spec->name ? spec->name : spec->command,
                     NULL);
    }
    for (int i = 0; plan->tuning && i < plan->tuning->count; i++)
        tally->tuned[i] = plan->tuning->options[i].start;
    match self = {
        .plan = plan,
        .hooks = hooks,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .tally = tally,
        .is_played = calloc(MAX_PAIRS, sizeof(bool)),
        .journal.descriptor = -1,
        .pgn_file = -1,
    };
    if (!self.is_played)
        return lg_fail_memory(error);
    bool finished = open_files(&self, error) && play_all(&self, error);
    journal_close(&self.journal);
    if (self.pgn_file >= 0)
        close(self.pgn_file);
    free(self.is_played);
    return finished;
}
