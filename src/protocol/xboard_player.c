#include "protocol/xboard_player.h"

#include "base/clock.h"
#include "engine/nps.h"
#include "protocol/findings.h"
#include "protocol/reply.h"
#include "rules/bitboard.h"

#include <largesse/fen.h>

#include <inttypes.h>
#include <string.h>

/* Clients end an analysis by its depth, so one with nothing more to learn claims a great one. */
enum { FINAL_DEPTH = 199 };

static void print_line(xboard_player *self, const lg_line *line, int depth)
{
    int mate = moves_to_mate(&line->score);
    int score = mate ? mate + (mate > 0 ? MATE_SCORE : -MATE_SCORE) : line->score.centipawns;
    flockfile(self->output);
    fprintf(self->output, "%d %d %" PRId64 " %" PRIu64 " %d %" PRIu64 " %" PRIu64 "\t", depth,
            score, line->time_ms / 10, line->nodes, line->selective_depth,
            lg_nodes_per_second(line->nodes, line->time_ms), line->table_hits);
    print_uci_moves(self->output, line);
    fputc('\n', self->output);
    fflush(self->output);
    funlockfile(self->output);
}

void xboard_player_post(void *context, const lg_line *line)
{
    xboard_player *self = context;
    xboard_activity activity = self->activity;
    if (activity == ANALYSING || (activity == THINKING && self->posts))
        print_line(self, line, line->depth);
}

static void become_idle(xboard_player *self)
{
    self->activity = IDLE;
    fputs(self->pongs, self->output);
    self->pongs[0] = '\0';
}

void xboard_player_ping(xboard_player *self, const char *token)
{
    size_t used = strlen(self->pongs);
    if (self->activity == THINKING && used + strlen(token) + sizeof "pong \n" <= sizeof self->pongs)
        snprintf(self->pongs + used, sizeof self->pongs - used, "pong %s\n", token);
    else
        fprintf(self->output, "pong %s\n", token);
}

void xboard_player_halt(xboard_player *self)
{
    thinker_stop(self->engine);
    thinker_collect(self->engine);
    become_idle(self);
}

void xboard_player_note_change(xboard_player *self)
{
    self->expected = LG_NO_MOVE;
    self->restricts = false;
}

static void start(xboard_player *self, xboard_activity activity, const search_request *request)
{
    lg_error error;
    if (!thinker_apply(self->engine, &error))
        fprintf(self->output, "tellusererror %s\n", error.message);
    self->activity = activity;
    if (thinker_start(self->engine, &self->game, request, &error))
        return;
    fprintf(self->output, "tellusererror %s\n", error.message);
    self->plays = self->analyses = false;
    self->activity = IDLE;
}

static bool can_move(const xboard_player *self)
{
    lg_move_list moves;
    lg_legal_moves(lg_game_position(&self->game), &moves);
    return moves.count > 0;
}

/* XBoard forfeits an engine that claims a dead position which it does not know as one. */
static bool can_only_offer(const xboard_player *self)
{
    const lg_position *position = lg_game_position(&self->game);
    const lg_bitboard bishops = position->by_piece[LG_BISHOP];
    bool is_listed = position->rules.variant == LG_CHESS &&
                     !lg_several(bishops & position->by_color[LG_WHITE]) &&
                     !lg_several(bishops & position->by_color[LG_BLACK]);
    return lg_game_outcome(&self->game).reason == LG_REASON_DEAD && !is_listed;
}

static void announce_any_end(xboard_player *self)
{
    lg_outcome outcome = lg_game_outcome(&self->game);
    if (outcome.result != LG_ONGOING && !can_only_offer(self))
        fprintf(self->output, "%s {%s}\n", lg_result_name(outcome.result),
                lg_reason_name(outcome.reason));
}

static void start_analysis(xboard_player *self)
{
    const lg_position *position = lg_game_position(&self->game);
    self->activity = ANALYSING;
    if (!can_move(self)) {
        lg_score score = score_of_finished_game(position);
        fprintf(self->output, "%d %d 0 0\n", FINAL_DEPTH,
                MATE_SCORE / 1000 * (score.win - score.loss));
    } else if (!self->restricts) {
        start(self, ANALYSING, &(search_request){0});
    } else if (self->allowed.count > 0) {
        start(self, ANALYSING, &(search_request){.only_moves = self->allowed});
    }
}

static void start_thinking(xboard_player *self)
{
    self->turn_began_ms = lg_now_ms();
    if (can_move(self)) {
        search_request request = {.limits = xboard_clock_limits(&self->clock, self->game.plies)};
        start(self, THINKING, &request);
    } else {
        announce_any_end(self);
        self->plays = false;
    }
}

static void start_pondering(xboard_player *self)
{
    if (self->expected == LG_NO_MOVE || !lg_game_play(&self->game, self->expected, NULL))
        return;
    search_request request = {xboard_clock_limits(&self->clock, self->game.plies), .ponders = true};
    if (can_move(self))
        start(self, PONDERING, &request);
    lg_game_undo(&self->game);
}

void xboard_player_proceed(xboard_player *self)
{
    if (self->activity != IDLE || self->is_garbled)
        return;
    if (self->analyses)
        start_analysis(self);
    else if (self->plays && self->side == lg_game_position(&self->game)->turn)
        start_thinking(self);
    else if (self->plays && self->ponders)
        start_pondering(self);
}

static void make_move(xboard_player *self)
{
    const lg_line *best = &self->engine->best;
    bool can_claim = lg_game_outcome(&self->game).result == LG_DRAWN;
    xboard_clock_charge(&self->clock, lg_now_ms() - self->turn_began_ms, self->game.plies);
    lg_error error;
    if (!lg_game_play(&self->game, best->moves[0], &error)) {
        fprintf(self->output, "tellusererror %s\n", error.message);
        self->plays = false;
        return;
    }
    char uci[LG_UCI_SIZE];
    /* An offer before a move is the protocol's way to claim a draw, and play on if refused. */
    fprintf(self->output, "%smove %s\n", can_claim || can_only_offer(self) ? "offer draw\n" : "",
            lg_move_to_uci(best->moves[0], uci));
    announce_any_end(self);
    xboard_player_note_change(self);
    self->expected = best->length > 1 ? best->moves[1] : LG_NO_MOVE;
    if (self->ponders && self->expected != LG_NO_MOVE)
        fprintf(self->output, "Hint: %s\n", lg_move_to_uci(self->expected, uci));
}

void xboard_player_collect(xboard_player *self)
{
    thinker_collect(self->engine);
    if (self->activity == ANALYSING) {
        print_line(self, &self->engine->best, FINAL_DEPTH);
    } else if (self->activity == THINKING) {
        make_move(self);
        become_idle(self);
    }
}

/* The search was given a guess at the clock, and may go on only if that was near enough. */
static bool is_ponder_hit(const xboard_player *self, lg_move move)
{
    const lg_limits *guess = &self->engine->request.limits;
    return self->activity == PONDERING && move == self->expected &&
           guess->time_ms <= self->clock.time_ms + self->clock.time_ms / 20;
}

bool xboard_player_receive(xboard_player *self, lg_move move, lg_error *error)
{
    bool is_hit = is_ponder_hit(self, move);
    if (!lg_game_play(&self->game, move, error))
        return false;
    xboard_player_note_change(self);
    if (!is_hit) {
        xboard_player_halt(self);
        return true;
    }
    self->turn_began_ms = lg_now_ms();
    self->activity = THINKING;
    thinker_ponder_hit(self->engine);
    if (!self->engine->busy) {
        xboard_player_post(self, &self->engine->best);
        xboard_player_collect(self);
    }
    return true;
}
