#include "session/club/tournament.h"

#include "session/counted.h"
#include "session/fields.h"
#include "session/stored_form.h"
#include "session/terms.h"
#include "json/values.h"

#include <limits.h>

const char *const system_names[] = {"swiss", "round-robin", "open", "simul", NULL};

bool tournament_read_terms(tournament *self, const json_t *fields, refusal *why)
{
    static const char *const variants[] = {"chess", "antichess", NULL};
    int system = SYSTEM_SWISS, is_antichess = false;
    bool ok = field_name(fields, "name", self->name, why) &&
              field_word(fields, "system", system_names, &system, why) &&
              field_word(fields, "variant", variants, &is_antichess, why) &&
              field_number(fields, "time", 0, MAX_CLOCK_SECONDS, &self->time, why) &&
              field_number(fields, "increment", 0, MAX_INCREMENT_SECONDS, &self->increment, why) &&
              field_flag(fields, "automatic", &self->automatic, why);
    self->system = system;
    self->variant = is_antichess ? LG_ANTICHESS : LG_CHESS;
    return ok && (self->time || !self->increment ||
                  refuse(why, REFUSED_INPUT, "bad-input", "an \"increment\" needs a \"time\""));
}

json_t *tournament_terms(const tournament *self)
{
    return json_pack("{ss ss sI si ss ss si si sb sb}", "id", self->id, "name", self->name,
                     "created", (json_int_t)self->created, "version", self->version, "system",
                     system_names[self->system], "variant", lg_variant_name(self->variant), "time",
                     self->time, "increment", self->increment, "automatic", self->automatic,
                     "finished", self->finished);
}

static bool read_entrant(tournament *self, const json_t *stored, refusal *why)
{
    entrant each = {0};
    return field_name(stored, "name", each.name, why) &&
           field_flag(stored, "away", &each.away, why) &&
           field_flag(stored, "wooden", &each.wooden, why) &&
           LG_ARRAY_PUSH(&self->entrants, each, NULL);
}

static bool read_pairing(tournament *self, json_t *stored)
{
    pairing each = {0};
    const char *game;
    int wooden, *white = &each.players[LG_WHITE], *black = &each.players[LG_BLACK];
    int count = (int)self->entrants.count;
    if (json_unpack(stored, "[iiiisb]", &each.round, &each.board, white, black, &game, &wooden))
        return false;
    each.wooden = wooden;
    return each.round > 0 && each.round >= tournament_round(self) && each.round < INT_MAX / 2 &&
           each.board >= 0 && each.board <= MAX_PAIRINGS && *white >= 0 && *white < count &&
           *black >= NOBODY && *black < count && token_read(each.game, ID_SIZE, game) &&
           pairing_is_bye(&each) == !game[0] && LG_ARRAY_PUSH(&self->pairings, each, NULL);
}

bool tournament_read(tournament *self, const char *id, const json_t *document, refusal *why)
{
    *self = (tournament){.created = json_integer_value(json_object_get(document, "created"))};
    const json_t *entrants = json_object_get(document, "players"),
                 *pairings = json_object_get(document, "pairings");
    bool ok = id[0] && token_read(self->id, ID_SIZE, id) &&
              tournament_read_terms(self, document, why) &&
              field_number(document, "version", 0, INT_MAX / 2, &self->version, why) &&
              field_number(document, "circle", 0, MAX_ENTRANTS, &self->circle, why) &&
              field_flag(document, "finished", &self->finished, why) && self->created >= 0 &&
              self->created <= LATEST_DATE && json_array_size(entrants) > 0 &&
              json_array_size(entrants) <= MAX_ENTRANTS && json_is_array(pairings) &&
              json_array_size(pairings) <= MAX_PAIRINGS;
    for (size_t i = 0; ok && i < json_array_size(entrants); i++)
        ok = read_entrant(self, json_array_get(entrants, i), why);
    for (size_t i = 0; ok && i < json_array_size(pairings); i++)
        ok = read_pairing(self, json_array_get(pairings, i));
    if (!ok)
        tournament_destroy(self);
    return ok || document_damaged(id, why);
}

bool tournament_load(tournament *self, store *from, const char *id, refusal *why)
{
    *self = (tournament){0};
    json_t *document = NULL;
    bool ok = (strlen(id) != ID_SIZE - 1 || document_load(from, id, &document, why)) &&
              (document ? tournament_read(self, id, document, why)
                        : refuse(why, REFUSED_MISSING, "no-such-tournament",
                                 "there is no such tournament"));
    json_decref(document);
    return ok;
}

/* Leaves the board at 0 unless the row is there. */
static bool take_row(void *context, const store_row *row)
{
    pairing *self = context;
    counted_game game = {0};
    counted_read_odds(row, &game);
    *self = (pairing){.board = 1, .odds = game.odds, .giver = game.giver};
    for (lg_result result = LG_ONGOING; result <= LG_DRAWN; result++)
        if (strcmp(row->result, lg_result_name(result)) == 0)
            self->result = result;
    return false;
}

bool tournament_read_games(tournament *self, store *from, refusal *why)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->pairings.count; i++) {
        pairing each = self->pairings.items[i], found = {0};
        if (!pairing_is_bye(&each) &&
            !from->scan(from, &(store_query){STORE_BY_ID, .keys = {each.game}}, take_row, &found,
                        why))
            return false;
        each.result = found.result;
        each.odds = found.odds;
        each.giver = found.giver;
        if (found.board || pairing_is_bye(&each))
            self->pairings.items[kept++] = each;
    }
    self->pairings.count = kept;
    return true;
}

bool tournament_save(tournament *self, club_change *change)
{
    json_t *entrants = json_array(), *pairings = json_array();
    bool ok = json_object_set(change->tournaments, self->id, json_true()) == 0;
    for (size_t i = 0; i < self->entrants.count; i++) {
        const entrant *each = &self->entrants.items[i];
        ok &= !json_array_append_new(entrants, json_pack("{ss sb sb}", "name", each->name, "away",
                                                         each->away, "wooden", each->wooden));
    }
    for (size_t i = 0; i < self->pairings.count; i++) {
        const pairing *each = &self->pairings.items[i];
        ok &= !json_array_append_new(
            pairings, json_pack("[iiiisb]", each->round, each->board, each->players[LG_WHITE],
                                each->players[LG_BLACK], each->game, each->wooden));
    }
    self->version++;
    json_t *document =
        json_pack("{si so so}", "circle", self->circle, "players", entrants, "pairings", pairings);
    ok &= document != NULL;
    return document_save(change->store, self->id, json_joined(tournament_terms(self), document),
                         change->why) &&
           (ok || refuse_memory(change->why));
}

bool tournament_remove(const tournament *self, club_change *change)
{
    json_object_set(change->tournaments, self->id, json_true());
    return change->store->write_document(change->store, self->id, NULL, change->why);
}

void tournament_destroy(tournament *self)
{
    free(self->entrants.items);
    free(self->pairings.items);
    *self = (tournament){0};
}

static bool collect(void *context, const char *id, const char *body)
{
    refusal ignored;
    tournament each;
    json_t *document = strlen(id) == ID_SIZE - 1 ? document_parse(id, body, &ignored) : NULL;
    if (document && tournament_read(&each, id, document, &ignored) &&
        !LG_ARRAY_PUSH((tournaments *)context, each, NULL))
        tournament_destroy(&each);
    json_decref(document);
    return true;
}

static int latest_first(const void *left, const void *right)
{
    const tournament *a = left, *b = right;
    return a->created == b->created ? strcmp(a->id, b->id) : a->created > b->created ? -1 : 1;
}

bool tournaments_load(tournaments *self, store *from, refusal *why)
{
    *self = (tournaments){0};
    bool ok = from->scan_documents(from, NULL, collect, self, why);
    if (self->count > 1)
        qsort(self->items, self->count, sizeof *self->items, latest_first);
    return ok;
}

void tournaments_destroy(tournaments *self)
{
    while (self->count > 0)
        tournament_destroy(&self->items[--self->count]);
    free(self->items);
}

int tournament_find(const tournament *self, const char *name)
{
    for (size_t i = 0; i < self->entrants.count; i++)
        if (name_same(self->entrants.items[i].name, name))
            return (int)i;
    return NOBODY;
}

bool tournament_refuse_full(refusal *why)
{
    return refuse(why, REFUSED_TOO_LARGE, "tournament-full",
                  "a tournament holds %d players and %d games", MAX_ENTRANTS, MAX_PAIRINGS);
}

int tournament_enter(tournament *self, const char *name, refusal *why)
{
    int place = tournament_find(self, name);
    entrant added = {0};
    name_copy(added.name, name);
    if (place != NOBODY)
        return place;
    if (self->entrants.count == MAX_ENTRANTS)
        tournament_refuse_full(why);
    else if (LG_ARRAY_PUSH(&self->entrants, added, NULL) || refuse_memory(why))
        return (int)self->entrants.count - 1;
    return NOBODY;
}

bool tournament_rename(tournament *self, const char *from, const char *to)
{
    entrant *entrants = self->entrants.items;
    int old = tournament_find(self, from), twin = tournament_find(self, to);
    if (old == NOBODY)
        return false;
    /* The earlier place stays, for the first is a display's giver. */
    int kept = twin == NOBODY || old < twin ? old : twin, gone = old + twin - kept;
    name_copy(entrants[kept].name, to);
    if (twin == NOBODY || twin == old)
        return true;
    entrants[kept].away &= entrants[gone].away;
    memmove(&entrants[gone], &entrants[gone + 1],
            (--self->entrants.count - (size_t)gone) * sizeof *entrants);
    for (size_t i = 0; i < self->pairings.count; i++)
        for (int side = 0; side < 2; side++) {
            int *player = &self->pairings.items[i].players[side];
            *player = *player == gone ? kept : *player - (*player > gone);
        }
    return true;
}
