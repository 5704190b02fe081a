#include "json/explorer.h"

json_t *heading_to_json(const lg_game_heading *heading)
{
    return json_pack("{so so so so? ss}", "link", text_to_json(heading->link), "white",
                     text_to_json(heading->names[LG_WHITE]), "black",
                     text_to_json(heading->names[LG_BLACK]), "date",
                     heading->date ? json_integer(heading->date) : NULL, "result",
                     lg_result_name(heading->result));
}

static json_t *tally_to_json(const lg_position *position, lg_move move, const lg_move_tally *tally,
                             lg_language language)
{
    json_t *latest = json_array();
    for (uint32_t i = 0; i < tally->games && i < LG_LINKED_GAMES; i++)
        json_array_append_new(latest, heading_to_json(&tally->latest[i]));
    return json_joined(named_move_to_json(position, move, language),
                       json_pack("{sI sI sI sI so}", "games", (json_int_t)tally->games, "white",
                                 (json_int_t)tally->results[LG_WHITE_WINS], "draws",
                                 (json_int_t)tally->results[LG_DRAWN], "black",
                                 (json_int_t)tally->results[LG_BLACK_WINS], "latest", latest));
}

json_t *exploration_to_json(const lg_position *position, const lg_exploration *found,
                            lg_language language)
{
    json_t *moves = json_array();
    int order[LG_MAX_MOVES], count = lg_exploration_order(found, order);
    for (int i = 0; i < count; i++)
        json_array_append_new(moves, tally_to_json(position, found->legal.moves[order[i]],
                                                   &found->tallies[order[i]], language));
    return json_pack("{so sI so}", "fen", fen_to_json(position), "games", (json_int_t)found->games,
                     "moves", moves);
}

json_t *departures_to_json(const lg_departures *departures, size_t most)
{
    json_t *list = json_array();
    for (size_t i = 0; i < departures->count && i < most; i++) {
        const lg_departure *each = &departures->items[i];
        json_array_append_new(
            list, json_joined(json_pack("{so}", "fen", fen_to_json(each->position)),
                              tally_to_json(each->position, each->move, &each->tally, LG_ENGLISH)));
    }
    return list;
}
