#include "session/terms.h"

#include "base/compiler.h"
#include "notation/piece_list.h"
#include "notation/san_read.h"
#include "session/adaptive.h"
#include "session/computer.h"
#include "session/fields.h"

#include <largesse/fen.h>
#include <largesse/odds.h>

#include <string.h>

enum { DEFAULT_LEVEL = 5 };

bool terms_read_language(const json_t *request, lg_language *language, refusal *why)
{
    const char *name = "en";
    return field_text(request, "lang", &name, why) &&
           (lg_language_from_name(name, language, &why->error) || refuse_input(why));
}

bool terms_name_start(const json_t *request)
{
    return field_find(request, "variant") || field_find(request, "odds") ||
           field_find(request, "fen") || field_find(request, "pieces") ||
           field_find(request, "shuffle");
}

/* Whether that member is left to the table. */
static bool is_auto(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text && strcmp(text, "auto") == 0;
}

static bool read_rules(const json_t *request, lg_variant implied, lg_rules *rules, refusal *why)
{
    const char *variant_name = lg_variant_name(implied), *stalemate_name = NULL;
    lg_variant variant;
    lg_stalemate stalemate;
    if (!field_text(request, "variant", &variant_name, why) ||
        !field_text(request, "stalemate", &stalemate_name, why))
        return false;
    if (!lg_variant_from_name(variant_name, &variant, &why->error))
        return refuse_input(why);
    *rules = lg_rules_of(variant);
    if (!stalemate_name)
        return true;
    if (!lg_stalemate_from_name(stalemate_name, &stalemate, &why->error))
        return refuse_input(why);
    if (variant == LG_CHESS && stalemate != LG_STALEMATE_DRAW)
        return refuse(why, REFUSED_INPUT, "bad-input", "stalemate is always a draw in chess");
    rules->stalemate = stalemate;
    return true;
}

static bool check_setup(const lg_setup *setup, lg_rules rules, lg_position *start, refusal *why)
{
    static const char *const codes[] = {
        [LG_SETUP_EMPTY] = "empty-board",
        [LG_SETUP_OVERLAP] = "bad-fen",
        [LG_SETUP_TOO_MANY_MEN] = "too-many-men",
        [LG_SETUP_TOO_MANY_PAWNS] = "too-many-pawns",
        [LG_SETUP_PAWN_ON_BACK_RANK] = "pawn-on-back-rank",
        [LG_SETUP_MISSING_KING] = "missing-king",
        [LG_SETUP_TOO_MANY_KINGS] = "too-many-kings",
        [LG_SETUP_OPPOSITE_CHECK] = "opposite-check",
    };
    int fault = lg_position_from_setup(start, rules, setup, &why->error);
    return fault == LG_SETUP_OK ||
           refuse_as(why, REFUSED_INPUT, fault < LG_COUNT_OF(codes) ? codes[fault] : "bad-input");
}

/* From a FEN or else a piece list, with the change of any twin. */
static bool read_setup(const json_t *request, const char *fen, const char *pieces, lg_setup *setup,
                       refusal *why)
{
    const char *twin = NULL;
    lg_language language;
    if (!field_text(request, "twin", &twin, why) || !terms_read_language(request, &language, why))
        return false;
    if (fen && !lg_setup_from_fen(setup, fen, &why->error))
        return refuse_as(why, REFUSED_INPUT, "bad-fen");
    return ((fen || lg_setup_from_piece_list(setup, pieces, language, &why->error)) &&
            (!twin || lg_setup_apply_twin(setup, twin, language, &why->error))) ||
           refuse_input(why);
}

static bool read_odds(const char *giver_name, lg_rules rules, lg_odds odds, lg_position *start,
                      refusal *why)
{
    lg_color giver;
    return (lg_color_from_name(giver_name, &giver, &why->error) &&
            lg_odds_start_in(start, rules, odds, giver, &why->error)) ||
           refuse_input(why);
}

bool terms_read_start(const json_t *request, lg_position *start, refusal *why)
{
    const char *fen = NULL, *pieces = NULL, *odds_name = NULL, *giver = "white";
    int shuffle = -1;
    lg_odds odds = LG_ODDS_NONE;
    lg_rules rules;
    if (!field_text(request, "fen", &fen, why) || !field_text(request, "odds", &odds_name, why) ||
        !field_text(request, "giver", &giver, why) ||
        !field_text(request, "pieces", &pieces, why) ||
        !field_number(request, "shuffle", 0, LG_SHUFFLED_STARTS - 1, &shuffle, why))
        return false;
    if (odds_name && !is_auto(request, "odds") && !lg_odds_find(odds_name, &odds, &why->error))
        return refuse_input(why);
    if (!read_rules(request, odds_name ? lg_odds_variant(odds) : LG_ANTICHESS, &rules, why))
        return false;
    if ((fen != NULL) + (pieces != NULL) + (odds_name != NULL) + (shuffle >= 0) > 1)
        return refuse(why, REFUSED_INPUT, "bad-input",
                      "give only one of \"fen\", \"pieces\", \"odds\" and \"shuffle\"");
    lg_setup setup;
    if (fen || pieces)
        return read_setup(request, fen, pieces, &setup, why) &&
               check_setup(&setup, rules, start, why);
    if (odds_name)
        return read_odds(giver, rules, odds, start, why);
    if (shuffle >= 0)
        return lg_shuffled_start(start, rules, shuffle, &why->error) || refuse_input(why);
    *start = lg_position_start(rules);
    return true;
}

bool terms_read_game(const json_t *request, lg_game *game, refusal *why)
{
    const char *moves = "";
    lg_position start;
    lg_language language;
    if (!terms_read_start(request, &start, why) || !field_text(request, "moves", &moves, why) ||
        !terms_read_language(request, &language, why))
        return false;
    if (!lg_game_init(game, &start, &why->error))
        return refuse_memory(why);
    if (lg_game_play_text(game, moves, language, &why->error))
        return true;
    lg_game_destroy(game);
    /* A lone move was typed at a board, whose page words the reason itself. */
    lg_move move;
    bool is_lone = !strpbrk(moves, " .\n");
    return refuse_move(why, "illegal-move",
                       is_lone ? lg_read_typed_move(&start, moves, language, &move, NULL)
                               : LG_NO_FAULT);
}

static bool read_clock(const json_t *player, seat *place, refusal *why)
{
    int seconds = 0, increment = 0;
    if (!field_number(player, "time", 1, MAX_CLOCK_SECONDS, &seconds, why) ||
        !field_number(player, "increment", 0, MAX_INCREMENT_SECONDS, &increment, why))
        return false;
    if (increment && !seconds)
        return refuse(why, REFUSED_INPUT, "bad-input", "an \"increment\" needs a \"time\"");
    place->time_ms = seconds * 1000;
    place->increment_ms = increment * 1000;
    return true;
}

bool terms_read_seat(const json_t *player, seat *place, refusal *why)
{
    static const char *const kinds[] = {"human", "computer", NULL};
    const char *name = "";
    int is_computer = 0, level = DEFAULT_LEVEL;
    if (player && !json_is_object(player))
        return refuse(why, REFUSED_INPUT, "bad-input", "a player must be an object");
    if (!field_word(player, "kind", kinds, &is_computer, why) ||
        !field_text(player, "name", &name, why) ||
        (!is_auto(player, "level") &&
         !field_number(player, "level", LG_MIN_LEVEL, LG_MAX_LEVEL, &level, why)) ||
        !field_number(player, "rating", 1, LG_MAX_RATING, &place->rating, why) ||
        !field_flag(player, "hints", &place->hints, why) || !read_clock(player, place, why))
        return false;
    if (is_computer) {
        computer_take_seat(place, level);
        return true;
    }
    return name_copy(place->name, name) ||
           refuse(why, REFUSED_INPUT, "long-name", "a name has at most %d characters",
                  MAX_NAME_CHARACTERS);
}

static bool read_adaptation(const json_t *request, session *game, refusal *why)
{
    game->adapts.level = is_auto(json_object_get(request, "white"), "level") ||
                         is_auto(json_object_get(request, "black"), "level");
    game->adapts.odds = is_auto(request, "odds");
    if (is_adaptive(game) && !adaptive_is_possible(game))
        return refuse(why, REFUSED_INPUT, "bad-input",
                      "\"auto\" is for a game between a person and the computer");
    return !game->adapts.odds || game->game.plies == 0 ||
           refuse(why, REFUSED_INPUT, "bad-input",
                  "\"moves\" cannot follow odds that are \"auto\"");
}

bool terms_read_session(const json_t *request, origin source, const session_host *host,
                        session *out, refusal *why)
{
    seat seats[2] = {0};
    int arrangement = SEATING_APART;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (!terms_read_seat(json_object_get(request, lg_color_name(color)), &seats[color], why))
            return lg_fail_within(&why->error, "%s", lg_color_name(color));
    if (source == ORIGIN_GUEST && seats[LG_WHITE].level && seats[LG_BLACK].level)
        return refuse(why, REFUSED_FORBIDDEN, "host-only",
                      "only the host may set the computer against itself");

    lg_game game;
    if (!field_word(request, "seating", seating_names, &arrangement, why) ||
        !terms_read_game(request, &game, why) ||
        !session_init(out, &game, seats, source, host, why))
        return false;
    out->seating = arrangement;
    if (read_adaptation(request, out, why))
        return true;
    session_destroy(out);
    return false;
}
