#include "session/stored_form.h"

#include "session/adaptive.h"
#include "session/fields.h"
#include "session/terms.h"
#include "json/values.h"

#include <largesse/engine.h>
#include <largesse/fen.h>
#include <largesse/odds.h>

#include <stdlib.h>
#include <string.h>

/* In the words of a request, so that terms_read_start() reads it back. */
static json_t *start_to_stored(const lg_position *start)
{
    return json_pack("{ss ss so}", "variant", lg_variant_name(start->rules.variant), "stalemate",
                     lg_stalemate_name(start->rules.stalemate), "fen", fen_to_json(start));
}

json_t *stored_adaptation(const session *game)
{
    if (!is_adaptive(game))
        return NULL;
    return json_pack("{sb sb si}", "level", game->adapts.level, "odds", game->adapts.odds, "streak",
                     game->adapts.streak);
}

json_t *stored_terms(const session *game)
{
    json_t *terms = json_pack("{so ss ss so* ss*}", "start", start_to_stored(game->game.positions),
                              "origin", origin_names[game->origin], "seating",
                              seating_names[game->seating], "adapts", stored_adaptation(game),
                              "tournament", game->tournament[0] ? game->tournament : NULL);
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const seat *place = &game->seats[color];
        json_object_set_new(terms, lg_color_name(color),
                            json_pack("{ss ss si si si si}", "name", place->name, "secret",
                                      place->secret, "level", place->level, "rating", place->rating,
                                      "time_ms", place->time_ms, "increment_ms",
                                      place->increment_ms));
    }
    return terms;
}

static json_t *offer_to_stored(const offer *open)
{
    if (open->kind == OFFER_NONE)
        return NULL;
    return json_pack("{ss sb sb so*}", "kind", offer_names[open->kind], "by_black", open->by,
                     "swap", open->swap, "start",
                     open->kind == OFFER_REMATCH ? start_to_stored(&open->start) : NULL);
}

json_t *stored_progress(const session *game)
{
    const seat *white = &game->seats[LG_WHITE], *black = &game->seats[LG_BLACK];
    json_t *times = json_array();
    for (int ply = 0; (white->time_ms || black->time_ms) && ply < game->game.plies; ply++)
        json_array_append_new(times, json_integer(game->times_ms[ply]));
    return json_pack("{so so s[ii] s[bb] s[ii] so* ss si ss sb so* so*}", "moves",
                     line_to_json(game->game.moves, game->game.plies), "times_ms", times, "left_ms",
                     white->left_ms, black->left_ms, "hints", white->hints, black->hints, "pending",
                     game->pending.victim, game->pending.capturer, "offer",
                     offer_to_stored(&game->offer), "ending", ending_names[game->ending], "verdict",
                     game->verdict, "rematch", game->rematch, "rematch_swapped",
                     game->rematch_swapped, "pause_agreed", game->pause_agreed ? json_true() : NULL,
                     "counted", game->counted ? json_true() : NULL);
}

static bool within(int64_t value, int64_t most) { return value >= 0 && value <= most; }

static bool read_seat(json_t *stored, seat *place)
{
    const char *name, *secret;
    if (json_unpack(stored, "{ss ss si si si si}", "name", &name, "secret", &secret, "level",
                    &place->level, "rating", &place->rating, "time_ms", &place->time_ms,
                    "increment_ms", &place->increment_ms) != 0)
        return false;
    return name_copy(place->name, name) && token_read(place->secret, SECRET_SIZE, secret) &&
           within(place->level, LG_MAX_LEVEL) && within(place->rating, LG_MAX_RATING) &&
           within(place->time_ms, INT64_C(1000) * MAX_CLOCK_SECONDS) &&
           within(place->increment_ms, INT64_C(1000) * MAX_INCREMENT_SECONDS);
}

bool stored_read_adaptation(session *game, const json_t *stored, refusal *why)
{
    return field_flag(stored, "level", &game->adapts.level, why) &&
           field_flag(stored, "odds", &game->adapts.odds, why) &&
           field_number(stored, "streak", -MAX_STREAK, MAX_STREAK, &game->adapts.streak, why) &&
           (!is_adaptive(game) || adaptive_is_possible(game));
}

bool stored_read_terms(session *game, json_t *terms, refusal *why)
{
    *game = (session){0};
    lg_position start;
    int source = 0, arrangement = 0;
    const char *paired_by = "";
    bool ok = terms_read_start(json_object_get(terms, "start"), &start, why) &&
              field_word(terms, "origin", origin_names, &source, why) &&
              field_word(terms, "seating", seating_names, &arrangement, why) &&
              field_text(terms, "tournament", &paired_by, why) &&
              token_read(game->tournament, ID_SIZE, paired_by) &&
              read_seat(json_object_get(terms, "white"), &game->seats[LG_WHITE]) &&
              read_seat(json_object_get(terms, "black"), &game->seats[LG_BLACK]) &&
              stored_read_adaptation(game, json_object_get(terms, "adapts"), why);
    game->origin = source;
    game->seating = arrangement;
    return ok && lg_game_init(&game->game, &start, NULL);
}

static bool read_moves(session *game, const json_t *moves, const json_t *times)
{
    game->times_ms = calloc(json_array_size(moves) + 1, sizeof *game->times_ms);
    for (size_t ply = 0; game->times_ms && ply < json_array_size(moves); ply++) {
        const char *uci = json_string_value(json_array_get(moves, ply));
        lg_move move = LG_NULL_MOVE;
        if (!uci ||
            (uci[0] != '0' && !lg_move_from_uci(lg_game_position(&game->game), uci, &move, NULL)))
            return false;
        if (!lg_game_play(&game->game, move, NULL))
            return false;
        game->times_ms[ply] = (int)json_integer_value(json_array_get(times, ply));
    }
    return game->times_ms != NULL;
}

static bool read_offer(offer *open, const json_t *stored, refusal *why)
{
    int kind = OFFER_NONE;
    bool by_black = false;
    bool ok = field_word(stored, "kind", offer_names, &kind, why) &&
              field_flag(stored, "by_black", &by_black, why) &&
              field_flag(stored, "swap", &open->swap, why);
    open->kind = kind;
    open->by = by_black ? LG_BLACK : LG_WHITE;
    return ok && (kind != OFFER_REMATCH ||
                  terms_read_start(json_object_get(stored, "start"), &open->start, why));
}

static bool pending_is_possible(const session *game)
{
    const pending *choice = &game->pending;
    if (choice->victim == LG_NO_SQUARE)
        return choice->capturer == LG_NO_SQUARE;
    if (game->game.positions->rules.variant != LG_TAKEME || !within(choice->victim, LG_NO_SQUARE) ||
        !within(choice->capturer, LG_NO_SQUARE))
        return false;
    lg_move_list choices;
    session_choices(game, &choices);
    return choices.count > 0;
}

static bool read_progress(session *game, json_t *progress, refusal *why)
{
    seat *white = &game->seats[LG_WHITE], *black = &game->seats[LG_BLACK];
    json_t *moves, *times;
    const char *rematch;
    int white_hints, black_hints, how = 0, verdict = 0;
    if (json_unpack(progress, "{so so s[ii] s[bb] s[ii] ss}", "moves", &moves, "times_ms", &times,
                    "left_ms", &white->left_ms, &black->left_ms, "hints", &white_hints,
                    &black_hints, "pending", &game->pending.victim, &game->pending.capturer,
                    "rematch", &rematch) != 0 ||
        !field_word(progress, "ending", ending_names, &how, why) ||
        !field_number(progress, "verdict", LG_ONGOING, LG_DRAWN, &verdict, why) ||
        !field_flag(progress, "rematch_swapped", &game->rematch_swapped, why) ||
        !field_flag(progress, "counted", &game->counted, why) ||
        !field_flag(progress, "pause_agreed", &game->pause_agreed, why))
        return false;
    game->counted &= game->origin == ORIGIN_IMPORT;
    white->hints = white_hints;
    black->hints = black_hints;
    game->ending = how;
    game->verdict = verdict;
    return token_read(game->rematch, ID_SIZE, rematch) && white->left_ms >= 0 &&
           black->left_ms >= 0 && (how == ENDING_NONE || verdict != LG_ONGOING) &&
           read_moves(game, moves, times) && pending_is_possible(game) &&
           read_offer(&game->offer, json_object_get(progress, "offer"), why);
}

static bool read_identity(session *game, const store_row *row)
{
    game->created = row->created;
    game->ended = row->ended;
    game->version = (int)row->version;
    if (game->origin == ORIGIN_IMPORT && !(row->record && (game->record = strdup(row->record))))
        return false;
    return row->id[0] && token_read(game->id, ID_SIZE, row->id) && row->created >= -LATEST_DATE &&
           row->created <= LATEST_DATE && within(row->version, INT32_MAX / 2);
}

bool stored_read(session *game, const store_row *row, json_t *terms, json_t *progress, refusal *why)
{
    if (stored_read_terms(game, terms, why) && read_identity(game, row) &&
        read_progress(game, progress, why))
        return true;
    session_destroy(game);
    return refuse(why, REFUSED_STORAGE, "storage", "the stored game is damaged");
}
