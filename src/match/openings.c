#include "match/openings.h"

#include "base/error.h"

#include <largesse/epd.h>
#include <largesse/pgn.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ATTEMPTS = 2000 };

static bool make_room(opening_list *list, lg_error *error)
{
    if (list->count == MAX_OPENINGS)
        return lg_fail(error, LG_ERROR_LIMIT, "past the limit of %d", MAX_OPENINGS);
    if (list->count < list->capacity)
        return true;
    int capacity = list->capacity * 2 + 256;
    opening *grown = realloc(list->openings, (size_t)capacity * sizeof *grown);
    if (!grown)
        return lg_fail_memory(error);
    list->openings = grown;
    list->capacity = capacity;
    return true;
}

static bool add_game(opening_list *list, const lg_game *game, lg_error *error)
{
    if (lg_game_outcome(game).result != LG_ONGOING)
        return lg_fail(error, LG_ERROR_ILLEGAL, "the game is already over");
    if (!make_room(list, error))
        return false;

    /* Few engines read a null move, so the opening begins after the last one. */
    int first = game->plies;
    while (first > 0 && game->moves[first - 1] != LG_NULL_MOVE)
        first--;
    opening added = {game->positions[first], game->plies - first, NULL};
    if (added.plies > 0) {
        size_t size = (size_t)added.plies * sizeof *added.moves;
        added.moves = malloc(size);
        if (!added.moves)
            return lg_fail_memory(error);
        memcpy(added.moves, game->moves + first, size);
    }
    list->openings[list->count++] = added;
    list->digest = lg_mix(list->digest + lg_game_position(game)->key);
    return true;
}

/* Takes the game over. */
static bool add_from(opening_list *list, lg_game *game, const char *path, lg_error *error)
{
    bool added = add_game(list, game, error);
    lg_game_destroy(game);
    return added || lg_fail_within(error, "%s, opening %d", path, list->count + 1);
}

static bool read_positions(opening_list *list, FILE *stream, const char *path, const char *encoding,
                           lg_rules rules, lg_error *error)
{
    lg_epd_reader *reader = lg_epd_reader_create(stream, path, rules, error);
    if (!reader)
        return false;
    bool worked = !encoding || lg_epd_reader_set_encoding(reader, encoding, error);
    while (worked && lg_epd_reader_has_more(reader)) {
        lg_epd epd;
        lg_game game;
        worked = lg_epd_read(reader, &epd, error) && lg_game_init(&game, &epd.position, error) &&
                 add_from(list, &game, path, error);
    }
    lg_epd_reader_destroy(reader);
    return worked;
}

static bool read_games(opening_list *list, FILE *stream, const char *path, const char *encoding,
                       lg_rules rules, lg_error *error)
{
    lg_pgn_options options = lg_pgn_defaults();
    options.rules = rules;
    options.force_stalemate = true;
    lg_pgn_reader *reader = lg_pgn_reader_create(stream, path, &options, error);
    if (!reader)
        return false;
    lg_pgn_reader_prefer_rules(reader);
    bool worked = !encoding || lg_pgn_reader_set_encoding(reader, encoding, error);
    while (worked && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = lg_pgn_read(reader, error);
        lg_game game;
        if (pgn && pgn->root->position.rules.variant != rules.variant)
            worked = lg_fail(error, LG_ERROR_ILLEGAL, "%s, line %ld: the game is %s, not %s", path,
                             pgn->line, lg_variant_name(pgn->root->position.rules.variant),
                             lg_variant_name(rules.variant));
        else
            worked =
                pgn && lg_pgn_main_line(pgn, &game, error) && add_from(list, &game, path, error);
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    return worked;
}

bool opening_list_read(opening_list *list, const char *path, const char *encoding, lg_rules rules,
                       lg_error *error)
{
    *list = (opening_list){0};
    bool is_piped = strcmp(path, "-") == 0;
    FILE *stream = is_piped ? stdin : fopen(path, "rb");
    if (!stream)
        return lg_fail_errno(error, "cannot open %s", path);
    const char *extension = strrchr(path, '.');
    bool is_pgn = extension && strcasecmp(extension, ".pgn") == 0;
    bool worked =
        (is_pgn ? read_games : read_positions)(list, stream, path, encoding, rules, error) &&
        (list->count > 0 || lg_fail(error, LG_ERROR_SYNTAX, "%s has no openings", path));
    if (!is_piped)
        fclose(stream);
    if (!worked)
        opening_list_destroy(list);
    return worked;
}

void opening_list_shuffle(opening_list *list, lg_random *random)
{
    for (int last = list->count - 1; last > 0; last--) {
        int other = lg_random_below(random, last + 1);
        opening kept = list->openings[last];
        list->openings[last] = list->openings[other];
        list->openings[other] = kept;
    }
}

void opening_list_destroy(opening_list *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->openings[i].moves);
    free(list->openings);
    *list = (opening_list){0};
}

bool opening_list_game(const opening_list *list, int index, lg_game *game, lg_error *error)
{
    const opening *chosen = &list->openings[index % list->count];
    bool worked = lg_game_init(game, &chosen->start, error);
    for (int ply = 0; worked && ply < chosen->plies; ply++)
        if (!lg_game_play(game, chosen->moves[ply], error)) {
            lg_game_destroy(game);
            worked = false;
        }
    return worked;
}

lg_engine *opening_judge_create(lg_error *error)
{
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = 1;
    options.use_book = false;
    return lg_engine_create(&options, error);
}

static int score_for_white(lg_engine *judge, const lg_game *game, uint64_t nodes)
{
    lg_line best;
    lg_engine_new_game(judge);
    lg_engine_search(judge, game, &(lg_limits){.nodes = nodes}, NULL, &best);
    int score = best.score.centipawns;
    return lg_game_position(game)->turn == LG_WHITE ? score : -score;
}

static bool goes_on(const lg_game *game) { return lg_game_outcome(game).result == LG_ONGOING; }

bool opening_extend_at_random(lg_game *game, const opening_recipe *recipe, lg_engine *judge,
                              lg_random *random, lg_error *error)
{
    if (!goes_on(game))
        return lg_fail(error, LG_ERROR_ILLEGAL, "the game is over before it starts");
    int given = game->plies, level = 0;
    lg_position usual = lg_position_start(game->positions[0].rules);
    if (recipe->balance_cp && !lg_position_same(lg_game_position(game), &usual))
        level = score_for_white(judge, game, recipe->judge_nodes);

    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        while (game->plies < given + recipe->plies && goes_on(game)) {
            lg_move_list moves;
            lg_legal_moves(lg_game_position(game), &moves);
            if (!lg_game_play(game, moves.moves[lg_random_below(random, moves.count)], error))
                return false;
        }
        if (goes_on(game) &&
            (!recipe->balance_cp ||
             abs(score_for_white(judge, game, recipe->judge_nodes) - level) <= recipe->balance_cp))
            return true;
        while (game->plies > given)
            lg_game_undo(game);
    }
    return lg_fail(error, LG_ERROR_LIMIT, "none of %d random openings of %d plies was playable",
                   MAX_ATTEMPTS, recipe->plies);
}
