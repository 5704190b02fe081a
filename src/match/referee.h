/* One game between two players: clocks, legality, adjudication and the record. */
#pragma once

#include "match/player.h"

#include <largesse/pgn.h>

typedef enum game_ending {
    ENDING_RULES,
    ENDING_ADJUDICATED,
    ENDING_RESIGNED, /* from here on, one side is at fault */
    ENDING_TIME,
    ENDING_ILLEGAL_MOVE,
    ENDING_CRASH,
    ENDING_HANG,
    ENDING_COUNT
} game_ending;

/* "rules", "time", "illegal-move" and so on. Stored matches rely on these. */
const char *game_ending_name(game_ending ending);

/* A zeroed field is off. */
typedef struct referee_rules {
    int64_t margin_ms;     /* how far a clock may run below zero */
    bool adjudicates_mate; /* when both engines report a forced win for the same side */
    int decisive_cp;       /* when both have given one side so much for three moves each */
    int max_moves;         /* a draw, after so many beyond the opening */
} referee_rules;

/* Arrays go by colour. */
typedef struct game_report {
    lg_result result;
    game_ending ending;
    lg_color offender;
    char summary[192]; /* "Black plays the illegal move e7e4" */
    int64_t nodes[2], search_ms[2];
    lg_pgn *pgn; /* the caller destroys it */
} game_report;

/* Plays `game` out. An engine's fault is a result, but one that will not start is an error. */
bool referee_play(lg_game *game, match_player *const players[2], const referee_rules *rules,
                  game_report *report, lg_error *error);
