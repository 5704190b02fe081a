/* Joining: a pupil asks for a name, the host admits that phone, and its ticket opens their seats.
 */
#include "api/club.h"

static bool with_phones(api_request *self, bool (*use)(api_request *self, phones *devices))
{
    phones devices;
    bool ok = phones_load(&devices, self->api->archive, &self->why) && use(self, &devices);
    free(devices.items);
    return ok;
}

static bool save(api_request *self, const phones *devices)
{
    club_change change;
    return change_end(&change, begin_writing(self, &change) &&
                                   phones_save(devices, change.store, &self->why));
}

static json_t *phone_to_json(const phone *each)
{
    return json_pack("{ss si sb}", "name", each->name, "code", each->code, "admitted",
                     each->admitted);
}

static bool reply_phones(api_request *self, phones *devices)
{
    json_t *list = json_array();
    for (size_t i = 0; i < devices->count; i++)
        json_array_append_new(list, phone_to_json(&devices->items[i]));
    return reply_json(self, json_pack("{so}", "phones", list));
}

/* The quotas are under the lock. */
static bool may_ask(api_request *self)
{
    const session_host *host = self->api->games->host;
    host->lock(host->context);
    bool allowed = !self->is_guest || self->api->may_begin_game(self);
    host->unlock(host->context);
    return allowed;
}

static bool ask_to_join(api_request *self, phones *devices)
{
    char name[NAME_SIZE];
    roster club;
    if (!field_name(self->fields, "name", name, &self->why) || !may_ask(self) ||
        !roster_load(&club, self->api->archive, &self->why))
        return false;
    const member *known = roster_find(&club, name);
    const phone *added =
        phones_add(devices, known ? known->name : name, self->api->games->host, &self->why);
    roster_destroy(&club);
    return added && save(self, devices) &&
           reply_json(
               self, json_joined(phone_to_json(added), json_pack("{ss}", "ticket", added->ticket)));
}

/* Shuts whatever phone had that name out of the games that it is playing. */
static bool take_seats_back(const char *name, club_change *change)
{
    tournaments all;
    bool ok = tournaments_load(&all, change->store, change->why);
    for (size_t i = 0; ok && i < all.count; i++)
        ok = tournament_find(&all.items[i], name) == NOBODY ||
             (tournament_read_games(&all.items[i], change->store, change->why) &&
              rounds_change_secrets(&all.items[i], name, change));
    tournaments_destroy(&all);
    return ok;
}

static bool send_away(api_request *self, phones *devices, phone *leaver)
{
    phone gone = *leaver;
    club_change change;
    phones_remove(devices, leaver);
    return change_end(&change, begin_writing(self, &change) &&
                                   phones_save(devices, change.store, &self->why) &&
                                   (!gone.admitted || take_seats_back(gone.name, &change)));
}

/* A new name joins the roster, and a new phone takes the place of the old. */
static bool admit(api_request *self, phones *devices, phone *asking)
{
    roster club;
    member *enrolled = roster_load(&club, self->api->archive, &self->why)
                           ? roster_enrol(&club, asking->name, date_of(self), &self->why)
                           : NULL;
    bool ok = enrolled != NULL;
    if (ok) {
        phone *old = phones_admitted(devices, enrolled->name);
        club_change change;
        memcpy(asking->name, enrolled->name, NAME_SIZE);
        asking->admitted = true;
        enrolled->retired = false;
        if (old)
            phones_remove(devices, old);
        ok = change_end(&change, begin_writing(self, &change) &&
                                     roster_save(&club, change.store, &self->why) &&
                                     phones_save(devices, change.store, &self->why) &&
                                     (!old || take_seats_back(enrolled->name, &change)));
    }
    roster_destroy(&club);
    return ok;
}

static bool no_such_phone(api_request *self)
{
    return refuse(&self->why, REFUSED_MISSING, "no-such-phone",
                  "that phone has left, or was sent away");
}

static bool answer_phone(api_request *self, phones *devices)
{
    int code = 0;
    bool accepted = false;
    if (!field_number(self->fields, "code", FIRST_PHONE_CODE, LAST_PHONE_CODE, &code, &self->why) ||
        !field_flag(self->fields, "accept", &accepted, &self->why))
        return false;
    phone *found = phones_with_code(devices, code);
    if (!found)
        return no_such_phone(self);
    return (accepted ? found->admitted || admit(self, devices, found)
                     : send_away(self, devices, found)) &&
           reply_phones(self, devices);
}

static phone *own_phone(api_request *self, const phones *devices)
{
    const char *ticket;
    if (!field_needed(self->fields, "ticket", &ticket, &self->why))
        return NULL;
    phone *found = phones_with_ticket(devices, ticket);
    if (!found)
        no_such_phone(self);
    return found;
}

static bool leave(api_request *self, phones *devices)
{
    phone *own = own_phone(self, devices);
    return own && send_away(self, devices, own) && reply_json(self, json_object());
}

/* The game must be this player's by its own account, whatever an imported tournament says. */
static json_t *seat_to_json(api_request *self, const tournament *event, const pairing *each,
                            int player)
{
    lg_color color = each->players[LG_BLACK] == player ? LG_BLACK : LG_WHITE;
    json_t *view =
        json_joined(pairing_to_json(event, each), json_pack("{ss}", "color", lg_color_name(color)));
    session game;
    if (each->wooden || !pairing_in_play(each) ||
        !store_load(self->api->archive, each->game, &game, &(refusal){0}))
        return view;
    if (strcmp(game.tournament, event->id) == 0 &&
        name_same(game.seats[color].name, event->entrants.items[player].name))
        json_object_set_new(view, "seat", json_string(game.seats[color].secret));
    session_destroy(&game);
    return view;
}

/* Keeps just that player's pairings, so that only their games are read. */
static void narrow_to(tournament *event, int player)
{
    size_t kept = 0;
    for (size_t i = 0; i < event->pairings.count; i++)
        if (pairing_has(&event->pairings.items[i], player))
            event->pairings.items[kept++] = event->pairings.items[i];
    event->pairings.count = kept;
}

/* Of the tournaments that go on, the latest in which they have a game to play, or else the latest.
 */
static bool add_place(api_request *self, json_t *reply, const char *name)
{
    tournaments all;
    bool ok = tournaments_load(&all, self->api->archive, &self->why), is_playing = false;
    for (size_t i = 0; ok && !is_playing && i < all.count; i++) {
        tournament *event = &all.items[i];
        int player = event->finished ? NOBODY : tournament_find(event, name),
            round = tournament_round(event);
        if (player == NOBODY || (event->system == SYSTEM_SIMUL && player == SIMUL_GIVER))
            continue;
        narrow_to(event, player);
        ok = tournament_read_games(event, self->api->archive, &self->why);
        const pairing *shown = NULL;
        for (size_t n = 0; n < event->pairings.count; n++) {
            const pairing *each = &event->pairings.items[n];
            if (pairing_in_play(each) ||
                (!is_playing && (each->round == round || !pairing_is_bye(each))))
                shown = each;
            is_playing |= pairing_in_play(each);
        }
        if (is_playing || !json_object_get(reply, "tournament"))
            json_object_update_new(
                reply, json_pack("{so sb so?}", "tournament", tournament_terms(event), "away",
                                 event->entrants.items[player].away, "pairing",
                                 shown ? seat_to_json(self, event, shown, player) : NULL));
    }
    tournaments_destroy(&all);
    return ok;
}

static bool reply_place(api_request *self, phones *devices)
{
    const phone *own = own_phone(self, devices);
    return own && reply_json(self, phone_to_json(own)) &&
           (!own->admitted || add_place(self, self->json, own->name));
}

static bool get_phones(api_request *self) { return with_phones(self, reply_phones); }
static bool post_phone(api_request *self) { return with_phones(self, ask_to_join); }
static bool post_answer(api_request *self) { return with_phones(self, answer_phone); }
static bool post_place(api_request *self) { return with_phones(self, reply_place); }
static bool post_leaving(api_request *self) { return with_phones(self, leave); }

const route phone_routes[] = {
    {"GET", "/api/phones", get_phones, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/phones", post_phone, .lane = LANE_ARCHIVE},
    {"POST", "/api/phones/answers", post_answer, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/phones/place", post_place, .lane = LANE_ARCHIVE},
    {"POST", "/api/phones/leaving", post_leaving, .lane = LANE_ARCHIVE},
    {0},
};
