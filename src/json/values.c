#include "json/values.h"

#include "notation/utf8.h"

#include <largesse/fen.h>

#include <stdlib.h>

json_t *text_to_json(const char *text)
{
    if (!text)
        return json_null();
    char *repaired = lg_utf8_repaired(text);
    json_t *string = json_string(repaired);
    free(repaired);
    return string;
}

json_t *error_to_json(const lg_error *error)
{
    return json_pack("{s:o}", "error", text_to_json(error->message));
}

json_t *fen_to_json(const lg_position *position)
{
    char fen[LG_FEN_SIZE];
    return json_string(lg_position_to_fen(position, fen));
}

json_t *move_to_json(lg_move move)
{
    char uci[LG_UCI_SIZE];
    return move == LG_NO_MOVE ? json_null() : json_string(lg_move_to_uci(move, uci));
}

json_t *line_to_json(const lg_move *moves, int count)
{
    json_t *line = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(line, move_to_json(moves[i]));
    return line;
}

json_t *named_move_to_json(const lg_position *position, lg_move move, lg_language language)
{
    char san[LG_SAN_SIZE];
    return json_pack("{s:o, s:s}", "uci", move_to_json(move), "san",
                     lg_move_to_san(position, move, language, san));
}

json_t *position_to_json(const lg_game *game, lg_language language)
{
    const lg_position *position = lg_game_position(game);
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    json_t *moves = json_array();
    for (int i = 0; i < legal.count; i++)
        json_array_append_new(moves, named_move_to_json(position, legal.moves[i], language));

    lg_outcome outcome = lg_game_outcome(game);
    return json_pack("{s:o, s:s, s:o, s:s, s:s?}", "fen", fen_to_json(position), "turn",
                     lg_color_name(position->turn), "moves", moves, "result",
                     lg_result_name(outcome.result), "reason", lg_reason_name(outcome.reason));
}
