/* The games in a text that someone has pasted. */
#include "api/routes.h"
#include "session/records.h"

#include <largesse/starts.h>

#include <stdlib.h>
#include <string.h>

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

const route record_routes[] = {
    {"POST", "/api/records", list_records, .lane = LANE_ARCHIVE},
    {"POST", "/api/record", read_record, .lane = LANE_ARCHIVE},
    {0},
};
