/* The games of a calibration: who meets whom, how it went, and the file that keeps that. */
#pragma once

#include <largesse/engine.h>
#include <largesse/starts.h>

/* Full strength depends on the clock and the machine, so it is left out. */
enum { RATED_LEVELS = LG_MAX_LEVEL - 1, MAX_MATCHES = 128, CALIBRATION_VERSION = 2 };

typedef enum level_match_kind {
    MATCH_ANTICHESS, /* two levels */
    MATCH_CHESS,
    MATCH_REFERENCE, /* a level against Stockfish, at one of its skill levels */
    MATCH_ODDS, /* the higher level gives odds, a rung more after a win and less after a loss */
    MATCH_ANTICHESS_ODDS, /* the first level gives every rung in turn */
    MATCH_KINDS
} level_match_kind;

typedef struct level_match_score {
    int wins, draws, losses;
} level_match_score;

typedef struct level_match {
    level_match_kind kind;
    int level;
    int opponent; /* a level no higher, or the reference's skill */
    int planned_games;
    level_match_score scores[LG_MAX_RUNGS][2]; /* of `level`, by the rung it gives and its colour */
} level_match;

typedef struct calibration_matches {
    int count;
    level_match matches[MAX_MATCHES];
} calibration_matches;

const char *level_match_kind_name(level_match_kind kind);
int reference_rating(int skill);

static inline lg_variant variant_of_match(const level_match *self)
{
    return self->kind == MATCH_ANTICHESS || self->kind == MATCH_ANTICHESS_ODDS ? LG_ANTICHESS
                                                                               : LG_CHESS;
}

static inline level_match_kind kind_at_odds(lg_variant variant)
{
    return variant == LG_CHESS ? MATCH_ODDS : MATCH_ANTICHESS_ODDS;
}

static inline bool is_at_odds(const level_match *self)
{
    return self->kind == kind_at_odds(variant_of_match(self));
}

static inline int games_of_score(level_match_score score)
{
    return score.wins + score.draws + score.losses;
}

static inline double points_of_score(level_match_score score)
{
    return score.wins + score.draws / 2.0;
}

/* Over all rungs and both colours. */
level_match_score level_match_total(const level_match *self);

static inline int games_on_rung(const level_match *self, int rung)
{
    return games_of_score(self->scores[rung][LG_WHITE]) +
           games_of_score(self->scores[rung][LG_BLACK]);
}

int calibration_games(const calibration_matches *list, level_match_kind kind);

/* Every match that a file may hold, with no games yet. `effort` scales those that are planned. */
void calibration_plan(calibration_matches *list, double effort);

/* Adds the stored results to a plan. A file that is absent holds none. */
bool calibration_read(calibration_matches *list, const char *path, lg_error *error);
bool calibration_write(const calibration_matches *list, const char *path, lg_error *error);

typedef struct calibration_setup {
    const char *reference; /* the command that starts Stockfish */
    const char *path;      /* where the results are written as they come */
    unsigned kinds;        /* a bit for each kind to play */
    int threads;
    void (*on_progress)(int games, int planned);
    lg_cancel cancel;
} calibration_setup;

/* Plays the games that are still missing. */
bool calibration_play(calibration_matches *list, const calibration_setup *setup, lg_error *error);
