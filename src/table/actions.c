#include "table/actions.h"

#include "table/computer.h"
#include "table/fields.h"
#include "table/terms.h"

#include <largesse/starts.h>

#include <limits.h>
#include <string.h>

/* This makes a request safe to send again: of its copies, however late, only one can count. */
static bool expect_version(const deed *self, refusal *why)
{
    int version = self->game->version;
    return field_number(self->request, "version", 0, INT_MAX, &version, why) &&
           (version == self->game->version ||
            refuse(why, REFUSED_NOT_NOW, "changed", "the game is at version %d, not %d",
                   self->game->version, version));
}

/* A script that takes a seat over from a closed page is timed again. Pages name a version. */
static void end_pause(deed *self)
{
    presence *mine = &self->game->presence[self->by];
    if (mine->away && !json_object_get(self->request, "version"))
        *mine = (presence){0};
    self->game->pause_agreed = false;
    sitting_start_clock(self->game, self->now);
}

bool action_move(deed *self, refusal *why)
{
    const char *text;
    lg_language language;
    lg_move move;
    bool made = expect_version(self, why) && field_needed(self->request, "move", &text, why) &&
                language_from_request(self->request, &language, why) &&
                sitting_expect_turn(self->game, self->by, why) &&
                sitting_read_move(self->game, text, language, &move, why) &&
                sitting_choose(self->game, move, self->now, why);
    if (made)
        end_pause(self);
    return made;
}

bool action_resign(deed *self, refusal *why)
{
    if (!expect_version(self, why) || !sitting_expect_ongoing(self->game, why))
        return false;
    sitting_end(self->game, ENDING_RESIGNATION, lg_win_for(lg_opponent(self->by)), self->now);
    return true;
}

bool action_hint(deed *self, refusal *why)
{
    if (!self->game->seats[self->by].hints)
        return refuse(why, REFUSED_FORBIDDEN, "no-hints", "hints have not been agreed");
    self->wants_hint = true;
    return sitting_expect_turn(self->game, self->by, why);
}

bool action_start_clock(deed *self, refusal *why)
{
    if (!expect_version(self, why) || !sitting_expect_ongoing(self->game, why))
        return false;
    end_pause(self);
    return true;
}

bool action_presence(deed *self, refusal *why)
{
    bool here = true;
    if (!field_flag(self->request, "here", &here, why))
        return false;
    self->changed_nothing = !sitting_note_presence(self->game, self->by, here, self->now);
    return true;
}

/* The players keep their secrets, clocks and hints, whichever colour they take. */
static bool begin_rematch(deed *self, const offer *agreed, refusal *why)
{
    sitting *old = self->game;
    seat seats[2] = {old->seats[agreed->swap], old->seats[!agreed->swap]};
    lg_game game;
    if (!lg_game_init(&game, &agreed->start, NULL))
        return refuse_memory(why);
    if (!sitting_init(&self->rematch, &game, seats, old->origin, why))
        return false;
    self->has_rematch = true;
    self->rematch.seating = old->seating;
    memcpy(old->rematch, self->rematch.id, ID_SIZE);
    old->rematch_swapped = agreed->swap;
    return true;
}

static void begin_pause(sitting *game, int64_t now)
{
    sitting_stop_clock(game, now);
    game->pause_agreed = true;
}

static bool settle(deed *self, offer open, bool accepted, refusal *why)
{
    sitting *game = self->game;
    if (!accepted)
        game->declined = open.kind;
    else if (open.kind == OFFER_DRAW)
        sitting_end(game, ENDING_AGREEMENT, LG_DRAWN, self->now);
    else if (open.kind == OFFER_TAKEBACK)
        sitting_take_back(game, open.by, self->now);
    else if (open.kind == OFFER_HINTS)
        game->seats[open.by].hints = true;
    else if (open.kind == OFFER_PAUSE)
        begin_pause(game, self->now);
    else if (!begin_rematch(self, &open, why))
        return false;
    game->offer.kind = OFFER_NONE;
    return true;
}

/* Unless told otherwise, the colours change and the same player gives the same odds. */
static bool read_rematch(const deed *self, offer *made, refusal *why)
{
    if (sitting_result(self->game) == LG_ONGOING || self->game->rematch[0])
        return refuse(why, REFUSED_NOT_NOW, "no-rematch", "a rematch follows a game's end, once");
    made->swap = true;
    if (!field_flag(self->request, "swap", &made->swap, why))
        return false;
    if (request_names_start(self->request))
        return start_from_request(self->request, &made->start, why);
    lg_odds odds;
    lg_color giver;
    made->start = self->game->game.positions[0];
    if (made->swap && lg_odds_of(&made->start, &odds, &giver))
        made->start = lg_odds_start(odds, lg_opponent(giver));
    return true;
}

static bool expect_clock_to_pause(const sitting *game, refusal *why)
{
    bool has_clock = game->seats[LG_WHITE].time_ms || game->seats[LG_BLACK].time_ms;
    return sitting_expect_ongoing(game, why) &&
           ((has_clock && !game->pause_agreed) ||
            refuse(why, REFUSED_NOT_NOW, "no-pause", "there is no clock to stop"));
}

static bool read_offer(const deed *self, offer *made, refusal *why)
{
    int after_none = -1;
    if (!field_word(self->request, "offer", offer_names + 1, &after_none, why))
        return false;
    *made = (offer){.kind = after_none + 1, .by = self->by};
    switch (made->kind) {
    case OFFER_NONE: return refuse(why, REFUSED_INPUT, "bad-input", "\"offer\" must be given");
    case OFFER_REMATCH: return read_rematch(self, made, why);
    case OFFER_PAUSE: return expect_clock_to_pause(self->game, why);
    case OFFER_TAKEBACK:
        return sitting_can_take_back(self->game, self->by) ||
               refuse(why, REFUSED_NOT_NOW, "no-takeback", "there is no move to take back");
    default: return sitting_expect_ongoing(self->game, why);
    }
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
static bool spares_absent_player(const sitting *game, const offer *made)
{
    lg_color other = lg_opponent(made->by);
    return made->kind == OFFER_PAUSE && other == sitting_actor(game) && game->presence[other].away;
}

bool action_offer(deed *self, refusal *why)
{
    sitting *game = self->game;
    offer made;
    if (!expect_version(self, why) || !read_offer(self, &made, why))
        return false;
    if (game->seats[lg_opponent(self->by)].level)
        return settle(self, made, computer_accepts(game, made.kind), why);
    if (offers_meet(&made, &game->offer) || spares_absent_player(game, &made))
        return settle(self, made, true, why);
    game->offer = made;
    return true;
}

bool action_answer(deed *self, refusal *why)
{
    sitting *game = self->game;
    bool accepted = false;
    if (!expect_version(self, why) || !field_flag(self->request, "accept", &accepted, why))
        return false;
    if (game->offer.kind == OFFER_NONE || (accepted && game->offer.by == self->by))
        return refuse(why, REFUSED_NOT_NOW, "no-offer", "your opponent has offered nothing");
    if (game->offer.by != self->by)
        return settle(self, game->offer, accepted, why);
    game->offer.kind = OFFER_NONE;
    return true;
}
