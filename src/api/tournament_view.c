/* A tournament as the API shows it. */
#include "api/club.h"
#include "session/club/standings.h"

json_t *pairing_to_json(const tournament *event, const pairing *each)
{
    const entrant *entrants = event->entrants.items;
    bool is_bye = pairing_is_bye(each);
    return json_joined(json_pack("{si si ss ss? ss? sb ss}", "round", each->round, "board",
                                 each->board, "white", entrants[each->players[LG_WHITE]].name,
                                 "black", is_bye ? NULL : entrants[each->players[LG_BLACK]].name,
                                 "game", is_bye ? NULL : each->game, "wooden", each->wooden,
                                 "result", lg_result_name(each->result)),
                       odds_to_json(each->odds, each->giver));
}

static json_t *standings_to_json(const tournament *event)
{
    score scores[MAX_ENTRANTS];
    int order[MAX_ENTRANTS];
    standings_count(event, scores, order);
    json_t *list = json_array();
    for (size_t i = 0; i < event->entrants.count; i++) {
        const entrant *who = &event->entrants.items[order[i]];
        const score *own = &scores[order[i]];
        json_array_append_new(
            list, json_pack("{ss sb sb si sf sf si si si si}", "name", who->name, "away", who->away,
                            "wooden", who->wooden, "rank", own->rank, "points",
                            own->half_points / 2.0, "tiebreak", own->tiebreak, "wins", own->wins,
                            "draws", own->draws, "losses", own->losses, "byes", own->byes));
    }
    return list;
}

/* Only the open game knows how its clock runs. The lock is taken for one at a time. */
static json_t *board_to_json(open_games *games, const char *id)
{
    const session_host *host = games->host;
    host->lock(host->context);
    int64_t now = host->now_ms(host->context);
    const open_game *open = games_find(games, id, now, &(refusal){0});
    json_t *board = open ? view_board(&open->game, now) : NULL;
    host->unlock(host->context);
    return board;
}

json_t *tournament_to_json(const tournament *event, open_games *games)
{
    json_t *list = json_array(), *boards = json_array();
    for (size_t i = 0; i < event->pairings.count; i++) {
        const pairing *each = &event->pairings.items[i];
        json_array_append_new(list, pairing_to_json(event, each));
        if (!pairing_is_bye(each) &&
            (pairing_in_play(each) || each->round == tournament_round(event)))
            json_array_append_new(boards, board_to_json(games, each->game));
    }
    const char *giver =
        event->system == SYSTEM_SIMUL ? event->entrants.items[SIMUL_GIVER].name : NULL;
    bool is_complete = event->system == SYSTEM_ROUND_ROBIN && all_have_met(event);
    return json_joined(tournament_terms(event),
                       json_pack("{si sb ss? so so so}", "round", tournament_round(event),
                                 "complete", is_complete, "giver", giver, "players",
                                 standings_to_json(event), "pairings", list, "boards", boards));
}
