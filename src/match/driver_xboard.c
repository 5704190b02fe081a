/* Driving another engine by the XBoard protocol. It is kept in force mode between its turns. */
#include "match/driver.h"

#include "base/clock.h"
#include "base/error.h"
#include "rules/names.h"

#include <largesse/fen.h>

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* The protocol's own wait for an engine that may know no features. */
enum { FEATURE_WAIT_MS = 2000, FEATURE_SIZE = 4096 };

/* XBoard's giveaway has castling, and antichess is that game from a FEN without it. */
static const char *variant_name(lg_rules rules)
{
    return lg_variant_name(rules.variant == LG_ANTICHESS ? LG_GIVEAWAY : rules.variant);
}

/* Reads name=value or name="some value". */
static bool take_feature(const char **text, char name[WORD_SIZE], char value[FEATURE_SIZE])
{
    const char *equals = strchr(*text, '=');
    if (!equals)
        return false;
    copy_trimmed(name, WORD_SIZE, *text, equals);
    bool is_quoted = equals[1] == '"';
    const char *begin = equals + 1 + is_quoted;
    const char *end = begin + strcspn(begin, is_quoted ? "\"" : " \t");
    copy_trimmed(value, FEATURE_SIZE, begin, end);
    *text = *end ? end + 1 : end;
    return true;
}

/* Returns whether it is accepted. */
static bool note_feature(match_player *self, const char *name, char *value)
{
    bool is_on = strcmp(value, "1") == 0;
    if (strcmp(name, "myname") == 0) {
        copy_trimmed(self->name, sizeof self->name, value, NULL);
    } else if (strcmp(name, "variants") == 0) {
        for (char *comma; (comma = strchr(value, ','));)
            *comma = ' ';
        self->has_variant = find_keyword(value, variant_name(self->rules)) != NULL;
    } else if (strcmp(name, "option") == 0) {
        char option[WORD_SIZE];
        copy_trimmed(option, sizeof option, value, strstr(value, " -"));
        driver_note_option(self, option);
    } else if (is_on && strcmp(name, "memory") == 0) {
        driver_note_option(self, "Hash");
    } else if (is_on && strcmp(name, "smp") == 0) {
        driver_note_option(self, "Threads");
    }
    self->xboard.ping |= is_on && strcmp(name, "ping") == 0;
    self->xboard.setboard |= is_on && strcmp(name, "setboard") == 0;
    self->xboard.usermove |= is_on && strcmp(name, "usermove") == 0;
    self->xboard.nps |= is_on && strcmp(name, "nps") == 0;
    return !(is_on && strcmp(name, "san") == 0);
}

static bool read_features(match_player *self, lg_error *error)
{
    int64_t deadline_ms = lg_now_ms() + FEATURE_WAIT_MS;
    bool must_finish = false;
    const char *line;
    child_news news;
    while ((news = child_listen(&self->process, deadline_ms, &line)) == CHILD_SPOKE) {
        char name[WORD_SIZE], value[FEATURE_SIZE];
        bool is_done = false;
        for (bool more = take_keyword(&line, "feature");
             more && take_feature(&line, name, value);) {
            child_say(&self->process, "%s %s",
                      note_feature(self, name, value) ? "accepted" : "rejected", name);
            if (strcmp(name, "done") != 0)
                continue;
            is_done = strcmp(value, "0") != 0;
            deadline_ms += must_finish ? 0 : self->patience_ms;
            must_finish = true;
        }
        if (is_done)
            return true;
    }
    return (news == CHILD_LATE && !must_finish) ||
           driver_fail_waiting(news, "feature done=1", error);
}

static bool greet(match_player *self, lg_error *error)
{
    child *process = &self->process;
    child_say(process, "xboard");
    child_say(process, "protover 2");
    if (!read_features(self, error) || !driver_check_greeting(self, error))
        return false;
    if (self->spec->limit.nodes && !self->xboard.nps)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "it takes no limit on nodes");
    if (driver_special_stalemate(self))
        child_say(process, "option Stalemate=%s", driver_special_stalemate(self));
    return true;
}

static void set_option(match_player *self, const char *name, const char *value)
{
    if (strcasecmp(name, "Hash") == 0)
        child_say(&self->process, "memory %s", value);
    else if (strcasecmp(name, "Threads") == 0)
        child_say(&self->process, "cores %s", value);
    else
        child_say(&self->process, "option %s%s%s", name, value[0] ? "=" : "", value);
}

static void send_move(match_player *self, const char *move)
{
    child_say(&self->process, "%s%s", self->xboard.usermove ? "usermove " : "", move);
}

/* The old way, which leaves the turn as it was and guesses the castling rights. */
static void edit_board(match_player *self, const lg_position *position)
{
    if (position->turn == LG_BLACK)
        send_move(self, "a2a3");
    child_say(&self->process, "edit");
    child_say(&self->process, "#");
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        for (lg_square square = 0; square < 64; square++)
            if (position->by_color[color] >> square & 1)
                child_say(&self->process, "%c%s", "PNBRQK"[lg_piece_at(position, square)],
                          lg_square_name(square));
        child_say(&self->process, "%c", color == LG_WHITE ? 'c' : '.');
    }
}

/* The protocol has no way to switch the clock off, and an engine may ignore its depth. */
enum { DEPTH_ONLY_SECONDS = 1 };

static void send_limit(match_player *self)
{
    const match_limit *limit = &self->spec->limit;
    child *process = &self->process;
    int64_t seconds = (limit->base_ms + 999) / 1000;
    if (limit->nodes) {
        child_say(process, "nps 1");
        child_say(process, "st %" PRId64, limit->nodes);
    } else if (limit->base_ms) {
        child_say(process, "level %d %" PRId64 ":%02d %g", limit->moves_per_period, seconds / 60,
                  (int)(seconds % 60), (double)limit->increment_ms / 1000);
    } else if (limit->move_time_ms) {
        child_say(process, "st %g", (double)limit->move_time_ms / 1000);
    } else {
        child_say(process, "st %d", DEPTH_ONLY_SECONDS);
    }
    if (limit->depth) {
        child_say(process, "sd %d", limit->depth);
        child_say(process, "depth %d", limit->depth); /* GNU Chess's word, which Phalanx needs */
    }
}

static bool begin_game(match_player *self, const lg_game *game, lg_error *error)
{
    child *process = &self->process;
    child_say(process, "new");
    if (self->rules.variant != LG_CHESS)
        child_say(process, "variant %s", variant_name(self->rules));
    child_say(process, "force");
    child_say(process, "easy");
    child_say(process, "post");

    /* The moves of an opening do not count towards a time control. */
    self->xboard.plies_sent = self->spec->limit.moves_per_period ? game->plies : 0;
    const lg_position *start = &game->positions[self->xboard.plies_sent];
    lg_position usual = lg_position_start(self->rules);
    char fen[LG_FEN_SIZE];
    if (self->rules.variant == LG_ANTICHESS || !lg_position_same(start, &usual)) {
        if (self->xboard.setboard)
            child_say(process, "setboard %s", lg_position_to_fen(start, fen));
        else
            edit_board(self, start);
    }
    send_limit(self);
    if (!self->xboard.ping)
        return true;

    char pong[WORD_SIZE];
    snprintf(pong, sizeof pong, "pong %d", ++self->xboard.pings_sent);
    child_say(process, "ping %d", self->xboard.pings_sent);
    return driver_await(self, pong, NULL, error);
}

static void ask(match_player *self, const turn_request *request)
{
    const lg_game *game = request->game;
    char uci[LG_UCI_SIZE];
    while (self->xboard.plies_sent < game->plies)
        send_move(self, lg_move_to_uci(game->moves[self->xboard.plies_sent++], uci));
    if (self->spec->limit.base_ms && !self->spec->limit.nodes) {
        child_say(&self->process, "time %" PRId64, request->time_ms[request->side] / 10);
        child_say(&self->process, "otim %" PRId64, request->time_ms[!request->side] / 10);
    }
    child_say(&self->process, "go");
}

static bool hear(match_player *self, engine_reply *reply, const char *line)
{
    if (!reply_hear_xboard(reply, line))
        return false;
    self->xboard.plies_sent++;
    child_say(&self->process, "force");
    return true;
}

const driver xboard_driver = {greet, set_option, begin_game, ask, hear};
