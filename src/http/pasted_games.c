#include "http/pasted_games.h"

#include "base/error.h"
#include "table/views.h"

#include <largesse/pgn.h>
#include <largesse/starts.h>

#include <stdlib.h>
#include <string.h>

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

static json_t *reading_to_json(const reading *read)
{
    const lg_pgn *pgn = read->pgn;
    if (!pgn)
        return error_to_json(&read->error);
    int plies = 0;
    for (const lg_pgn_node *node = pgn->root->next; node; node = node->next)
        plies++;
    char *text = lg_pgn_to_text(pgn, LG_ENGLISH, NULL);
    json_t *summary =
        json_pack("{so so ss si so}", "white", text_to_json(lg_pgn_get_tag(pgn, "White")), "black",
                  text_to_json(lg_pgn_get_tag(pgn, "Black")), "result", lg_result_name(pgn->result),
                  "plies", plies, "pgn", text_to_json(text));
    free(text);
    json_object_set_new(summary, "warning", text_to_json(read->warning));
    json_object_update_new(summary, start_view(&pgn->root->position));
    return summary;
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
static json_t *either_to_json(const reading *first, const reading *chess)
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

json_t *pasted_games_to_json(const char *text, const lg_rules *rules, lg_error *error)
{
    lg_pgn_reader *reader = open_reader(text, rules ? *rules : lg_rules_of(LG_ANTICHESS), error);
    lg_pgn_reader *chess_reader = rules ? NULL : open_reader(text, lg_rules_of(LG_CHESS), error);
    bool ok = reader && (rules || chess_reader) &&
              (lg_pgn_reader_has_more(reader) ||
               lg_fail(error, LG_ERROR_SYNTAX, "the text holds no game"));
    if (ok && rules)
        lg_pgn_reader_prefer_rules(reader);
    json_t *games = ok ? read_all(reader, chess_reader) : NULL;
    lg_pgn_reader_destroy(reader);
    lg_pgn_reader_destroy(chess_reader);
    return games;
}
