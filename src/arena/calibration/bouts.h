/* The games of a calibration: who meets whom, how it went, and the file that keeps that. */
#pragma once

#include <largesse/engine.h>
#include <largesse/starts.h>

/* Full strength depends on the clock and the machine, so it is left out. */
enum { RATED_LEVELS = LG_MAX_LEVEL - 1, MAX_BOUTS = 128, CALIBRATION_VERSION = 1 };

typedef enum bout_kind {
    BOUT_ANTICHESS, /* two levels */
    BOUT_CHESS,
    BOUT_REFERENCE, /* a level against Stockfish, at one of its skill levels */
    BOUT_ODDS,      /* the higher level gives odds, a rung more after a win and less after a loss */
    BOUT_KINDS
} bout_kind;

typedef struct bout_score {
    int wins, draws, losses;
} bout_score;

typedef struct bout {
    bout_kind kind;
    int level;
    int opponent; /* a lower level, or the reference's skill */
    int planned_games;
    bout_score scores[LG_ODDS_COUNT][2]; /* of `level`, by the odds that it gives and its colour */
} bout;

typedef struct bout_list {
    int count;
    bout bouts[MAX_BOUTS];
} bout_list;

const char *bout_kind_name(bout_kind kind);
int reference_rating(int skill);

static inline int games_of_score(bout_score score)
{
    return score.wins + score.draws + score.losses;
}

static inline double points_of_score(bout_score score) { return score.wins + score.draws / 2.0; }

/* Over all rungs and both colours. */
bout_score bout_total(const bout *self);

/* Every bout, with no games yet. Dearer ones get fewer games, and `effort` scales them all. */
void bouts_plan(bout_list *list, double effort);

/* Adds the stored results to a plan. A file that is absent holds none. */
bool bouts_read(bout_list *list, const char *path, lg_error *error);
bool bouts_write(const bout_list *list, const char *path, lg_error *error);

typedef struct bout_setup {
    const char *reference; /* the command that starts Stockfish */
    const char *path;      /* where the results are written as they come */
    unsigned kinds;        /* a bit for each kind to play */
    int threads;
    void (*on_progress)(int games, int planned);
    lg_cancel cancel;
} bout_setup;

/* Plays the games that are still missing. */
bool bouts_play(bout_list *list, const bout_setup *setup, lg_error *error);
