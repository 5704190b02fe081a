#include "session/session.h"

#include "notation/san_read.h"
#include "rules/captures.h"

#include <largesse/fen.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const seating_names[] = {"apart", "together", "facing", NULL};
const char *const origin_names[] = {"host", "guest", "import", NULL};
const char *const ending_names[] = {"none", "resignation", "agreement", "time", "recorded", NULL};
const char *const offer_names[] = {"none", "draw", "takeback", "hints", "rematch", "pause", NULL};

static const pending nothing_pending = {LG_NO_SQUARE, LG_NO_SQUARE};

static const char token_digits[] = "0123456789abcdefghjkmnpqrstvwxyz";

void session_id_from(char id[ID_SIZE], uint64_t number)
{
    for (int i = 0; i < ID_SIZE - 1; i++, number >>= 5)
        id[i] = token_digits[number & 31];
    id[ID_SIZE - 1] = '\0';
}

/* Five unguessable bits a character. */
bool token_draw(char *token, size_t size, const session_host *host, refusal *why)
{
    unsigned char bytes[SECRET_SIZE];
    if (!host->fill_random(host->context, bytes, size))
        return refuse(why, REFUSED_BUSY, "busy", "the system gave no random numbers");
    for (size_t i = 0; i < size - 1; i++)
        token[i] = token_digits[bytes[i] & 31];
    token[size - 1] = '\0';
    return true;
}

/* Tokens end up in addresses. */
bool token_read(char *token, size_t size, const char *text)
{
    size_t length = strspn(text, "0123456789abcdefghijklmnopqrstuvwxyz");
    snprintf(token, size, "%s", text);
    return !text[length] && (length == 0 || length == size - 1);
}

static lg_color mover_of(const session *self, int ply) { return self->game.positions[ply].turn; }

static bool make_room_for_times(session *self, refusal *why)
{
    int *times = realloc(self->times_ms, (size_t)(self->game.plies + 1) * sizeof *times);
    if (!times)
        return refuse_memory(why);
    self->times_ms = times;
    return true;
}

bool session_init(session *self, lg_game *game, const seat seats[2], origin source,
                  const session_host *host, refusal *why)
{
    *self = (session){.created = host ? host->date_ms(host->context) / 1000 : 0,
                      .origin = source,
                      .seats = {seats[0], seats[1]},
                      .game = *game,
                      .pending = nothing_pending};
    bool ok = (!host || token_draw(self->id, ID_SIZE, host, why)) && make_room_for_times(self, why);
    for (seat *place = self->seats; ok && place < self->seats + 2; place++) {
        place->left_ms = place->time_ms;
        if (host && !place->level && !place->secret[0] && source != ORIGIN_IMPORT)
            ok = token_draw(place->secret, SECRET_SIZE, host, why);
    }
    for (int ply = 0; ok && ply < self->game.plies; ply++)
        self->times_ms[ply] = self->seats[mover_of(self, ply)].time_ms;
    if (!ok)
        session_destroy(self);
    return ok;
}

void session_destroy(session *self)
{
    lg_game_destroy(&self->game);
    free(self->times_ms);
    free(self->record);
    *self = (session){0};
}

lg_result session_result(const session *self)
{
    return self->ending ? self->verdict : lg_game_outcome(&self->game).result;
}

const char *session_reason(const session *self)
{
    return self->ending ? ending_names[self->ending]
                        : lg_reason_name(lg_game_outcome(&self->game).reason);
}

static bool owner_chooses(const pending *choice)
{
    return choice->victim != LG_NO_SQUARE && choice->capturer == LG_NO_SQUARE;
}

lg_color session_actor(const session *self)
{
    lg_color mover = mover_of(self, self->game.plies);
    return owner_chooses(&self->pending) ? lg_opponent(mover) : mover;
}

bool session_computer_acts(const session *self)
{
    return self->seats[session_actor(self)].level && session_result(self) == LG_ONGOING;
}

void session_pending_moves(const pending *choice, const lg_position *position, lg_move_list *list)
{
    lg_captures_of(position, choice->victim, list);
    if (choice->capturer != LG_NO_SQUARE)
        lg_keep_moves_from(list, choice->capturer);
}

void session_choices(const session *self, lg_move_list *list)
{
    if (self->pending.victim == LG_NO_SQUARE)
        lg_legal_moves(lg_game_position(&self->game), list);
    else
        session_pending_moves(&self->pending, lg_game_position(&self->game), list);
}

/* Takes the same time wherever the first difference lies. */
bool token_is_secret(const char secret[SECRET_SIZE], const char *guess)
{
    if (!secret[0] || strlen(guess) != SECRET_SIZE - 1)
        return false;
    volatile int difference = 0;
    for (int i = 0; i < SECRET_SIZE; i++)
        difference |= secret[i] ^ guess[i];
    return difference == 0;
}

bool session_seat_of(const session *self, const char *secret, lg_color *color, refusal *why)
{
    *color = token_is_secret(self->seats[LG_WHITE].secret, secret) ? LG_WHITE : LG_BLACK;
    return token_is_secret(self->seats[*color].secret, secret) ||
           refuse(why, REFUSED_FORBIDDEN, "not-your-seat", "that is not a seat at this game");
}

bool session_expect_ongoing(const session *self, refusal *why)
{
    return session_result(self) == LG_ONGOING ||
           refuse(why, REFUSED_NOT_NOW, "game-over", "the game is over");
}

bool session_expect_turn(const session *self, lg_color color, refusal *why)
{
    return session_expect_ongoing(self, why) &&
           (color == session_actor(self) ||
            refuse(why, REFUSED_NOT_NOW, "not-your-turn", "it is not your turn"));
}

bool session_read_move(const session *self, const char *text, lg_language language, lg_move *move,
                       refusal *why)
{
    const lg_position *position = lg_game_position(&self->game);
    lg_move_list choices;
    session_choices(self, &choices);
    lg_move_fault fault = lg_read_typed_move(position, text, language, move, &why->error);
    bool legal = fault == LG_NO_FAULT;
    for (int i = 0; i < choices.count; i++) {
        char uci[LG_UCI_SIZE];
        lg_move_to_uci(choices.moves[i], uci)[4] = '\0';
        /* The owner picks only the capturer, and so need not name a promotion. */
        if (legal ? choices.moves[i] == *move
                  : owner_chooses(&self->pending) && strcmp(uci, text) == 0) {
            *move = choices.moves[i];
            return true;
        }
    }
    if (self->pending.capturer != LG_NO_SQUARE && fault == LG_FAULT_NO_PROMOTION)
        return refuse_move(why, "not-a-choice", fault);
    if (self->pending.victim != LG_NO_SQUARE)
        return refuse(why, REFUSED_INPUT, "not-a-choice", "choose one of the pending moves");
    if (legal)
        return refuse(why, REFUSED_INPUT, "illegal-move", "a player may not pass");
    return refuse_move(why, fault == LG_FAULT_MUST_CAPTURE ? "must-capture" : "illegal-move",
                       fault);
}

/* What is still to be chosen once the actor has picked `move`. */
static pending left_to_choose(const session *self, lg_move move)
{
    const lg_position *position = lg_game_position(&self->game);
    lg_square victim = lg_move_victim(position, move);
    if (owner_chooses(&self->pending) && lg_move_promotion(move) != LG_NO_PIECE)
        return (pending){victim, lg_move_from(move)};
    lg_move_list captures;
    bool names_victim =
        self->pending.victim == LG_NO_SQUARE && lg_owner_picks_capturer(position, move, &captures);
    return names_victim ? (pending){victim, LG_NO_SQUARE} : nothing_pending;
}

static bool play(session *self, lg_move move, refusal *why)
{
    seat *mover = &self->seats[mover_of(self, self->game.plies)];
    bool was_timed = self->game.plies >= 2 && mover->time_ms;
    if (!make_room_for_times(self, why))
        return false;
    if (!lg_game_play(&self->game, move, &why->error))
        return refuse_input(why);
    if (was_timed && mover->left_ms < INT32_MAX - mover->increment_ms)
        mover->left_ms += mover->increment_ms;
    self->times_ms[self->game.plies - 1] = mover->left_ms;
    return true;
}

static void begin_turn(session *self, pending choice, int64_t now)
{
    self->pending = choice;
    self->hint = LG_NO_MOVE;
    self->held = (held_move){0};
    self->turn_began = now;
}

bool session_choose(session *self, lg_move move, int64_t now, refusal *why)
{
    lg_color actor = session_actor(self);
    pending next = left_to_choose(self, move);
    session_stop_clock(self, now);
    bool ok = next.victim != LG_NO_SQUARE || play(self, move, why);
    if (ok) {
        begin_turn(self, next, now);
        /* A move answers the opponent's offer, and changes what a takeback would mean. */
        if (self->offer.by != actor || self->offer.kind == OFFER_TAKEBACK ||
            session_result(self) != LG_ONGOING)
            self->offer.kind = OFFER_NONE;
    }
    session_start_clock(self, now);
    return ok;
}

bool session_name_victim(session *self, lg_square victim, int64_t now, refusal *why)
{
    lg_move_list captures;
    lg_captures_of(lg_game_position(&self->game), victim, &captures);
    lg_move first = captures.moves[0];
    if (captures.count == 1 || left_to_choose(self, first).victim != LG_NO_SQUARE)
        return session_choose(self, first, now, why);
    self->pending = (pending){victim, lg_move_from(first)}; /* a lone pawn, which promotes */
    return true;
}

/* How many plies stay when `color` takes back; negative if it has not moved. */
static int plies_kept(const session *self, lg_color color)
{
    int plies = self->game.plies;
    if (mover_of(self, plies) != color)
        return plies - 1;
    return self->pending.victim != LG_NO_SQUARE ? plies : plies - 2;
}

bool session_can_take_back(const session *self, lg_color color)
{
    bool stands = self->tournament[0] && session_result(self) != LG_ONGOING;
    return !self->ending && !self->rematch[0] && !stands && plies_kept(self, color) >= 0;
}

void session_take_back(session *self, lg_color color, int64_t now)
{
    for (int kept = plies_kept(self, color); self->game.plies > kept;)
        lg_game_undo(&self->game);
    begin_turn(self, nothing_pending, now);
    for (int side = 0; side < 2; side++)
        self->seats[side].left_ms = self->seats[side].time_ms;
    for (int ply = 0; ply < self->game.plies; ply++)
        self->seats[mover_of(self, ply)].left_ms = self->times_ms[ply];
    self->running_since = 0;
    session_start_clock(self, now);
}

void session_end(session *self, ending how, lg_result verdict, int64_t now)
{
    session_stop_clock(self, now);
    self->ending = how;
    self->verdict = verdict;
    self->pause_agreed = false;
    self->offer.kind = OFFER_NONE;
    begin_turn(self, nothing_pending, now);
}

/* Each side's first move is free, so nobody loses time while finding their seat. */
bool session_clock_due(const session *self)
{
    return self->game.plies >= 2 && self->seats[session_actor(self)].time_ms &&
           session_result(self) == LG_ONGOING;
}

int session_time_left(const session *self, lg_color color, int64_t now)
{
    int64_t left = self->seats[color].left_ms;
    if (self->running_since && color == session_actor(self))
        left -= now - self->running_since;
    return left > 0 ? (int)left : 0;
}

static int64_t flag_time(const session *self)
{
    return self->running_since ? self->running_since + self->seats[session_actor(self)].left_ms
                               : INT64_MAX;
}

/* A player's absence stops the clock only where it keeps nobody at another screen waiting. */
static bool clock_waits(const session *self)
{
    lg_color actor = session_actor(self);
    bool one_screen = self->seats[lg_opponent(actor)].level || self->seating != SEATING_APART;
    return self->pause_agreed || (one_screen && self->presence[actor].away);
}

void session_start_clock(session *self, int64_t now)
{
    if (!self->running_since && session_clock_due(self) && !clock_waits(self))
        self->running_since = now;
}

void session_stop_clock(session *self, int64_t now)
{
    lg_color actor = session_actor(self);
    self->seats[actor].left_ms = session_time_left(self, actor, now);
    self->running_since = 0;
}

void session_lower_clock(session *self, lg_color color, int left_ms, int64_t now)
{
    if (color != session_actor(self) || left_ms >= session_time_left(self, color, now))
        return;
    self->running_since = 0;
    self->seats[color].left_ms = left_ms;
}

bool session_check_flag(session *self, int64_t now)
{
    if (now < flag_time(self))
        return false;
    lg_color other = lg_opponent(session_actor(self));
    bool could_win = lg_could_win(lg_game_position(&self->game), other);
    session_end(self, ENDING_TIME, could_win ? lg_win_for(other) : LG_DRAWN, now);
    return true;
}

bool session_note_presence(session *self, lg_color color, bool here, int64_t now)
{
    bool was_here = !self->presence[color].away;
    int64_t ran_since = self->running_since;
    self->presence[color] = (presence){.expires = here ? now + AWAY_AFTER_MS : 0, .away = !here};
    if (clock_waits(self))
        session_stop_clock(self, now > ran_since ? now : ran_since);
    else if (here && color == session_actor(self))
        session_start_clock(self, now);
    return (here != was_here || self->running_since != ran_since) &&
           session_result(self) == LG_ONGOING;
}

int64_t session_deadline(const session *self)
{
    int64_t deadline = flag_time(self);
    if (self->held.due && self->held.due < deadline)
        deadline = self->held.due;
    for (const presence *each = self->presence; each < self->presence + 2; each++)
        if (each->expires && each->expires < deadline)
            deadline = each->expires;
    return deadline;
}

/* A host that wakes late costs neither player time. */
static bool make_held_move(session *self, int64_t now)
{
    held_move held = self->held;
    if (!held.due || now < held.due)
        return false;
    self->held = (held_move){0};
    session_stop_clock(self, held.due);
    return session_choose(self, held.move, now, &(refusal){0});
}

bool session_catch_up(session *self, int64_t now)
{
    bool changed = make_held_move(self, now);
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        int64_t expires = self->presence[color].expires;
        if (expires && expires <= now && expires < flag_time(self))
            changed |= session_note_presence(self, color, false, expires);
    }
    return session_check_flag(self, now) || changed;
}
