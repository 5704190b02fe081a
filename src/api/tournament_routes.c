/* Running a tournament. Each change answers with the whole of it. */
#include "api/club.h"
#include "session/export_form.h"

#include <limits.h>

static bool reply_tournament(api_request *self, tournament *event)
{
    return reply_json(self, tournament_to_json(event, self->api->games));
}

/* A `version` makes a change safe to send twice, or from two tabs. */
static bool with_tournament(api_request *self, bool (*use)(api_request *self, tournament *event))
{
    tournament event;
    bool ok = tournament_load(&event, self->api->archive, self->id, &self->why);
    int version = event.version;
    ok = ok && field_number(self->fields, "version", 0, INT_MAX, &version, &self->why) &&
         (version == event.version ||
          refuse(&self->why, REFUSED_NOT_NOW, "changed", "the tournament is at version %d, not %d",
                 event.version, version)) &&
         tournament_read_games(&event, self->api->archive, &self->why) && use(self, &event);
    tournament_destroy(&event);
    return ok;
}

static bool expect_running(api_request *self, const tournament *event)
{
    return !event->finished ||
           refuse(&self->why, REFUSED_NOT_NOW, "tournament-over", "the tournament is over");
}

/* Whoever is entered is on the roster too, and is spelled as there. */
static bool enter_player(api_request *self, tournament *event, roster *club, size_t index)
{
    const json_t *given = json_array_get(json_object_get(self->fields, "players"), index);
    char name[NAME_SIZE];
    member *enrolled = read_listed_name(self, index, name)
                           ? roster_enrol(club, name, date_of(self), &self->why)
                           : NULL;
    int place = enrolled ? tournament_enter(event, enrolled->name, &self->why) : NOBODY;
    if (place == NOBODY)
        return false;
    entrant *who = &event->entrants.items[place];
    memcpy(who->name, enrolled->name, NAME_SIZE);
    who->away &= json_is_object(given);
    bool ok = field_flag(given, "away", &who->away, &self->why) &&
              field_flag(given, "wooden", &who->wooden, &self->why);
    enrolled->retired &= who->away;
    return ok;
}

static bool enter_players(api_request *self, tournament *event)
{
    roster club = {0};
    club_change change;
    bool ok = expect_running(self, event) && expect_players(self, 1, MAX_ENTRANTS) &&
              roster_load(&club, self->api->archive, &self->why);
    for (size_t i = 0; ok && i < json_array_size(json_object_get(self->fields, "players")); i++)
        ok = enter_player(self, event, &club, i);
    ok = ok && change_end(&change, begin_writing(self, &change) &&
                                       roster_save(&club, change.store, &self->why) &&
                                       tournament_save(event, &change));
    roster_destroy(&club);
    return ok && reply_tournament(self, event);
}

static bool create_tournament(api_request *self)
{
    tournament event = {.created = date_of(self)};
    bool ok = tournament_read_terms(&event, self->fields, &self->why) &&
              token_draw(event.id, ID_SIZE, self->api->games->host, &self->why) &&
              enter_players(self, &event);
    tournament_destroy(&event);
    return ok;
}

static bool change_terms(api_request *self, tournament *event)
{
    club_change change;
    return (!field_find(self->fields, "name") ||
            field_name(self->fields, "name", event->name, &self->why)) &&
           field_flag(self->fields, "automatic", &event->automatic, &self->why) &&
           field_flag(self->fields, "finished", &event->finished, &self->why) &&
           change_end(&change, begin_writing(self, &change) &&
                                   (!event->finished || rounds_drop_unplayed(event, &change)) &&
                                   tournament_save(event, &change)) &&
           reply_tournament(self, event);
}

/* The games that were played stay, and still count. */
static bool remove_tournament(api_request *self, tournament *event)
{
    club_change change;
    return change_end(&change, begin_writing(self, &change) &&
                                   rounds_drop_unplayed(event, &change) &&
                                   tournament_remove(event, &change)) &&
           reply_json(self, json_pack("{ss sb}", "id", event->id, "deleted", true));
}

static bool add_round(api_request *self, tournament *event)
{
    store *archive = self->api->archive;
    refusal *why = &self->why;
    round_request request = {0};
    roster club = {0};
    ratings rated = {0};
    phones devices = {0};
    pairings made = {0};
    club_change change;
    if (tournament_round(event) == 0)
        event->circle = (int)event->entrants.count;
    bool ok = expect_running(self, event) && field_flag(self->fields, "late", &request.late, why) &&
              field_flag(self->fields, "patient", &request.patient, why) &&
              roster_load(&club, archive, why) && phones_load(&devices, archive, why) &&
              ratings_read(&rated, archive, event->variant, &club, why) &&
              pair_round(event, &rated, request, &made, why) &&
              change_end(&change, begin_writing(self, &change) &&
                                      round_begin(event, &made, &devices, &change) &&
                                      tournament_save(event, &change));
    free(made.items);
    free(devices.items);
    ratings_destroy(&rated);
    roster_destroy(&club);
    return ok && reply_tournament(self, event);
}

/* Else the host's page would pair the same players again at once. */
static bool undo_round(api_request *self, tournament *event)
{
    club_change change;
    event->automatic = false;
    return expect_running(self, event) &&
           change_end(&change, begin_writing(self, &change) && round_undo(event, &change) &&
                                   tournament_save(event, &change)) &&
           reply_tournament(self, event);
}

/* With the tags of an export, so that importing it here adds no game twice. */
static bool add_game(api_request *self, const tournament *event, const pairing *each,
                     lg_language language)
{
    session game;
    if (!store_load(self->api->archive, each->game, &game, &self->why))
        return false;
    lg_pgn *pgn = export_record(&game, &self->why);
    session_destroy(&game);
    if (!pgn)
        return false;
    char round[32];
    snprintf(round, sizeof round, "%d.%d", each->round, each->board);
    self->file.failed |= !lg_pgn_set_tag(pgn, "Event", event->name, NULL) ||
                         !lg_pgn_set_tag(pgn, "Round", round, NULL);
    reply_add_record(&self->file, pgn, language);
    return true;
}

static bool reply_games(api_request *self, tournament *event)
{
    lg_language language;
    bool ok = terms_read_language(self->fields, &language, &self->why);
    for (size_t i = 0; ok && i < event->pairings.count; i++)
        ok = pairing_is_bye(&event->pairings.items[i]) ||
             add_game(self, event, &event->pairings.items[i], language);
    return ok && reply_pgn(self, event->id);
}

/* The first event says only that there is something to fetch, which is slow work. */
static bool get_events(api_request *self)
{
    tournament event;
    bool ok = tournament_load(&event, self->api->games->store, self->id, &self->why);
    tournament_destroy(&event);
    return self->is_stream = ok && reply_json(self, json_pack("{sb}", "changed", true));
}

static bool get_tournament(api_request *self) { return with_tournament(self, reply_tournament); }
static bool patch_tournament(api_request *self) { return with_tournament(self, change_terms); }
static bool delete_tournament(api_request *self)
{
    return with_tournament(self, remove_tournament);
}
static bool post_players(api_request *self) { return with_tournament(self, enter_players); }
static bool post_round(api_request *self) { return with_tournament(self, add_round); }
static bool delete_round(api_request *self) { return with_tournament(self, undo_round); }
static bool get_pgn(api_request *self) { return with_tournament(self, reply_games); }

const route tournament_routes[] = {
    {"POST", "/api/tournaments", create_tournament, LANE_ARCHIVE, .host_only = true},
    {"GET", "/api/tournaments/*", get_tournament, .lane = LANE_ARCHIVE},
    {"PATCH", "/api/tournaments/*", patch_tournament, LANE_ARCHIVE, .host_only = true},
    {"DELETE", "/api/tournaments/*", delete_tournament, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/tournaments/*/players", post_players, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/tournaments/*/rounds", post_round, LANE_ARCHIVE, .host_only = true},
    {"DELETE", "/api/tournaments/*/rounds", delete_round, LANE_ARCHIVE, .host_only = true},
    {"GET", "/api/tournaments/*/pgn", get_pgn, .lane = LANE_ARCHIVE},
    {"GET", "/api/tournaments/*/events", get_events, .lane = LANE_GAMES},
    {0},
};
