#include "session/club/rename.h"

#include "session/club/phones.h"
#include "session/club/tournament.h"

typedef struct game_search {
    char *key;
    int64_t until;
    json_t *ids;
} game_search;

static bool collect_game(void *context, const store_row *row)
{
    game_search *self = context;
    bool is_theirs =
        strcmp(row->keys[LG_WHITE], self->key) == 0 || strcmp(row->keys[LG_BLACK], self->key) == 0;
    /* An imported game's date is only its day, and is taken as noon. */
    if (is_theirs && (row->created <= self->until || row->record))
        json_array_append_new(self->ids, json_string(row->id));
    return true;
}

/* A damaged game keeps its names. */
static bool rename_in_game(const char *id, const renaming *order, club_change *change)
{
    session copy;
    if (!games_copy(change->games, id, &copy, change->now, &(refusal){0}))
        return true;
    for (seat *place = copy.seats; place < copy.seats + 2; place++)
        if (!place->level && name_same(place->name, order->from))
            memcpy(place->name, order->to, NAME_SIZE);
    return change_rewrite_game(change, &copy);
}

static bool rename_in_games(const renaming *order, club_change *change)
{
    game_search found = {name_key(order->from), order->at, json_array()};
    store_query all = {STORE_BY_NUMBER, .most = INT64_MAX};
    bool ok = found.key && found.ids
                  ? change->store->scan(change->store, &all, collect_game, &found, change->why)
                  : refuse_memory(change->why);
    for (size_t i = 0; ok && i < json_array_size(found.ids); i++)
        ok = rename_in_game(json_string_value(json_array_get(found.ids, i)), order, change);
    free(found.key);
    json_decref(found.ids);
    return ok;
}

static bool rename_in_tournaments(const renaming *order, club_change *change)
{
    tournaments all;
    bool ok = tournaments_load(&all, change->store, change->why);
    for (size_t i = 0; ok && i < all.count; i++)
        if (all.items[i].created <= order->at &&
            tournament_rename(&all.items[i], order->from, order->to))
            ok = tournament_save(&all.items[i], change);
    tournaments_destroy(&all);
    return ok;
}

/* Of two players who become one, the one whose name stays keeps their phone. */
static bool rename_in_phones(const renaming *order, club_change *change)
{
    phones devices;
    bool ok = phones_load(&devices, change->store, change->why), changed = false;
    bool has_own = !name_same(order->from, order->to) && phones_admitted(&devices, order->to);
    for (size_t i = 0; ok && i < devices.count; i++) {
        phone *each = &devices.items[i];
        if (name_same(each->name, order->from)) {
            memcpy(each->name, order->to, NAME_SIZE);
            each->admitted &= !has_own;
            changed = true;
        }
    }
    ok = ok && (!changed || phones_save(&devices, change->store, change->why));
    free(devices.items);
    return ok;
}

static bool rename_in_roster(roster *club, const renaming *order, refusal *why)
{
    member *from = roster_find(club, order->from), *to = roster_find(club, order->to);
    if (from && from->added > order->at)
        from = NULL;
    if (from && to && from != to) {
        to->rating = to->rating ? to->rating : from->rating;
        to->retired &= from->retired;
        roster_remove(club, from);
    } else if (from) {
        memcpy(from->name, order->to, NAME_SIZE);
    }
    return LG_ARRAY_PUSH(&club->renamings, *order, NULL) || refuse_memory(why);
}

bool club_rename(roster *club, const renaming *order, club_change *change)
{
    return rename_in_games(order, change) && rename_in_tournaments(order, change) &&
           rename_in_phones(order, change) && rename_in_roster(club, order, change->why);
}
