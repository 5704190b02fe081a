/* What players settle between them: resignations, draws, takebacks, hints, pauses and rematches. */
#include "session/adaptive.h"

#include <largesse/starts.h>

#include <string.h>

/* A giver of odds is behind from the first move, so the score alone cannot settle a draw. */
enum { PLIES_BEFORE_A_DRAW = 40 };

bool session_resign(session *self, lg_color by, int64_t now, refusal *why)
{
    if (!session_expect_ongoing(self, why))
        return false;
    session_end(self, ENDING_RESIGNATION, lg_win_for(lg_opponent(by)), now);
    return true;
}

void session_resume(session *self, lg_color by, bool is_script, int64_t now)
{
    if (is_script && self->presence[by].away)
        self->presence[by] = (presence){0};
    self->pause_agreed = false;
    session_start_clock(self, now);
}

lg_position session_rematch_start(const session *self, bool swap)
{
    lg_position start = self->game.positions[0];
    lg_odds odds;
    lg_color giver;
    if (swap && lg_odds_identify(&start, &odds, &giver))
        lg_odds_start_in(&start, start.rules, odds, lg_opponent(giver), NULL);
    return start;
}

bool session_begin_rematch(session *self, session *next, const session_host *host, refusal *why)
{
    bool swap = self->agreed_rematch.swap;
    seat seats[2] = {self->seats[swap], self->seats[!swap]};
    lg_game game;
    if (!lg_game_init(&game, &self->agreed_rematch.start, NULL))
        return refuse_memory(why);
    if (!session_init(next, &game, seats, self->origin, host, why))
        return false;
    next->seating = self->seating;
    if (is_adaptive(self) && !self->agreed_rematch.names_start) {
        next->adapts = self->adapts;
        adaptive_apply(next, adaptive_choose(next, self));
    }
    memcpy(self->rematch, next->id, ID_SIZE);
    self->rematch_swapped = swap;
    self->agreed_rematch.kind = OFFER_NONE;
    return true;
}

static void begin_pause(session *self, int64_t now)
{
    session_stop_clock(self, now);
    self->pause_agreed = true;
}

static void settle(session *self, offer open, bool accepted, int64_t now)
{
    self->offer.kind = OFFER_NONE;
    if (!accepted)
        self->declined = open.kind;
    else if (open.kind == OFFER_DRAW)
        session_end(self, ENDING_AGREEMENT, LG_DRAWN, now);
    else if (open.kind == OFFER_TAKEBACK)
        session_take_back(self, open.by, now);
    else if (open.kind == OFFER_HINTS)
        self->seats[open.by].hints = true;
    else if (open.kind == OFFER_PAUSE)
        begin_pause(self, now);
    else
        self->agreed_rematch = open;
}

static bool expect_possible(const session *self, const offer *made, refusal *why)
{
    bool has_clock = self->seats[LG_WHITE].time_ms || self->seats[LG_BLACK].time_ms;
    switch (made->kind) {
    case OFFER_HINTS:
        return session_expect_ongoing(self, why) &&
               (!self->tournament[0] ||
                refuse(why, REFUSED_FORBIDDEN, "no-hints", "a tournament has no hints"));
    case OFFER_REMATCH:
        if (self->tournament[0])
            return refuse(why, REFUSED_NOT_NOW, "no-rematch", "the tournament pairs the next game");
        return (session_result(self) != LG_ONGOING && !self->rematch[0]) ||
               refuse(why, REFUSED_NOT_NOW, "no-rematch", "a rematch follows a game's end, once");
    case OFFER_TAKEBACK:
        return session_can_take_back(self, made->by) ||
               refuse(why, REFUSED_NOT_NOW, "no-takeback", "there is no move to take back");
    case OFFER_PAUSE:
        return session_expect_ongoing(self, why) &&
               ((has_clock && !self->pause_agreed) ||
                refuse(why, REFUSED_NOT_NOW, "no-pause", "there is no clock to stop"));
    default: return session_expect_ongoing(self, why);
    }
}

static bool computer_accepts(const session *self, offer_kind kind)
{
    return kind != OFFER_DRAW ||
           (self->game.plies >= PLIES_BEFORE_A_DRAW && self->computer_centipawns <= 0);
}

/* Two players who ask for the same thing at once have agreed. */
static bool offers_meet(const offer *a, const offer *b)
{
    if (a->kind != b->kind || a->by == b->by)
        return false;
    return a->kind == OFFER_DRAW || a->kind == OFFER_PAUSE ||
           (a->kind == OFFER_REMATCH && a->swap == b->swap &&
            memcmp(&a->start.rules, &b->start.rules, sizeof(lg_rules)) == 0 &&
            lg_position_same(&a->start, &b->start));
}

/* A player who is away cannot answer, and loses nothing by having their own clock stopped. */
static bool spares_absent_player(const session *self, const offer *made)
{
    lg_color other = lg_opponent(made->by);
    return made->kind == OFFER_PAUSE && other == session_actor(self) && self->presence[other].away;
}

bool session_offer(session *self, const offer *made, int64_t now, refusal *why)
{
    if (!expect_possible(self, made, why))
        return false;
    if (self->seats[lg_opponent(made->by)].level)
        settle(self, *made, computer_accepts(self, made->kind), now);
    else if (offers_meet(made, &self->offer) || spares_absent_player(self, made))
        settle(self, *made, true, now);
    else
        self->offer = *made;
    return true;
}

bool session_answer(session *self, lg_color by, bool accepted, int64_t now, refusal *why)
{
    if (self->offer.kind == OFFER_NONE || (accepted && self->offer.by == by))
        return refuse(why, REFUSED_NOT_NOW, "no-offer", "your opponent has offered nothing");
    if (self->offer.by == by)
        self->offer.kind = OFFER_NONE;
    else
        settle(self, self->offer, accepted, now);
    return true;
}
