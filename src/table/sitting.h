/*
 * One game at the table: its seats, clocks and offers around an lg_game. Nothing here locks, stores
 * or reads the time: `now` is in monotonic milliseconds.
 */
#pragma once

#include "table/refusal.h"

#include <largesse/san.h>

enum {
    ID_SIZE = 13,
    SECRET_SIZE = 33,
    MAX_NAME_CHARACTERS = 40,
    NAME_SIZE = 4 * MAX_NAME_CHARACTERS + 1,
    AWAY_AFTER_MS = 6000, /* of silence from a player's page */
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
    ENDING_RECORDED, /* an imported game says so */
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

typedef struct sitting {
    char id[ID_SIZE];
    int64_t created; /* Unix seconds */
    int version;     /* counts the changes */
    origin origin;
    seating seating;
    seat seats[2];
    lg_game game;
    int *times_ms; /* what the mover had left after each ply */
    pending pending;
    offer offer;
    ending ending;
    lg_result verdict; /* of `ending` */
    char rematch[ID_SIZE];
    bool rematch_swapped;
    bool pause_agreed;

    /* The rest is not stored. */
    int64_t running_since; /* 0 while the clock stands */
    offer_kind declined;   /* by the latest change */
    presence presence[2];
    lg_move hint;
    int computer_centipawns; /* the computer's last opinion of its own chances */
} sitting;

/* Takes over `game`, and gives the people their secrets. On failure the game is destroyed. */
bool sitting_init(sitting *self, lg_game *game, const seat seats[2], origin source, refusal *why);
void sitting_destroy(sitting *self);

void id_from_number(char id[ID_SIZE], uint64_t number);

lg_result sitting_result(const sitting *self);

/* A reason of the rules, the name of an ending, or NULL. */
const char *sitting_reason(const sitting *self);

/* Who must act: the side to move, but for Take Me's choice of capturer. */
lg_color sitting_actor(const sitting *self);

/* The moves among which the actor chooses. */
void sitting_choices(const sitting *self, lg_move_list *list);

/* Every capture of a Take Me victim, once its owner has picked `capturer` if they have. */
void pending_moves(const pending *choice, const lg_position *position, lg_move_list *list);

bool sitting_seat_of(const sitting *self, const char *secret, lg_color *color, refusal *why);
bool sitting_expect_ongoing(const sitting *self, refusal *why);
bool sitting_expect_turn(const sitting *self, lg_color color, refusal *why);

/* Reads what the actor typed or clicked as one of the choices. */
bool sitting_read_move(const sitting *self, const char *text, lg_language language, lg_move *move,
                       refusal *why);

/* Makes one of the choices. In Take Me that may only pass the choice on. */
bool sitting_choose(sitting *self, lg_move move, int64_t now, refusal *why);

bool sitting_can_take_back(const sitting *self, lg_color color);

/* Returns to just before the last move of `color`, clocks and all. */
void sitting_take_back(sitting *self, lg_color color, int64_t now);

void sitting_end(sitting *self, ending how, lg_result verdict, int64_t now);

/* Whether the actor's clock ought to run. It may still stand: in a pause, or after a restart. */
bool sitting_clock_due(const sitting *self);
int sitting_time_left(const sitting *self, lg_color color, int64_t now);

/* Does nothing in an agreed pause, or while the clock waits for a player who is away. */
void sitting_start_clock(sitting *self, int64_t now);
void sitting_stop_clock(sitting *self, int64_t now);

/* Ends the game if a flag has fallen, and says whether it did. */
bool sitting_check_flag(sitting *self, int64_t now);

/* A player's page says that it is open, or that it is closing. True if anyone could tell. */
bool sitting_note_presence(sitting *self, lg_color color, bool here, int64_t now);

/* When time alone next changes the game, by a flag or a silent page; or INT64_MAX. */
int64_t sitting_deadline(const sitting *self);

/* Makes those changes up to `now`, and says whether there were any. */
bool sitting_catch_up(sitting *self, int64_t now);
