/* What the club's routes share. They run in LANE_ARCHIVE, and take the lock only to write. */
#pragma once

#include "api/routes.h"
#include "session/club/rounds.h"

/* Unix seconds. */
static inline int64_t date_of(const api_request *self)
{
    const session_host *host = self->api->games->host;
    return host->date_ms(host->context) / 1000;
}

static inline bool begin_writing(api_request *self, club_change *change)
{
    return change_begin(change, self->api->games, &self->why);
}

/* {odds, giver}, as in `odds fair`: both are null in an even game. */
static inline json_t *odds_to_json(lg_odds odds, lg_color giver)
{
    bool is_even = odds == LG_ODDS_NONE;
    return json_pack("{ss? ss?}", "odds", is_even ? NULL : lg_odds_name(odds), "giver",
                     is_even ? NULL : lg_color_name(giver));
}

/* One of the request's `players`: a name, or an object with one. */
bool read_listed_name(api_request *self, size_t index, char name[NAME_SIZE]);

/* Refuses `players` unless it is a list of that size. */
bool expect_players(api_request *self, size_t least, size_t most);

/* {round, board, white, black, game, wooden, result, odds, giver} */
json_t *pairing_to_json(const tournament *event, const pairing *each);

/* Its terms, standings and pairings, and the boards that are in use. */
json_t *tournament_to_json(const tournament *event, open_games *games);
