#include "table/players.h"

#include "base/compiler.h"
#include "table/ladder.h"
#include "json/values.h"

#include <largesse/engine.h>
#include <largesse/odds.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The games that count: finished here, between two different names. */
#define COUNTED                                                                                    \
    " FROM games WHERE NOT imported AND result != '*' AND white != '' AND black != ''"             \
    " AND white != black"

/* Those between the names ?1 and ?2. The last column says whether ?1 had White. */
#define GAMES_OF_PAIR                                                                              \
    "SELECT result, odds, giver, white = ?1" COUNTED                                               \
    " AND (white = ?1 AND black = ?2 OR white = ?2 AND black = ?1) ORDER BY number"

enum { REFINING_GAMES = 20 };

typedef struct player {
    char name[NAME_SIZE];
    int wins, draws, losses;
    standing place;
} player;

/* From White's side. Column 0 is the result. */
static int score_of(sqlite3_stmt *row)
{
    const char *result = column_text(row, 0);
    return strcmp(result, "1-0") == 0 ? 1 : strcmp(result, "0-1") == 0 ? -1 : 0;
}

/* The rung that White should give next. Columns 1 and 2 are the odds and the giver. */
static bool next_rung_of(sqlite3_stmt *row, int *rung)
{
    lg_odds odds;
    if (!lg_odds_from_name(column_text(row, 1), &odds, NULL))
        return false;
    int given = strcmp(column_text(row, 2), "white") == 0 ? (int)odds : -(int)odds;
    *rung = ladder_next_rung(given, score_of(row));
    return true;
}

json_t *players_pair(store *games, const char *a, const char *b, refusal *why)
{
    sqlite3_stmt *query = store_query(games, GAMES_OF_PAIR, (const char *const[]){a, b}, 2, why);
    int by_score[3] = {0}, rung = 0;
    bool on_ladder = false;
    while (query && sqlite3_step(query) == SQLITE_ROW) {
        int side = sqlite3_column_int(query, 3) ? 1 : -1;
        by_score[1 + side * score_of(query)]++;
        if (next_rung_of(query, &rung)) {
            rung *= side;
            on_ladder = true;
        }
    }
    if (!store_finish(games, query, why))
        return NULL;
    json_t *next = !on_ladder ? json_null()
                              : json_pack("{ss so}", "odds", lg_odds_name(abs(rung)), "giver",
                                          rung ? json_integer(rung < 0) : json_null());
    return json_pack("{s[oo] s[ii] si so}", "players", text_to_json(a), text_to_json(b), "wins",
                     by_score[2], by_score[0], "draws", by_score[1], "next", next);
}

static bool read_odds_game(sqlite3_stmt *row, lg_odds_game *game)
{
    if (!lg_odds_from_name(column_text(row, 1), &game->odds, NULL) ||
        !lg_color_from_name(column_text(row, 2), &game->giver, NULL))
        return false;
    bool white_gave = game->giver == LG_WHITE;
    game->giving_player = white_gave != sqlite3_column_int(row, 3);
    game->giver_score = (1 + (white_gave ? 1 : -1) * score_of(row)) / 2.0;
    return true;
}

json_t *players_fair_odds(store *games, const seat players[2], const lg_color *color, refusal *why)
{
    const char *const names[] = {players[0].name, players[1].name};
    sqlite3_stmt *query = store_query(games, GAMES_OF_PAIR " DESC", names, 2, why);
    lg_odds_game latest[REFINING_GAMES];
    int count = 0, ratings[2];
    while (query && count < REFINING_GAMES && sqlite3_step(query) == SQLITE_ROW)
        count += read_odds_game(query, &latest[count]);
    if (!store_finish(games, query, why))
        return NULL;

    for (int i = 0; i < 2; i++)
        ratings[i] = players[i].level ? lg_level_rating(players[i].level) : players[i].rating;
    lg_odds_refine(ratings, latest, count);
    lg_fair_odds fair = lg_odds_fair(ratings, NULL);
    if (color)
        fair =
            lg_odds_fair(ratings, &(lg_color){fair.giving_player ? lg_opponent(*color) : *color});
    return json_pack("{ss so sf si}", "odds", lg_odds_name(fair.odds), "giver",
                     fair.odds ? json_integer(fair.giving_player) : json_null(), "expected",
                     fair.expected, "games", count);
}

typedef struct club {
    player players[LADDER_MAX_PLAYERS];
    ladder ladder;
} club;

/* -1 once the club is full; the games come newest first, so it holds whoever played last. */
static int enrol(club *self, const char *name)
{
    for (int i = 0; i < self->ladder.count; i++)
        if (strcasecmp(self->players[i].name, name) == 0)
            return i;
    if (self->ladder.count == LADDER_MAX_PLAYERS)
        return -1;
    snprintf(self->players[self->ladder.count].name, NAME_SIZE, "%s", name);
    return self->ladder.count++;
}

static void count_score(player *who, int score)
{
    who->wins += score > 0;
    who->draws += score == 0;
    who->losses += score < 0;
}

static void count_game(club *self, sqlite3_stmt *row)
{
    int white = enrol(self, column_text(row, 3)), black = enrol(self, column_text(row, 4)), rung;
    if (white >= 0)
        count_score(&self->players[white], score_of(row));
    if (black >= 0)
        count_score(&self->players[black], -score_of(row));
    if (white >= 0 && black >= 0 && next_rung_of(row, &rung))
        ladder_add_older_game(&self->ladder, white, black, rung);
}

static int stronger_first(const void *left, const void *right)
{
    const player *a = left, *b = right;
    if (a->place.group != b->place.group)
        return (unsigned)a->place.group < (unsigned)b->place.group ? -1 : 1; /* -1 goes last */
    if (a->place.pawns_behind != b->place.pawns_behind)
        return a->place.pawns_behind < b->place.pawns_behind ? -1 : 1;
    return a->wins != b->wins ? b->wins - a->wins : strcmp(a->name, b->name);
}

static json_t *player_to_json(const player *who)
{
    bool ranked = who->place.group >= 0;
    return json_pack("{so si si si si so ss?}", "name", text_to_json(who->name), "games",
                     who->wins + who->draws + who->losses, "wins", who->wins, "draws", who->draws,
                     "losses", who->losses, "group",
                     ranked ? json_integer(who->place.group) : json_null(), "needs",
                     ranked ? lg_odds_name(ladder_nearest_odds(who->place.pawns_behind)) : NULL);
}

static json_t *rank(club *self)
{
    standing places[LADDER_MAX_PLAYERS];
    ladder_rank(&self->ladder, places);
    for (int i = 0; i < self->ladder.count; i++)
        self->players[i].place = places[i];
    qsort(self->players, (size_t)self->ladder.count, sizeof(player), stronger_first);
    json_t *rows = json_array();
    for (int i = 0; i < self->ladder.count; i++)
        json_array_append_new(rows, player_to_json(&self->players[i]));
    return json_pack("{so}", "players", rows);
}

json_t *players_ladder(store *games, refusal *why)
{
    club *everyone = calloc(1, sizeof *everyone);
    if (!everyone) {
        refuse_memory(why);
        return NULL;
    }
    sqlite3_stmt *query = store_query(
        games, "SELECT result, odds, giver, white, black" COUNTED " ORDER BY number DESC", NULL, 0,
        why);
    while (query && sqlite3_step(query) == SQLITE_ROW)
        count_game(everyone, query);
    json_t *ranking = store_finish(games, query, why) ? rank(everyone) : NULL;
    free(everyone);
    return ranking;
}
