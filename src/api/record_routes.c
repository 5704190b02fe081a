/* What someone has pasted or brought as a file: games, puzzles and repertoires. */
#include "api/explorer_routes.h"
#include "api/routes.h"
#include "notation/pgn_tree.h"
#include "session/records.h"
#include "json/coach.h"

#include <largesse/starts.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 2 << 20, MAX_REPERTOIRE_MOVES = 5000, MAX_ERRORS_SHOWN = 20 };

json_t *record_attach(json_t *object, lg_pgn *pgn)
{
    char *text = pgn ? lg_pgn_to_text(pgn, LG_ENGLISH, NULL) : NULL;
    json_object_set_new(object, "pgn", text_to_json(text));
    free(text);
    lg_pgn_destroy(pgn);
    return object;
}

/* Takes the record over. */
static json_t *describe(lg_pgn *pgn)
{
    json_t *players = json_pack("{so so}", "white", text_to_json(lg_pgn_get_tag(pgn, "White")),
                                "black", text_to_json(lg_pgn_get_tag(pgn, "Black")));
    return record_attach(json_joined(players, view_start(&pgn->root->position)), pgn);
}

/* The first game. `variant` is for one that names none. */
static bool read_record(api_request *self)
{
    const char *text;
    lg_position start;
    if (!field_needed(self->fields, "pgn", &text, &self->why) ||
        !terms_read_start(self->fields, &start, &self->why))
        return false;
    lg_pgn_options options = lg_pgn_defaults();
    options.rules = start.rules;
    lg_pgn *pgn = record_read_first(text, &options, &self->why.error);
    lg_game game;
    if (!pgn || !lg_pgn_main_line(pgn, &game, &self->why.error)) {
        lg_pgn_destroy(pgn);
        return refuse_input(&self->why);
    }
    reply_json(self, json_joined(describe(pgn), json_pack("{so}", "line", view_line(&game))));
    lg_game_destroy(&game);
    return self->json != NULL;
}

typedef struct reading {
    lg_pgn *pgn;
    lg_error error; /* if there is none */
    const char *warning;
} reading;

static lg_pgn_reader *open_reader(const char *text, lg_rules rules, lg_error *error)
{
    lg_pgn_options options = lg_pgn_defaults();
    options.rules = rules;
    return lg_pgn_reader_from_memory(text, strlen(text), "PGN", &options, error);
}

static reading read_next(lg_pgn_reader *reader)
{
    reading read = {0};
    if (reader) {
        read.pgn = lg_pgn_read(reader, &read.error);
        read.warning = lg_pgn_reader_warning(reader);
    }
    return read;
}

/* Takes its record over. */
static json_t *reading_to_json(reading *read)
{
    lg_pgn *pgn = read->pgn;
    read->pgn = NULL;
    if (!pgn)
        return error_to_json(&read->error);
    int plies = 0;
    for (const lg_pgn_node *node = pgn->root->next; node; node = node->next)
        plies++;
    json_t *more = json_pack("{ss si so}", "result", lg_result_name(pgn->result), "plies", plies,
                             "warning", text_to_json(read->warning));
    return json_joined(describe(pgn), more);
}

/* An odds start is chess. So is any other that was set up, if only chess allows its moves. */
static bool start_shows_chess(const reading *first, const reading *chess)
{
    if (!chess->pgn)
        return false;
    const lg_position *start = &chess->pgn->root->position;
    lg_position usual = lg_position_start(start->rules);
    lg_odds odds;
    lg_color giver;
    return !lg_position_same(start, &usual) && (!first->pgn || lg_odds_of(start, &odds, &giver));
}

/* A missed capture may be a slip of the pen, so chess from the usual start is only offered. */
static json_t *either_to_json(reading *first, reading *chess)
{
    json_t *game = reading_to_json(start_shows_chess(first, chess) ? chess : first);
    if (json_object_get(game, "error") &&
        (chess->pgn || strcmp(first->error.message, chess->error.message) != 0))
        json_object_set_new(game, "as_chess", reading_to_json(chess));
    return game;
}

static json_t *read_all(lg_pgn_reader *reader, lg_pgn_reader *chess_reader)
{
    json_t *games = json_array();
    while (lg_pgn_reader_has_more(reader)) {
        reading first = read_next(reader), chess = read_next(chess_reader);
        json_array_append_new(games, chess_reader ? either_to_json(&first, &chess)
                                                  : reading_to_json(&first));
        lg_pgn_destroy(first.pgn);
        lg_pgn_destroy(chess.pgn);
    }
    return games;
}

/* A game that names no variant has the request's, or is antichess unless its start shows chess. */
static bool list_records(api_request *self)
{
    const char *text;
    lg_position start;
    if (!field_needed(self->fields, "pgn", &text, &self->why) ||
        !terms_read_start(self->fields, &start, &self->why))
        return false;
    lg_error *error = &self->why.error;
    bool is_named = terms_name_start(self->fields);
    lg_pgn_reader *reader =
        open_reader(text, is_named ? start.rules : lg_rules_of(LG_ANTICHESS), error);
    lg_pgn_reader *chess_reader = is_named ? NULL : open_reader(text, lg_rules_of(LG_CHESS), error);
    bool ok = reader && (is_named || chess_reader) &&
              (lg_pgn_reader_has_more(reader) ||
               lg_fail(error, LG_ERROR_SYNTAX, "the text holds no game"));
    if (ok && is_named)
        lg_pgn_reader_prefer_rules(reader);
    json_t *games = ok ? read_all(reader, chess_reader) : NULL;
    lg_pgn_reader_destroy(reader);
    lg_pgn_reader_destroy(chess_reader);
    return ok ? reply_json(self, json_pack("{so}", "records", games)) : refuse_input(&self->why);
}

typedef bool record_taker(const lg_pgn *pgn, json_t *found, lg_error *error);

/* {NAME, failed, errors} for a file, in which a game that names no variant is antichess. */
static bool read_file(api_request *self, const char *name, record_taker *take)
{
    lg_pgn_options options = lg_pgn_defaults();
    options.rules = lg_rules_of(LG_ANTICHESS);
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(
        lg_buffer_text(&self->body), self->body.length, "PGN", &options, &self->why.error);
    if (!reader)
        return refuse_input(&self->why);
    json_t *found = json_array(), *errors = json_array();
    int failed = 0;
    while (lg_pgn_reader_has_more(reader)) {
        lg_error error;
        lg_pgn *pgn = lg_pgn_read(reader, &error);
        bool ok =
            pgn && (take(pgn, found, &error) || lg_fail_within(&error, "PGN, line %ld", pgn->line));
        if (!ok && failed++ < MAX_ERRORS_SHOWN)
            json_array_append_new(errors, text_to_json(error.message));
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    return reply_json(self,
                      json_pack("{so si so}", name, found, "failed", failed, "errors", errors));
}

static bool take_puzzle(const lg_pgn *pgn, json_t *puzzles, lg_error *error)
{
    lg_exercise exercise;
    return lg_exercise_from_pgn(pgn, &exercise, error) &&
           (json_array_append_new(puzzles, exercise_to_json(&exercise, LG_ENGLISH)) == 0 ||
            lg_fail_memory(error));
}

/* Every move of every variation. */
static bool take_moves(const lg_pgn *pgn, json_t *moves, lg_error *error)
{
    if (pgn->root->position.rules.variant != LG_ANTICHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "a repertoire is for antichess");
    if (json_array_size(moves) + (size_t)pgn->node_count > MAX_REPERTOIRE_MOVES)
        return lg_fail(error, LG_ERROR_LIMIT, "a repertoire has at most %d moves",
                       MAX_REPERTOIRE_MOVES);
    for (const lg_pgn_node *node = pgn->root; (node = lg_pgn_node_after(node));) {
        const lg_position *before = &node->parent->position;
        if (node->move != LG_NULL_MOVE)
            json_array_append_new(moves,
                                  json_joined(named_move_to_json(before, node->move, LG_ENGLISH),
                                              json_pack("{so so}", "from", fen_to_json(before),
                                                        "fen", fen_to_json(&node->position))));
    }
    return true;
}

static bool read_puzzles(api_request *self) { return read_file(self, "puzzles", take_puzzle); }
static bool read_repertoire(api_request *self) { return read_file(self, "moves", take_moves); }

const route record_routes[] = {
    {"POST", "/api/puzzles/file", read_puzzles, LANE_ARCHIVE, .file_limit = MAX_FILE_BYTES},
    {"POST", "/api/repertoire/file", read_repertoire, LANE_ARCHIVE, .file_limit = MAX_FILE_BYTES},
    {"POST", "/api/repertoire", explore_repertoire, LANE_ARCHIVE, .file_limit = MAX_FILE_BYTES},
    {"POST", "/api/explore", explore_position, .lane = LANE_ARCHIVE},
    {"POST", "/api/explore/players", explore_players, .lane = LANE_ARCHIVE},
    {"POST", "/api/explore/games", explore_games, .lane = LANE_ARCHIVE},
    {"POST", "/api/records", list_records, .lane = LANE_ARCHIVE},
    {"POST", "/api/record", read_record, .lane = LANE_ARCHIVE},
    {0},
};
