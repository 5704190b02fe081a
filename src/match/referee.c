#include "match/referee.h"

#include "base/clock.h"
#include "base/error.h"
#include "rules/captures.h"
#include "rules/move_list.h"
#include "rules/names.h"

#include <largesse/fen.h>

#include <stdlib.h>
#include <string.h>

/* Engines give a win that their tables show a score from here up. */
enum { TABLE_WIN_SCORE = 20000, DECISIVE_MOVES = 3 };

typedef struct referee {
    lg_game *game;
    match_player *const *players;
    const referee_rules *rules;
    game_report *report;
    lg_pgn_node *last_node;
    bool cancelled;
    int64_t clock_us[2];
    int moves_made[2];
    /* For how many of its moves in a row each engine has favoured one side: above 0 for White. */
    int mate_run[2], decisive_run[2];
} referee;

static const struct {
    const char *name, *termination, *wording;
} endings[ENDING_COUNT] = {
    [ENDING_RULES] = {"rules", "normal", NULL},
    [ENDING_ADJUDICATED] = {"adjudicated", "adjudication", NULL},
    [ENDING_RESIGNED] = {"resigned", "normal", "resigns"},
    [ENDING_TIME] = {"time", "time forfeit", "runs out of time"},
    [ENDING_ILLEGAL_MOVE] = {"illegal-move", "rules infraction", "plays the illegal move "},
    [ENDING_CRASH] = {"crash", "abandoned", "crashes"},
    [ENDING_HANG] = {"hang", "abandoned", "stops answering"},
};

const char *game_ending_name(game_ending ending) { return endings[ending].name; }

static void conclude(referee *self, lg_result result, game_ending ending, const char *summary)
{
    self->report->result = result;
    self->report->ending = ending;
    snprintf(self->report->summary, sizeof self->report->summary, "%s", summary);
}

/* Returns false, for a turn that gave no move. */
static bool forfeit(referee *self, lg_color side, game_ending ending, const char *detail)
{
    lg_color other = lg_opponent(side);
    bool is_draw = ending == ENDING_TIME && !lg_could_win(lg_game_position(self->game), other);
    char summary[sizeof self->report->summary];
    snprintf(summary, sizeof summary, "%s %s%s", lg_side_title(side), endings[ending].wording,
             detail);
    conclude(self, is_draw ? LG_DRAWN : lg_win_for(other), ending, summary);
    self->report->offender = side;
    if (ending != ENDING_RESIGNED)
        player_stop(self->players[side], 0);
    return false;
}

static const match_limit *limit_of(const referee *self, lg_color side)
{
    return &self->players[side]->spec->limit;
}

static turn_request request_for(const referee *self, lg_color side)
{
    turn_request request = {.game = self->game, .side = side};
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        /* An opponent without a clock is shown as having the same. */
        lg_color shown = limit_of(self, color)->base_ms ? color : side;
        request.time_ms[color] = self->clock_us[shown] > 1000 ? self->clock_us[shown] / 1000 : 1;
        request.increment_ms[color] = limit_of(self, shown)->increment_ms;
    }
    int period = limit_of(self, side)->moves_per_period;
    request.moves_to_go = period ? period - self->moves_made[side] % period : 0;
    return request;
}

static bool read_move(const referee *self, const match_player *player, const char *text,
                      lg_move *move)
{
    const lg_position *position = lg_game_position(self->game);
    if (lg_move_from_uci(position, text, move, NULL))
        return true;
    return player->spec->speaks_xboard &&
           lg_move_from_text(position, text, LG_ENGLISH, move, NULL) && *move != LG_NULL_MOVE;
}

/* Runs the side's clock while it thinks. False if that ended the game. */
static bool ask(referee *self, const turn_request *request, engine_reply *reply, lg_move *move)
{
    lg_color side = request->side;
    match_player *player = self->players[side];
    const match_limit *limit = limit_of(self, side);
    int64_t allowed_us = limit->base_ms ? self->clock_us[side] + self->rules->margin_ms * 1000
                                        : (limit->move_time_ms + player->patience_ms) * 1000;
    int64_t began_us = lg_now_us();
    child_news news = player_think(player, request, (began_us + allowed_us) / 1000 + 1, reply);
    int64_t spent_us = lg_now_us() - began_us;

    self->cancelled = news == CHILD_CANCELLED;
    if (self->cancelled)
        return false;
    if (news == CHILD_GONE)
        return forfeit(self, side, ENDING_CRASH, "");
    if (news == CHILD_LATE || spent_us > allowed_us)
        return forfeit(self, side, limit->base_ms ? ENDING_TIME : ENDING_HANG, "");
    if (reply->resigns)
        return forfeit(self, side, ENDING_RESIGNED, "");
    if (!read_move(self, player, reply->move, move))
        return forfeit(self, side, ENDING_ILLEGAL_MOVE, reply->move);

    self->clock_us[side] -= spent_us < self->clock_us[side] ? spent_us : self->clock_us[side];
    if (reply->nodes && reply->time_ms) { /* a search too short to time would inflate the speed */
        self->report->nodes[side] += reply->nodes;
        self->report->search_ms[side] += reply->time_ms;
    }
    return true;
}

static bool ask_among(referee *self, const turn_request *request, const lg_move_list *allowed,
                      lg_move *move)
{
    engine_reply reply;
    if (!ask(self, request, &reply, move))
        return false;
    return lg_move_list_has(allowed, *move) ||
           forfeit(self, request->side, ENDING_ILLEGAL_MOVE, reply.move);
}

/* Take Me: the move has only named a victim. Its owner picks the capturer. */
static bool settle_capture(referee *self, lg_move *move)
{
    const lg_position *position = lg_game_position(self->game);
    lg_move_list captures;
    if (!lg_owner_picks_capturer(position, *move, &captures))
        return true;
    turn_request request = request_for(self, lg_opponent(position->turn));
    request.capturer_of = *move;
    if (!ask_among(self, &request, &captures, move))
        return false;
    lg_keep_moves_from(&captures, lg_move_from(*move));
    request = request_for(self, position->turn);
    request.only_moves = &captures;
    return captures.count == 1 || ask_among(self, &request, &captures, move);
}

static int extend_run(int run, int score_for_white, int threshold)
{
    if (abs(score_for_white) < threshold)
        return 0;
    return score_for_white > 0 ? (run > 0 ? run : 0) + 1 : (run < 0 ? run : 0) - 1;
}

static void note_opinion(referee *self, lg_color mover, const engine_reply *reply)
{
    /* Engines play a forced move at once, with a score that says little. */
    lg_move_list moves;
    lg_legal_moves(lg_game_position(self->game), &moves);
    if (moves.count == 1 && abs(reply->score) < TABLE_WIN_SCORE)
        return;
    int score = mover == LG_WHITE ? reply->score : -reply->score;
    self->mate_run[mover] = extend_run(self->mate_run[mover], score, TABLE_WIN_SCORE);
    self->decisive_run[mover] =
        extend_run(self->decisive_run[mover], score, self->rules->decisive_cp);
}

static lg_result agreed_result(const int runs[2], int length)
{
    if (runs[LG_WHITE] >= length && runs[LG_BLACK] >= length)
        return LG_WHITE_WINS;
    return runs[LG_WHITE] <= -length && runs[LG_BLACK] <= -length ? LG_BLACK_WINS : LG_ONGOING;
}

static void judge(referee *self)
{
    const referee_rules *rules = self->rules;
    lg_result by_mate = agreed_result(self->mate_run, 1);
    lg_result by_lead = agreed_result(self->decisive_run, DECISIVE_MOVES);
    int plies = self->moves_made[LG_WHITE] + self->moves_made[LG_BLACK];

    lg_outcome outcome = lg_game_outcome(self->game);
    if (outcome.result != LG_ONGOING)
        conclude(self, outcome.result, ENDING_RULES, lg_reason_name(outcome.reason));
    else if (rules->adjudicates_mate && by_mate != LG_ONGOING)
        conclude(self, by_mate, ENDING_ADJUDICATED, "both engines see a forced win");
    else if (rules->decisive_cp && by_lead != LG_ONGOING)
        conclude(self, by_lead, ENDING_ADJUDICATED, "both engines see a decisive lead");
    else if (rules->max_moves && plies >= 2 * rules->max_moves)
        conclude(self, LG_DRAWN, ENDING_ADJUDICATED, "the limit of moves is reached");
}

/* "+0.31/12 0.052s", the score being the mover's, as other match runners write it. */
static bool record_move(referee *self, lg_move move, const engine_reply *reply, int64_t spent_ms,
                        lg_error *error)
{
    char score[32] = "", comment[64];
    if (abs(reply->score) >= MATE_SCORE)
        snprintf(score, sizeof score, "%cM%d/%d ", reply->score > 0 ? '+' : '-',
                 abs(reply->score) - MATE_SCORE, reply->depth);
    else if (reply->has_score)
        snprintf(score, sizeof score, "%+.2f/%d ", reply->score / 100.0, reply->depth);
    snprintf(comment, sizeof comment, "%s%.3fs", score, (double)spent_ms / 1000);
    self->last_node = lg_pgn_add_move(self->report->pgn, self->last_node, move, error);
    return self->last_node && lg_pgn_add_comment(self->last_node, comment, error);
}

static bool play_turn(referee *self, lg_error *error)
{
    lg_color mover = lg_game_position(self->game)->turn;
    turn_request request = request_for(self, mover);
    engine_reply reply;
    lg_move move;
    int64_t began_ms = lg_now_ms();
    if (!ask(self, &request, &reply, &move) || !settle_capture(self, &move))
        return !self->cancelled || lg_fail_cancelled(error);
    note_opinion(self, mover, &reply);
    if (!lg_game_play(self->game, move, error) ||
        !record_move(self, move, &reply, lg_now_ms() - began_ms, error))
        return false;

    const match_limit *limit = limit_of(self, mover);
    self->moves_made[mover]++;
    self->clock_us[mover] += 1000 * limit->increment_ms;
    if (request.moves_to_go == 1)
        self->clock_us[mover] += 1000 * limit->base_ms;
    judge(self);
    return true;
}

static bool finish_record(referee *self, lg_error *error)
{
    game_report *report = self->report;
    lg_pgn *pgn = report->pgn;
    pgn->result = report->result;
    char white[TIME_CONTROL_SIZE], black[TIME_CONTROL_SIZE];
    match_limit_time_control(limit_of(self, LG_WHITE), white);
    match_limit_time_control(limit_of(self, LG_BLACK), black);
    bool same_clocks = strcmp(white, black) == 0;
    return lg_pgn_set_tag(pgn, same_clocks ? "TimeControl" : "WhiteTimeControl", white, error) &&
           (same_clocks || lg_pgn_set_tag(pgn, "BlackTimeControl", black, error)) &&
           lg_pgn_set_tag(pgn, "Termination", endings[report->ending].termination, error) &&
           lg_pgn_add_comment(self->last_node, report->summary, error);
}

bool referee_play(lg_game *game, match_player *const players[2], const referee_rules *rules,
                  game_report *report, lg_error *error)
{
    *report = (game_report){0};
    referee self = {.game = game, .players = players, .rules = rules, .report = report};
    for (lg_color side = LG_WHITE; side <= LG_BLACK; side++) {
        if (!player_begin_game(players[side], game, error))
            return false;
        self.clock_us[side] = 1000 * limit_of(&self, side)->base_ms;
    }
    report->pgn = lg_pgn_from_game(game, error);
    if (!report->pgn)
        return false;
    for (self.last_node = report->pgn->root; self.last_node->next;)
        self.last_node = self.last_node->next;

    bool worked = true;
    while (worked && report->result == LG_ONGOING)
        worked = play_turn(&self, error);
    if (worked && finish_record(&self, error))
        return true;
    lg_pgn_destroy(report->pgn);
    report->pgn = NULL;
    return false;
}
