#include "session/computer.h"

#include "base/random.h"
#include "session/pace.h"

#include <stdio.h>
#include <string.h>

enum { HINT_MS = 500, MS_PER_LEVEL = 100, FULL_STRENGTH_MS = 2000 };

void computer_take_seat(seat *place, int level)
{
    place->level = level;
    snprintf(place->name, NAME_SIZE, "Largesse level %d", level);
}

int computer_level_named(const char *name)
{
    for (int level = LG_MIN_LEVEL; level <= LG_MAX_LEVEL; level++) {
        seat place;
        computer_take_seat(&place, level);
        if (strcmp(name, place.name) == 0)
            return level;
    }
    return 0;
}

lg_engine *searcher_engine(searcher *self, const lg_engine_options *options, const char *subject,
                           lg_error *error)
{
    if (!self->engine)
        self->engine = lg_engine_create(options, error);
    else if (!lg_engine_configure(self->engine, options, error))
        return NULL;
    else if (strcmp(self->subject, subject) != 0)
        lg_engine_new_game(self->engine);
    snprintf(self->subject, sizeof self->subject, "%s", subject);
    return self->engine;
}

static lg_limits limits_for(const session *game, lg_color actor, int64_t now)
{
    const seat *place = &game->seats[actor];
    if (!place->level)
        return (lg_limits){.move_time_ms = HINT_MS};
    return (lg_limits){
        .move_time_ms =
            place->level == LG_MAX_LEVEL ? FULL_STRENGTH_MS : place->level * MS_PER_LEVEL,
        .has_clock = place->time_ms > 0,
        .time_ms = session_time_left(game, actor, now),
        .increment_ms = place->increment_ms,
    };
}

bool search_init(search *self, const session *game, const lg_engine_options *base, int64_t now)
{
    lg_color actor = session_actor(game);
    int level = game->seats[actor].level;
    *self = (search){
        .pending = game->pending, .options = *base, .limits = limits_for(game, actor, now)};
    memcpy(self->id, game->id, ID_SIZE);
    snprintf(self->subject, sizeof self->subject, "%s%c", game->id, "wb"[actor]);
    self->options.level = level ? level : LG_MAX_LEVEL;
    /* The computer sets traps for the player whom it faces. A hint is simply the best move. */
    self->options.opponent_elo = level ? game->seats[lg_opponent(actor)].rating : 0;
    self->options.guesses_opponent = level != 0;
    self->options.seed = lg_mix((uint64_t)now);
    return lg_game_init_copy(&self->game, &game->game, NULL);
}

void search_destroy(search *self) { lg_game_destroy(&self->game); }

bool search_is_current(const search *self, const session *game)
{
    return session_result(game) == LG_ONGOING && game->game.plies == self->game.plies &&
           game->pending.victim == self->pending.victim &&
           game->pending.capturer == self->pending.capturer &&
           lg_position_same(lg_game_position(&game->game), lg_game_position(&self->game));
}

void search_run(search *self, lg_engine *engine, lg_cancel cancel)
{
    lg_search_hooks hooks = {.cancel = cancel};
    lg_limits limits = self->limits;
    lg_move_list promotions;
    if (self->pending.capturer != LG_NO_SQUARE) {
        session_pending_moves(&self->pending, lg_game_position(&self->game), &promotions);
        limits.only_moves = &promotions;
    }
    if (self->pending.victim != LG_NO_SQUARE && !limits.only_moves)
        self->best.moves[self->best.length++] =
            lg_engine_choose_capturer(engine, &self->game, self->pending.victim, &limits, &hooks);
    else
        lg_engine_search(engine, &self->game, &limits, &hooks, &self->best);
}

bool search_apply(const search *self, session *game, int64_t now, refusal *why)
{
    if (!session_computer_acts(game)) {
        game->hint = self->best.moves[0];
        return true;
    }
    game->computer_centipawns = self->best.score.centipawns;
    lg_move move = self->best.moves[0];
    int64_t due = game->turn_began + pace_thinking_ms(game, move, self->options.seed);
    if (!game->has_human_pace || due <= now)
        return session_choose(game, move, now, why);
    game->held = (held_move){move, due};
    return true;
}
