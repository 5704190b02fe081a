/*
 * One game in progress: its seats, clocks and offers around an lg_game. Nothing here locks, stores
 * or reads the time: `now` is in monotonic milliseconds. What is refused changes nothing.
 */
#pragma once

#include "session/host.h"
#include "session/names.h"
#include "session/refusal.h"

#include <largesse/san.h>

enum {
    ID_SIZE = 13,
    SECRET_SIZE = 33,
    AWAY_AFTER_MS = 6000, /* of silence from a player's page */
    MAX_STREAK = 9999,
};

typedef struct seat {
    char name[NAME_SIZE];
    char secret[SECRET_SIZE]; /* empty when no person can sit here */
    int level;                /* the computer's; 0 for a person */
    int rating;               /* 0 when unknown */
    int time_ms;              /* at the start; 0 for no clock */
    int increment_ms;
    int left_ms; /* as of `running_since` */
    bool hints;
} seat;

typedef enum seating { SEATING_APART, SEATING_TOGETHER, SEATING_FACING } seating;
typedef enum origin { ORIGIN_HOST, ORIGIN_GUEST, ORIGIN_IMPORT } origin;

/* The endings that the position does not show. */
typedef enum ending {
    ENDING_NONE,
    ENDING_RESIGNATION,
    ENDING_AGREEMENT,
    ENDING_TIME,
    ENDING_RECORDED, /* an imported game says so, or the host does */
} ending;

typedef enum offer_kind {
    OFFER_NONE,
    OFFER_DRAW,
    OFFER_TAKEBACK,
    OFFER_HINTS,
    OFFER_REMATCH,
    OFFER_PAUSE,
} offer_kind;

/* By their enums, each ending with NULL. */
extern const char *const seating_names[], *const origin_names[], *const ending_names[],
                                                                     *const offer_names[];

typedef struct offer {
    offer_kind kind;
    lg_color by;
    lg_position start; /* of the rematch */
    bool swap;         /* whether the players change colours for it */
    bool names_start;  /* so that nothing is left to the table any more */
} offer;

/* Take Me: a capture whose victim is named, while its owner and then the mover choose. */
typedef struct pending {
    lg_square victim;   /* LG_NO_SQUARE when nothing is pending */
    lg_square capturer; /* LG_NO_SQUARE until the owner has chosen */
} pending;

/* All zero for a seat that no page has spoken for, such as a script's. */
typedef struct presence {
    int64_t expires; /* when the player counts as away, unless their page speaks again */
    bool away;
} presence;

/* The computer's choice, which waits until it has taken its time. */
typedef struct held_move {
    lg_move move;
    int64_t due; /* 0 when none waits */
} held_move;

/* What a player has left to the table: see adaptive.h. */
typedef struct adaptation {
    bool level, odds;
    int streak; /* the player's wins in a row before this game, or if negative, losses */
} adaptation;

typedef struct session {
    char id[ID_SIZE];
    int64_t created; /* Unix seconds */
    int64_t ended;   /* Unix milliseconds; 0 unless it was stored as played to its end */
    char *record;    /* the PGN of an imported game, else NULL */
    int version;     /* counts the changes */
    origin origin;
    seating seating;
    seat seats[2];
    adaptation adapts;
    char tournament[ID_SIZE]; /* the one that paired it, or empty */
    lg_game game;
    int *times_ms; /* what the mover had left after each ply */
    pending pending;
    offer offer;
    ending ending;
    lg_result verdict; /* of `ending` */
    char rematch[ID_SIZE];
    bool rematch_swapped;
    bool pause_agreed;
    bool counted; /* an imported game that the host counts */

    /* The rest is not stored. */
    int64_t running_since; /* 0 while the clock stands */
    offer_kind declined;   /* by the latest change */
    offer agreed_rematch;  /* until session_begin_rematch() */
    presence presence[2];
    lg_move hint;
    bool has_human_pace; /* whether the computer takes a human moment, as its opponent last asked */
    int64_t turn_began;
    held_move held;
    int computer_centipawns; /* the computer's last opinion of its own chances */
} session;

/*
 * Takes over `game`, even on failure. The host dates the session and draws its id and secrets; with
 * NULL it has none, and cannot be stored.
 */
bool session_init(session *self, lg_game *game, const seat seats[2], origin source,
                  const session_host *host, refusal *why);

/* Leaves it zeroed. */
void session_destroy(session *self);

void session_id_from(char id[ID_SIZE], uint64_t number);

/* Ids and secrets, of ID_SIZE or SECRET_SIZE. Reading one fails unless it is whole, or empty. */
bool token_draw(char *token, size_t size, const session_host *host, refusal *why);
bool token_read(char *token, size_t size, const char *text);
bool token_is_secret(const char secret[SECRET_SIZE], const char *guess);

lg_result session_result(const session *self);

static inline bool session_is_unplayed(const session *self)
{
    return self->game.plies == 0 && self->ending == ENDING_NONE;
}

/* A reason of the rules, the name of an ending, or NULL. */
const char *session_reason(const session *self);

/* Who must act: the side to move, but for Take Me's choice of capturer. */
lg_color session_actor(const session *self);

bool session_computer_acts(const session *self);

/* The moves among which the actor chooses. */
void session_choices(const session *self, lg_move_list *list);

/* Every capture of a Take Me victim, once its owner has picked `capturer` if they have. */
void session_pending_moves(const pending *choice, const lg_position *position, lg_move_list *list);

bool session_seat_of(const session *self, const char *secret, lg_color *color, refusal *why);
bool session_expect_ongoing(const session *self, refusal *why);
bool session_expect_turn(const session *self, lg_color color, refusal *why);

/* Reads what the actor typed or clicked as one of the choices. */
bool session_read_move(const session *self, const char *text, lg_language language, lg_move *move,
                       refusal *why);

/* Makes one of the choices. In Take Me that may only pass the choice on. */
bool session_choose(session *self, lg_move move, int64_t now, refusal *why);

/* Take Me: begins a capture of a man that may be taken, and leaves every other choice open. */
bool session_name_victim(session *self, lg_square victim, int64_t now, refusal *why);

bool session_can_take_back(const session *self, lg_color color);

/* Returns to just before the last move of `color`, clocks and all. */
void session_take_back(session *self, lg_color color, int64_t now);

void session_end(session *self, ending how, lg_result verdict, int64_t now);

/* Whether the actor's clock ought to run. It may still stand: in a pause, or after a restart. */
bool session_clock_due(const session *self);
int session_time_left(const session *self, lg_color color, int64_t now);

/* Does nothing in an agreed pause, or while the clock waits for a player who is away. */
void session_start_clock(session *self, int64_t now);
void session_stop_clock(session *self, int64_t now);

/* A player owns up to time that a host lost before storing it. It leaves their clock standing. */
void session_lower_clock(session *self, lg_color color, int left_ms, int64_t now);

/* Ends the game if a flag has fallen, and says whether it did. */
bool session_check_flag(session *self, int64_t now);

/* A player's page says that it is open, or that it is closing. True if anyone could tell. */
bool session_note_presence(session *self, lg_color color, bool here, int64_t now);

/* When time alone next changes the game, by a flag, a silent page or a held move; or INT64_MAX. */
int64_t session_deadline(const session *self);

/* Makes those changes up to `now`, and says whether there were any. */
bool session_catch_up(session *self, int64_t now);

/* offers.c */

bool session_resign(session *self, lg_color by, int64_t now, refusal *why);

/* The computer answers at once. */
bool session_offer(session *self, const offer *made, int64_t now, refusal *why);

/* Whoever made the offer withdraws it by declining. */
bool session_answer(session *self, lg_color by, bool accepted, int64_t now, refusal *why);

/* Ends a pause. A script that takes a seat over from a closed page is timed again. */
void session_resume(session *self, lg_color by, bool is_script, int64_t now);

/* The same start, with the same player giving the odds. */
lg_position session_rematch_start(const session *self, bool swap);

/* The players keep their secrets, clocks and hints, and whatever they have left to the table. */
bool session_begin_rematch(session *self, session *next, const session_host *host, refusal *why);
