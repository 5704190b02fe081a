#include "table/computer.h"

#include "base/random.h"
#include "table/draw_offer.h"

#include <stdio.h>

enum { HINT_MS = 500, MS_PER_LEVEL = 100, FULL_STRENGTH_MS = 2000 };

static lg_limits limits_for(const sitting *game, lg_color actor, int64_t now)
{
    const seat *place = &game->seats[actor];
    if (!place->level)
        return (lg_limits){.move_time_ms = HINT_MS};
    return (lg_limits){
        .move_time_ms =
            place->level == LG_MAX_LEVEL ? FULL_STRENGTH_MS : place->level * MS_PER_LEVEL,
        .has_clock = place->time_ms > 0,
        .time_ms = sitting_time_left(game, actor, now),
        .increment_ms = place->increment_ms,
    };
}

bool question_init(question *self, const sitting *game, const lg_engine_options *base, int64_t now)
{
    lg_color actor = sitting_actor(game);
    int level = game->seats[actor].level;
    *self = (question){
        .pending = game->pending, .options = *base, .limits = limits_for(game, actor, now)};
    snprintf(self->subject, sizeof self->subject, "%s%c", game->id, "wb"[actor]);
    self->options.level = level ? level : LG_MAX_LEVEL;
    self->options.opponent_elo = game->seats[lg_opponent(actor)].rating;
    self->options.guesses_opponent = true;
    self->options.seed = lg_mix((uint64_t)now);
    return lg_game_init_copy(&self->game, &game->game, NULL);
}

void question_destroy(question *self) { lg_game_destroy(&self->game); }

bool question_still_open(const question *self, const sitting *game)
{
    return sitting_result(game) == LG_ONGOING && game->game.plies == self->game.plies &&
           game->pending.victim == self->pending.victim &&
           game->pending.capturer == self->pending.capturer &&
           lg_position_same(lg_game_position(&game->game), lg_game_position(&self->game));
}

bool computer_think(const question *self, worker *hand, answer *out)
{
    lg_search_hooks hooks = {.cancel = worker_cancel(hand)};
    lg_engine *engine = worker_engine(hand, &self->options, self->subject, NULL);
    if (!engine)
        return false;

    lg_limits limits = self->limits;
    lg_move_list promotions;
    if (self->pending.capturer != LG_NO_SQUARE) {
        pending_moves(&self->pending, lg_game_position(&self->game), &promotions);
        limits.only_moves = &promotions;
    }
    if (self->pending.victim != LG_NO_SQUARE && !limits.only_moves) {
        out->move =
            lg_engine_choose_capturer(engine, &self->game, self->pending.victim, &limits, &hooks);
    } else {
        lg_line best;
        lg_engine_search(engine, &self->game, &limits, &hooks, &best);
        *out = (answer){best.moves[0], best.score.centipawns};
    }
    return !lg_cancelled(&hooks.cancel);
}

bool computer_accepts(const sitting *game, offer_kind kind)
{
    return kind != OFFER_DRAW || computer_accepts_draw(game->game.plies, game->computer_centipawns);
}
