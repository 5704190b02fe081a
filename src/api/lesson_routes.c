/*
 * What the lessons play. Nothing is kept, so each request replays its moves. Neither route needs
 * the coach, whose book and networks the site would have to fetch first.
 */
#include "api/routes.h"
#include "coach/small_game.h"
#include "rules/bitboard.h"
#include "rules/names.h"

#include <largesse/engine.h>
#include <largesse/fen.h>

#include <limits.h>
#include <string.h>

enum { CHOOSE_NOTHING = -1, CHOOSE_BEST, CHOOSE_GENTLE };
enum { QUOTED_BYTES = 16, QUICK_NODES = 40000 };

/* Moves `*text` to its next word, and returns that word's length: 0 at the end. */
static size_t next_word(const char **text)
{
    *text += strspn(*text, " ");
    return strcspn(*text, " ");
}

static bool is_word(const char *word, size_t length, const char *name)
{
    return strlen(name) == length && strncmp(word, name, length) == 0;
}

static bool refuse_word(refusal *why, const char *code, const char *field, const char *fault,
                        const char *word, size_t length)
{
    return refuse(why, REFUSED_INPUT, code, "\"%s\": not %s: %.*s", field, fault,
                  length < QUOTED_BYTES ? (int)length : QUOTED_BYTES, word);
}

static bool read_stars(const char *text, lg_bitboard empty, lg_bitboard *stars, refusal *why)
{
    for (size_t length; (length = next_word(&text)); text += length) {
        lg_bitboard named = 0;
        LG_EACH_SQUARE (square, empty)
            named |= is_word(text, length, lg_square_name(square)) ? lg_bit(square) : 0;
        if (!named)
            return refuse_word(why, "bad-input", "stars", "an empty square", text, length);
        *stars |= named;
    }
    return true;
}

static bool read_start(const json_t *fields, lg_small_game *game, refusal *why)
{
    static const char *const kinds[] = {
        [LG_SMALL_COLLECT] = "collect", [LG_SMALL_RACE] = "race", NULL};
    const char *fen, *star_names = "";
    int kind = LG_SMALL_COLLECT;
    lg_position start;
    lg_bitboard stars = 0;
    if (!field_word(fields, "game", kinds, &kind, why) || !field_needed(fields, "fen", &fen, why) ||
        !field_text(fields, "stars", &star_names, why))
        return false;
    if (!lg_position_from_fen(&start, lg_rules_of(LG_ANTICHESS), fen, &why->error))
        return refuse_as(why, REFUSED_INPUT, "bad-fen");
    if (!read_stars(star_names, ~lg_occupied(&start), &stars, why))
        return false;
    if (stars && kind == LG_SMALL_RACE)
        return refuse(why, REFUSED_INPUT, "bad-input", "a race has no \"stars\"");
    *game = lg_small_start(kind, &start, stars);
    return true;
}

static lg_move move_named(const lg_small_game *game, const char *word, size_t length)
{
    char uci[LG_UCI_SIZE];
    lg_move_list moves;
    lg_small_moves(game, &moves);
    for (int i = 0; i < moves.count; i++)
        if (is_word(word, length, lg_move_to_uci(moves.moves[i], uci)))
            return moves.moves[i];
    return LG_NO_MOVE;
}

static json_t *stars_to_json(const lg_small_game *game)
{
    json_t *stars = json_array();
    LG_EACH_SQUARE (star, game->stars)
        json_array_append_new(stars, json_string(lg_square_name(star)));
    return stars;
}

/* Returns the line as {uci, san, fen, stars}, or NULL for a refusal. */
static json_t *play_moves(lg_small_game *game, const char *text, refusal *why)
{
    json_t *line = json_array();
    for (size_t length; (length = next_word(&text)); text += length) {
        lg_move move = move_named(game, text, length);
        if (move == LG_NO_MOVE) {
            json_decref(line);
            refuse_word(why, "illegal-move", "moves", "a legal move", text, length);
            return NULL;
        }
        json_t *ply = named_move_to_json(&game->position, move, LG_ENGLISH);
        lg_small_play(game, move);
        json_object_set_new(ply, "fen", fen_to_json(&game->position));
        json_object_set_new(ply, "stars", stars_to_json(game));
        json_array_append_new(line, ply);
    }
    return line;
}

static json_t *small_game_to_json(const lg_small_game *game)
{
    json_t *named = json_array();
    lg_move_list moves;
    lg_small_moves(game, &moves);
    for (int i = 0; i < moves.count; i++)
        json_array_append_new(named,
                              named_move_to_json(&game->position, moves.moves[i], LG_ENGLISH));
    return json_pack("{so ss so so ss ss?}", "fen", fen_to_json(&game->position), "turn",
                     lg_color_name(game->position.turn), "moves", named, "stars",
                     stars_to_json(game), "result", lg_result_name(game->result), "reason",
                     game->reason);
}

static bool describe_small_game(api_request *self)
{
    static const char *const choices[] = {[CHOOSE_BEST] = "best", [CHOOSE_GENTLE] = "gentle", NULL};
    const char *moves = "";
    int choice = CHOOSE_NOTHING, seed = 0;
    lg_small_game game;
    if (!read_start(self->fields, &game, &self->why) ||
        !field_text(self->fields, "moves", &moves, &self->why) ||
        !field_word(self->fields, "choose", choices, &choice, &self->why) ||
        !field_number(self->fields, "seed", 0, INT_MAX, &seed, &self->why))
        return false;
    lg_position start = game.position;
    json_t *line = play_moves(&game, moves, &self->why);
    if (!line)
        return false;

    lg_move move = LG_NO_MOVE;
    int fewest = LG_SMALL_UNKNOWN;
    if (game.kind == LG_SMALL_COLLECT)
        fewest = lg_small_fewest(&game, &move);
    else if (game.result == LG_ONGOING && choice != CHOOSE_NOTHING)
        move =
            choice == CHOOSE_BEST ? lg_small_best(&game) : lg_small_gentle(&game, (uint64_t)seed);
    if (fewest == LG_SMALL_IMPOSSIBLE)
        lg_small_give_up(&game);
    return reply_json(
        self, json_joined(small_game_to_json(&game),
                          json_pack("{so so so? so}", "start", fen_to_json(&start), "line", line,
                                    "fewest", fewest < 0 ? NULL : json_integer(fewest), "move",
                                    move_to_json(move))));
}

/* A short search with the hand-made evaluation: enough to mate a bare king, and to defend one. */
static json_t *quick_move_of(const lg_game *game, refusal *why)
{
    lg_engine_options options = lg_engine_defaults();
    options.hash_mb = 1;
    options.use_book = false;
    options.network_path = "none";
    lg_engine *engine = lg_engine_create(&options, &why->error);
    if (!engine) {
        refuse_memory(why);
        return NULL;
    }
    lg_line best;
    lg_engine_search(engine, game, &(lg_limits){.nodes = QUICK_NODES}, NULL, &best);
    lg_engine_destroy(engine);
    return json_pack("{so}", "move", move_to_json(best.length ? best.moves[0] : LG_NO_MOVE));
}

static bool find_quick_move(api_request *self)
{
    lg_game game;
    if (!terms_read_game(self->fields, &game, &self->why))
        return false;
    reply_json(self, quick_move_of(&game, &self->why));
    lg_game_destroy(&game);
    return self->json != NULL;
}

const route lesson_routes[] = {
    {"POST", "/api/quick-move", find_quick_move, .lane = LANE_ARCHIVE},
    {"POST", "/api/small-game", describe_small_game, .lane = LANE_ARCHIVE},
    {0},
};
