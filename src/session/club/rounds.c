#include "session/club/rounds.h"

/* Whoever gives a simultaneous display plays at the host's own screen. */
static bool has_screen(const tournament *event, int player, const phones *devices)
{
    const entrant *who = &event->entrants.items[player];
    bool is_giver = event->system == SYSTEM_SIMUL && player == SIMUL_GIVER;
    return !who->wooden && (is_giver || phones_admitted(devices, who->name));
}

static bool begin_game(const tournament *event, pairing *each, club_change *change)
{
    seat seats[2] = {0};
    for (int side = 0; side < 2; side++) {
        memcpy(seats[side].name, event->entrants.items[each->players[side]].name, NAME_SIZE);
        seats[side].time_ms = each->wooden ? 0 : 1000 * event->time;
        seats[side].increment_ms = each->wooden ? 0 : 1000 * event->increment;
    }
    lg_position start;
    lg_game line;
    session game;
    const session_host *host = change->games->host;
    lg_odds_start_in(&start, lg_rules_of(event->variant), each->odds, each->giver, NULL);
    if (!lg_game_init(&line, &start, NULL))
        return refuse_memory(change->why);
    if (!session_init(&game, &line, seats, ORIGIN_HOST, host, change->why))
        return false;
    memcpy(game.tournament, event->id, ID_SIZE);
    memcpy(each->game, game.id, ID_SIZE);
    bool ok = store_save(change->store, &game, STORE_PUT, host, change->why);
    session_destroy(&game);
    return ok;
}

/* One who had the bye, and is paired after all, has it no more. */
static void drop_bye(tournament *event, const pairing *added)
{
    size_t kept = 0;
    for (size_t i = 0; i < event->pairings.count; i++) {
        const pairing *each = &event->pairings.items[i];
        if (!pairing_is_bye(each) || each->round != added->round ||
            !pairing_has(added, each->players[LG_WHITE]))
            event->pairings.items[kept++] = *each;
    }
    event->pairings.count = kept;
}

bool round_begin(tournament *event, const pairings *made, const phones *devices,
                 club_change *change)
{
    if (event->pairings.count + made->count > MAX_PAIRINGS)
        return tournament_refuse_full(change->why);
    for (size_t i = 0; i < made->count; i++) {
        pairing each = made->items[i];
        each.wooden =
            !pairing_is_bye(&each) && !(has_screen(event, each.players[LG_WHITE], devices) &&
                                        has_screen(event, each.players[LG_BLACK], devices));
        drop_bye(event, &each);
        if (!pairing_is_bye(&each) && !begin_game(event, &each, change))
            return false;
        if (!LG_ARRAY_PUSH(&event->pairings, each, NULL))
            return refuse_memory(change->why);
    }
    return true;
}

bool round_undo(tournament *event, club_change *change)
{
    int round = tournament_round(event);
    if (round == 0)
        return refuse(change->why, REFUSED_NOT_NOW, "changed", "there is no round to undo");
    while (tournament_round(event) == round) {
        const pairing *last = &event->pairings.items[--event->pairings.count];
        if (!pairing_is_bye(last) && !change_remove_game(change, last->game))
            return false;
    }
    return true;
}

/* The games are read again under the lock, since a player may have moved meanwhile. */
static bool is_unplayed(const pairing *each, club_change *change)
{
    session game;
    if (!pairing_in_play(each) || !store_load(change->store, each->game, &game, &(refusal){0}))
        return false;
    bool unplayed = session_is_unplayed(&game);
    session_destroy(&game);
    return unplayed;
}

bool rounds_drop_unplayed(tournament *event, club_change *change)
{
    for (size_t i = 0; i < event->pairings.count; i++) {
        const pairing *each = &event->pairings.items[i];
        if (is_unplayed(each, change) && !change_remove_game(change, each->game))
            return false;
    }
    if (!tournament_read_games(event, change->store, change->why))
        return false;
    /* A round of which only the bye is left was never played. */
    size_t *count = &event->pairings.count, first = *count;
    while (first > 0 && pairing_is_bye(&event->pairings.items[first - 1]) &&
           event->pairings.items[first - 1].round == tournament_round(event))
        first--;
    if (first == 0 || event->pairings.items[first - 1].round != tournament_round(event))
        *count = first;
    return true;
}

bool rounds_change_secrets(const tournament *event, const char *name, club_change *change)
{
    int player = tournament_find(event, name);
    for (size_t i = 0; player != NOBODY && i < event->pairings.count; i++) {
        const pairing *each = &event->pairings.items[i];
        session copy;
        if (!pairing_has(each, player) || !pairing_in_play(each) ||
            !games_copy(change->games, each->game, &copy, change->now, &(refusal){0}))
            continue;
        char *secret = copy.seats[each->players[LG_BLACK] == player].secret;
        bool is_drawn = token_draw(secret, SECRET_SIZE, change->games->host, change->why);
        if (!change_rewrite_game(change, &copy) || !is_drawn)
            return false;
    }
    return true;
}
