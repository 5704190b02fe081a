/* The parts of `bench`. Each times Largesse and then any peer, in the same run. */
#pragma once

#include "match/player.h"

typedef struct bench_job {
    lg_variant variant; /* antichess or chess */
    match_player *peer; /* or NULL */
    bool as_json;
    lg_cancel cancel;
} bench_job;

/* On every move-generation path that this processor can take, or only on the one named. */
bool bench_perft(const bench_job *job, int depth, const char *only_path, lg_error *error);

/* Its count of nodes is the same on every machine, and changes only when the search does. */
bool bench_search(const bench_job *job, int depth, lg_error *error);
