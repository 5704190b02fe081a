#include "session/views.h"

#include "rules/bitboard.h"
#include "rules/captures.h"
#include "rules/names.h"
#include "session/ladder.h"
#include "json/values.h"

#include <stdlib.h>

static json_t *square_to_json(lg_square square)
{
    if (square == LG_NO_SQUARE)
        return json_null();
    return json_string(lg_square_name(square));
}

json_t *view_start(const lg_position *start)
{
    lg_odds odds;
    lg_color giver;
    bool on_ladder = ladder_odds_of(start, &odds, &giver);
    return json_pack("{ss ss so ss? ss?}", "variant", lg_variant_name(start->rules.variant),
                     "stalemate", lg_stalemate_name(start->rules.stalemate), "start",
                     fen_to_json(start), "odds", on_ladder ? lg_odds_name(odds) : NULL, "giver",
                     on_ladder && odds != LG_ODDS_NONE ? lg_color_name(giver) : NULL);
}

json_t *view_odds_ladder(lg_variant variant)
{
    json_t *rungs = json_array();
    for (int rung = 0; rung < lg_odds_rungs(variant); rung++) {
        lg_odds odds = lg_odds_at(variant, rung);
        json_t *view = json_pack("{ss}", "odds", lg_odds_name(odds));
        for (lg_color giver = LG_WHITE; giver <= LG_BLACK; giver++) {
            lg_position start;
            lg_odds_start_in(&start, lg_rules_of(variant), odds, giver, NULL);
            json_object_set_new(view, lg_color_name(giver), fen_to_json(&start));
        }
        json_array_append_new(rungs, view);
    }
    return rungs;
}

json_t *view_choice(const session *game, adaptive_choice choice)
{
    int rung = choice.chosen.rung;
    lg_odds odds = lg_odds_at(game->game.positions->rules.variant, abs(rung));
    const char *giver = rung > 0 ? "computer" : rung < 0 ? "human" : NULL;
    return json_pack("{si ss ss? sb si si}", "level", choice.chosen.level, "odds",
                     lg_odds_name(odds), "giver", giver, "first", choice.is_first, "streak",
                     choice.streak, "change", choice.change);
}

static json_t *view_adaptation(const session *game)
{
    if (!is_adaptive(game))
        return json_null();
    bool is_over = session_result(game) != LG_ONGOING;
    return json_pack("{sb sb so?}", "level", game->adapts.level, "odds", game->adapts.odds, "next",
                     is_over ? view_choice(game, adaptive_choose(game, game)) : NULL);
}

/* The men of which one must be taken. */
static json_t *view_victims(const lg_position *position)
{
    json_t *victims = json_array();
    LG_EACH_SQUARE (victim, lg_compulsory_victims(position))
        json_array_append_new(victims, square_to_json(victim));
    return victims;
}

json_t *view_position(const lg_game *game)
{
    const lg_position *position = lg_game_position(game);
    lg_bitboard king = position->by_piece[LG_KING] & position->by_color[position->turn];
    lg_square check = lg_in_check(position) ? __builtin_ctzll(king) : LG_NO_SQUARE;
    return json_joined(
        position_to_json(game, LG_ENGLISH),
        json_pack("{so so}", "check", square_to_json(check), "victims", view_victims(position)));
}

static json_t *view_ply(const lg_game *game, int ply)
{
    return json_joined(named_move_to_json(&game->positions[ply], game->moves[ply], LG_ENGLISH),
                       json_pack("{so}", "fen", fen_to_json(&game->positions[ply + 1])));
}

json_t *view_line(const lg_game *game)
{
    json_t *line = json_array();
    for (int ply = 0; ply < game->plies; ply++)
        json_array_append_new(line, view_ply(game, ply));
    return line;
}

static json_t *number_or_null(int number) { return number ? json_integer(number) : json_null(); }

static json_t *view_seat(const seat *place)
{
    return json_pack("{ss ss so so so si sb}", "kind", place->level ? "computer" : "human", "name",
                     place->name, "level", number_or_null(place->level), "rating",
                     number_or_null(place->rating), "time", number_or_null(place->time_ms / 1000),
                     "increment", place->increment_ms / 1000, "hints", place->hints);
}

json_t *view_summary(const session *game)
{
    json_t *view = json_pack(
        "{ss sI ss sb so so so si ss ss? ss* so*}", "id", game->id, "created",
        (json_int_t)game->created, "seating", seating_names[game->seating], "imported",
        game->origin == ORIGIN_IMPORT, "white", view_seat(&game->seats[LG_WHITE]), "black",
        view_seat(&game->seats[LG_BLACK]), "fen", fen_to_json(lg_game_position(&game->game)),
        "plies", game->game.plies, "result", lg_result_name(session_result(game)), "reason",
        session_reason(game), "tournament", game->tournament[0] ? game->tournament : NULL,
        "counted", game->origin == ORIGIN_IMPORT ? json_boolean(game->counted) : NULL);
    return json_joined(view, view_start(game->game.positions));
}

static json_t *view_pending(const session *game)
{
    lg_move_list choices;
    session_choices(game, &choices);
    return json_pack("{so ss so}", "victim", square_to_json(game->pending.victim), "chooser",
                     lg_color_name(session_actor(game)), "moves",
                     line_to_json(choices.moves, choices.count));
}

static json_t *view_time(const session *game, lg_color color, int64_t now)
{
    return game->seats[color].time_ms ? json_integer(session_time_left(game, color, now))
                                      : json_null();
}

static json_t *view_clock(const session *game, int64_t now)
{
    if (!game->seats[LG_WHITE].time_ms && !game->seats[LG_BLACK].time_ms)
        return json_null();
    return json_pack("{so so ss? sb sb}", "white", view_time(game, LG_WHITE, now), "black",
                     view_time(game, LG_BLACK, now), "running",
                     game->running_since ? lg_color_name(session_actor(game)) : NULL, "paused",
                     !game->running_since && session_clock_due(game), "agreed", game->pause_agreed);
}

static json_t *view_away(const session *game)
{
    json_t *colors = json_array();
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (game->presence[color].away && session_result(game) == LG_ONGOING)
            json_array_append_new(colors, json_string(lg_color_name(color)));
    return colors;
}

static json_t *view_offer(const offer *open)
{
    if (open->kind == OFFER_NONE)
        return json_null();
    json_t *view =
        json_pack("{ss ss}", "kind", offer_names[open->kind], "by", lg_color_name(open->by));
    if (open->kind != OFFER_REMATCH)
        return view;
    json_object_set_new(view, "swap", json_boolean(open->swap));
    return json_joined(view, view_start(&open->start));
}

json_t *view_state(const session *game, int64_t now)
{
    int plies = game->game.plies;
    json_t *rematch = game->rematch[0]
                          ? json_pack("{ss sb}", "id", game->rematch, "swap", game->rematch_swapped)
                          : NULL;
    json_t *progress = json_pack(
        "{so so si si so so? so so ss? so so? so*}", "adapts", view_adaptation(game), "away",
        view_away(game), "away_after", AWAY_AFTER_MS, "version", game->version, "history",
        line_to_json(game->game.moves, plies), "last",
        plies ? view_ply(&game->game, plies - 1) : NULL, "clock", view_clock(game, now), "offer",
        view_offer(&game->offer), "declined", game->declined ? offer_names[game->declined] : NULL,
        "hint", move_to_json(game->hint), "rematch", rematch, "pending",
        game->pending.victim != LG_NO_SQUARE ? view_pending(game) : NULL);
    return json_joined(json_joined(view_position(&game->game), view_summary(game)), progress);
}

json_t *view_board(const session *game, int64_t now)
{
    int plies = game->game.plies;
    return json_pack("{ss si so si so ss so so}", "id", game->id, "version", game->version, "fen",
                     fen_to_json(lg_game_position(&game->game)), "plies", plies, "last",
                     move_to_json(plies ? game->game.moves[plies - 1] : LG_NO_MOVE), "result",
                     lg_result_name(session_result(game)), "clock", view_clock(game, now), "away",
                     view_away(game));
}

json_t *view_secrets(const session *game)
{
    const char *white = game->seats[LG_WHITE].secret, *black = game->seats[LG_BLACK].secret;
    return json_pack("{ss* ss*}", "white", *white ? white : NULL, "black", *black ? black : NULL);
}
