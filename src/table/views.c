#include "table/views.h"

#include "rules/bitboard.h"
#include "rules/captures.h"
#include "rules/names.h"
#include "table/ladder.h"
#include "json/values.h"

static json_t *square_to_json(lg_square square)
{
    if (square == LG_NO_SQUARE)
        return json_null();
    return json_string(lg_square_name(square));
}

json_t *start_view(const lg_position *start)
{
    lg_odds odds;
    lg_color giver;
    bool on_ladder = ladder_odds_of(start, &odds, &giver);
    return json_pack("{ss ss so ss? ss?}", "variant", lg_variant_name(start->rules.variant),
                     "stalemate", lg_stalemate_name(start->rules.stalemate), "start",
                     fen_to_json(start), "odds", on_ladder ? lg_odds_name(odds) : NULL, "giver",
                     on_ladder && odds != LG_ODDS_NONE ? lg_color_name(giver) : NULL);
}

json_t *odds_ladder_view(void)
{
    json_t *rungs = json_array();
    for (lg_odds odds = LG_ODDS_NONE; odds < LG_ODDS_COUNT; odds++) {
        lg_position white = lg_odds_start(odds, LG_WHITE), black = lg_odds_start(odds, LG_BLACK);
        json_array_append_new(rungs, json_pack("{ss so so}", "odds", lg_odds_name(odds), "white",
                                               fen_to_json(&white), "black", fen_to_json(&black)));
    }
    return rungs;
}

/* The men of which one must be taken. */
static json_t *victims_view(const lg_position *position)
{
    json_t *victims = json_array();
    LG_EACH_SQUARE (victim, lg_compulsory_victims(position))
        json_array_append_new(victims, square_to_json(victim));
    return victims;
}

json_t *position_view(const lg_game *game)
{
    const lg_position *position = lg_game_position(game);
    lg_bitboard king = position->by_piece[LG_KING] & position->by_color[position->turn];
    json_t *view = position_to_json(game, LG_ENGLISH);
    json_object_set_new(
        view, "check",
        square_to_json(lg_in_check(position) ? __builtin_ctzll(king) : LG_NO_SQUARE));
    json_object_set_new(view, "victims", victims_view(position));
    return view;
}

static json_t *ply_view(const lg_game *game, int ply)
{
    json_t *view = named_move_to_json(&game->positions[ply], game->moves[ply], LG_ENGLISH);
    json_object_set_new(view, "fen", fen_to_json(&game->positions[ply + 1]));
    return view;
}

json_t *line_view(const lg_game *game)
{
    json_t *line = json_array();
    for (int ply = 0; ply < game->plies; ply++)
        json_array_append_new(line, ply_view(game, ply));
    return line;
}

static json_t *number_or_null(int number) { return number ? json_integer(number) : json_null(); }

static json_t *seat_view(const seat *place)
{
    return json_pack("{ss ss so so so si sb}", "kind", place->level ? "computer" : "human", "name",
                     place->name, "level", number_or_null(place->level), "rating",
                     number_or_null(place->rating), "time", number_or_null(place->time_ms / 1000),
                     "increment", place->increment_ms / 1000, "hints", place->hints);
}

json_t *summary_view(const sitting *game)
{
    json_t *view = json_pack(
        "{ss sI ss sb so so so si ss ss?}", "id", game->id, "created", (json_int_t)game->created,
        "seating", seating_names[game->seating], "imported", game->origin == ORIGIN_IMPORT, "white",
        seat_view(&game->seats[LG_WHITE]), "black", seat_view(&game->seats[LG_BLACK]), "fen",
        fen_to_json(lg_game_position(&game->game)), "plies", game->game.plies, "result",
        lg_result_name(sitting_result(game)), "reason", sitting_reason(game));
    json_object_update_new(view, start_view(game->game.positions));
    return view;
}

static json_t *pending_view(const sitting *game)
{
    lg_move_list choices;
    sitting_choices(game, &choices);
    return json_pack("{so ss so}", "victim", square_to_json(game->pending.victim), "chooser",
                     lg_color_name(sitting_actor(game)), "moves",
                     line_to_json(choices.moves, choices.count));
}

static json_t *time_view(const sitting *game, lg_color color, int64_t now)
{
    return game->seats[color].time_ms ? json_integer(sitting_time_left(game, color, now))
                                      : json_null();
}

static json_t *clock_view(const sitting *game, int64_t now)
{
    if (!game->seats[LG_WHITE].time_ms && !game->seats[LG_BLACK].time_ms)
        return json_null();
    return json_pack("{so so ss? sb sb}", "white", time_view(game, LG_WHITE, now), "black",
                     time_view(game, LG_BLACK, now), "running",
                     game->running_since ? lg_color_name(sitting_actor(game)) : NULL, "paused",
                     !game->running_since && sitting_clock_due(game), "agreed", game->pause_agreed);
}

static json_t *away_view(const sitting *game)
{
    json_t *colors = json_array();
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (game->presence[color].away && sitting_result(game) == LG_ONGOING)
            json_array_append_new(colors, json_string(lg_color_name(color)));
    return colors;
}

static json_t *offer_view(const offer *open)
{
    if (open->kind == OFFER_NONE)
        return json_null();
    json_t *view =
        json_pack("{ss ss}", "kind", offer_names[open->kind], "by", lg_color_name(open->by));
    if (open->kind == OFFER_REMATCH) {
        json_object_update_new(view, start_view(&open->start));
        json_object_set_new(view, "swap", json_boolean(open->swap));
    }
    return view;
}

json_t *state_view(const sitting *game, int64_t now)
{
    int plies = game->game.plies;
    json_t *view = position_view(&game->game);
    json_object_update_new(view, summary_view(game));
    json_object_set_new(view, "away", away_view(game));
    json_object_update_new(
        view,
        json_pack("{si so so so so ss? so so so*}", "version", game->version, "history",
                  line_to_json(game->game.moves, plies), "last",
                  plies ? ply_view(&game->game, plies - 1) : json_null(), "clock",
                  clock_view(game, now), "offer", offer_view(&game->offer), "declined",
                  game->declined ? offer_names[game->declined] : NULL, "hint",
                  move_to_json(game->hint), "rematch",
                  game->rematch[0]
                      ? json_pack("{ss sb}", "id", game->rematch, "swap", game->rematch_swapped)
                      : json_null(),
                  "pending", game->pending.victim != LG_NO_SQUARE ? pending_view(game) : NULL));
    return view;
}
