/* Who takes part, and who was paired with whom. Odds and results are kept in the games alone. */
#pragma once

#include "base/array.h"
#include "session/club/documents.h"

#include <largesse/starts.h>

enum { MAX_ENTRANTS = 200, MAX_PAIRINGS = 5000, NOBODY = -1, SIMUL_GIVER = 0 };

typedef enum pairing_system {
    SYSTEM_SWISS,
    SYSTEM_ROUND_ROBIN,
    SYSTEM_OPEN,
    SYSTEM_SIMUL
} pairing_system;

/* By its enum, ending with NULL. */
extern const char *const system_names[];

typedef struct entrant {
    char name[NAME_SIZE];
    bool away;   /* is not paired just now */
    bool wooden; /* plays on a wooden board, even with a phone */
} entrant;

typedef struct pairing {
    int round, board;
    int players[2];     /* entrants, by colour; in a bye, Black is NOBODY */
    char game[ID_SIZE]; /* empty in a bye */
    bool wooden;

    /* From the game. */
    lg_result result;
    lg_odds odds;
    lg_color giver;
} pairing;

typedef struct tournament {
    char id[ID_SIZE], name[NAME_SIZE];
    int64_t created; /* Unix seconds */
    int version;     /* counts the changes */
    pairing_system system;
    lg_variant variant;
    int time, increment; /* in seconds, for games on screens */
    int circle;          /* all-play-all: how many entrants the first round's schedule was for */
    bool automatic;      /* an open evening: whether the host's page pairs unasked */
    bool finished;
    LG_ARRAY(entrant) entrants;
    LG_ARRAY(pairing) pairings; /* by round */
} tournament;

/* What a request may set as well: `name`, `system`, `variant`, `time`, `increment`, `automatic`. */
bool tournament_read_terms(tournament *self, const json_t *fields, refusal *why);
json_t *tournament_terms(const tournament *self);

/* These leave the games unread. After a failure there is nothing to destroy. */
bool tournament_read(tournament *self, const char *id, const json_t *document, refusal *why);
bool tournament_load(tournament *self, store *from, const char *id, refusal *why);

/* A pairing whose game has been deleted is left out, as if it had never been made. */
bool tournament_read_games(tournament *self, store *from, refusal *why);

/* Both tell its watchers. Saving counts a change. */
bool tournament_save(tournament *self, club_change *change);
bool tournament_remove(const tournament *self, club_change *change);

void tournament_destroy(tournament *self);

typedef LG_ARRAY(tournament) tournaments;

/* The latest first, without any that cannot be read. Destroy them even after a failure. */
bool tournaments_load(tournaments *self, store *from, refusal *why);
void tournaments_destroy(tournaments *self);

/* An entrant's place, or NOBODY. Entering finds the name, or adds it. */
int tournament_find(const tournament *self, const char *name);
int tournament_enter(tournament *self, const char *name, refusal *why);
bool tournament_refuse_full(refusal *why);

/* False if nobody has that name. If another entrant has the new one, the two become one. */
bool tournament_rename(tournament *self, const char *from, const char *to);

/* The latest round; 0 before the first. */
static inline int tournament_round(const tournament *self)
{
    return self->pairings.count ? self->pairings.items[self->pairings.count - 1].round : 0;
}

static inline bool pairing_is_bye(const pairing *self) { return self->players[LG_BLACK] == NOBODY; }

static inline bool pairing_in_play(const pairing *self)
{
    return !pairing_is_bye(self) && self->result == LG_ONGOING;
}

static inline bool pairing_has(const pairing *self, int player)
{
    return self->players[LG_WHITE] == player || self->players[LG_BLACK] == player;
}
