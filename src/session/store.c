#include "session/store.h"

#include "session/ladder.h"
#include "session/records.h"
#include "session/stored_form.h"

#include <stdlib.h>
#include <string.h>

static bool note_end(void *latest, const store_row *row)
{
    *(int64_t *)latest = row->ended < LATEST_DATE * 1000 ? row->ended : LATEST_DATE * 1000;
    return false;
}

/* A game ends after every earlier one, even if the system's clock was set back. */
static bool date_end(store *self, session *game, const session_host *host, refusal *why)
{
    /* Nobody has won a game that was over in its starting position. */
    bool has_ended = (game->origin != ORIGIN_IMPORT || game->counted) &&
                     session_result(game) != LG_ONGOING &&
                     (game->game.plies > 0 || game->ending != ENDING_NONE);
    if (!has_ended)
        game->ended = 0;
    if (!has_ended || game->ended)
        return true;
    int64_t latest = 0, date = host->date_ms(host->context);
    if (game->counted) { /* it was played on its own day */
        game->ended = game->created <= 0            ? 1
                      : game->created * 1000 < date ? game->created * 1000
                                                    : date;
        return true;
    }
    bool ok = self->scan(self, &(store_query){.index = STORE_BY_END}, note_end, &latest, why);
    game->ended = date > latest ? date : latest + 1;
    return ok;
}

/* Takes the reference. */
static char *text_of(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text;
}

bool store_save(store *self, session *game, store_mode mode, const session_host *host, refusal *why)
{
    if (!date_end(self, game, host, why))
        return false;
    const lg_position *start = game->game.positions;
    const char *white = game->seats[LG_WHITE].name, *black = game->seats[LG_BLACK].name;
    char *terms = text_of(stored_terms(game)), *progress = text_of(stored_progress(game));
    char *keys[] = {name_key(white), name_key(black)};
    lg_odds odds;
    lg_color giver;
    bool on_ladder = ladder_odds_of(start, &odds, &giver);
    store_row row = {.id = game->id,
                     .created = game->created,
                     .ended = game->ended,
                     .version = game->version,
                     .terms = terms,
                     .progress = progress,
                     .record = game->record,
                     .fingerprint = game->record ? record_fingerprint(game->record) : 0,
                     .variant = lg_variant_name(start->rules.variant),
                     .result = lg_result_name(session_result(game)),
                     .odds = on_ladder ? lg_odds_name(odds) : NULL,
                     .giver = on_ladder ? lg_color_name(giver) : NULL,
                     .names = {white, black},
                     .keys = {keys[0], keys[1]}};
    bool ok = terms && progress && keys[0] && keys[1] ? self->write(self, &row, mode, why)
                                                      : refuse_memory(why);
    free(terms);
    free(progress);
    free(keys[0]);
    free(keys[1]);
    return ok;
}

bool store_read_row(const store_row *row, session *game, refusal *why)
{
    json_t *terms = json_loads(row->terms, 0, NULL), *progress = json_loads(row->progress, 0, NULL);
    bool ok = stored_read(game, row, terms, progress, why);
    json_decref(terms);
    json_decref(progress);
    return ok;
}

bool store_read_terms(const store_row *row, session *game)
{
    json_t *terms = json_loads(row->terms, 0, NULL);
    bool ok = stored_read_terms(game, terms, &(refusal){0});
    json_decref(terms);
    return ok;
}

typedef struct lookup {
    session *game; /* NULL to leave the row unread */
    refusal *why;
    bool found, ok;
} lookup;

static bool take_row(void *context, const store_row *row)
{
    lookup *self = context;
    self->found = true;
    self->ok = !self->game || store_read_row(row, self->game, self->why);
    return false;
}

bool store_load(store *self, const char *id, session *game, refusal *why)
{
    lookup row = {.game = game, .why = why};
    return self->scan(self, &(store_query){.index = STORE_BY_ID, .keys = {id}}, take_row, &row,
                      why) &&
           (row.found ? row.ok
                      : refuse(why, REFUSED_MISSING, "no-such-game", "there is no such game"));
}

bool store_scan_pair(store *self, store_query query, const char *a, const char *b,
                     store_visitor *visit, void *context, refusal *why)
{
    char *keys[] = {name_key(a), name_key(b)};
    memcpy(query.keys, keys, sizeof keys);
    bool ok =
        keys[0] && keys[1] ? self->scan(self, &query, visit, context, why) : refuse_memory(why);
    free(keys[0]);
    free(keys[1]);
    return ok;
}
