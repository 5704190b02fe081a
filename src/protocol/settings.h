/* The options that a client can set, as one list that both protocols read. */
#pragma once

#include "base/file.h"
#include "engine/tunables.h"

#include <largesse/engine.h>

typedef struct engine_settings {
    int variant;   /* an index into its setting's choices */
    int stalemate; /* 0 for the variant's own rule, else one more than an lg_stalemate */
    int threads;
    int hash_mb;
    int lines;
    int ponder;
    int move_overhead_ms;
    int own_book;
    int show_wdl;
    int limit_strength;
    int elo;
    int contempt;
    int level;
    int table_men;
    int seed;
    char opponent[LG_PATH_SIZE];
    char network_path[LG_PATH_SIZE];
    char syzygy_path[LG_PATH_SIZE]; /* accepted for lichess-bot, and unused */
    bool offers_take_me;
#ifdef LG_TUNING
#define SETTINGS_TUNABLE(name, value, least, most) int name;
    LG_TUNABLES(SETTINGS_TUNABLE)
#endif
} engine_settings;

typedef enum setting_kind { SETTING_CHECK, SETTING_SPIN, SETTING_COMBO, SETTING_TEXT } setting_kind;

typedef struct setting {
    const char *name;        /* in UCI */
    const char *xboard_name; /* NULL where XBoard has a command of its own, or no use for it */
    setting_kind kind;
    size_t offset;
    int low, high;
    const char *const *choices;
} setting;

/* It ends with a NULL name. */
extern const setting all_settings[];

void settings_init(engine_settings *settings);

/* Finds either name, whatever its case, and checks the value. A failure changes nothing. */
bool settings_set(engine_settings *settings, const char *name, const char *value, lg_error *error);

/* The value of any setting but a text. */
int settings_number(const engine_settings *settings, const setting *which);

/* The name of a combo's choice, or NULL past the last one on offer. */
const char *settings_choice(const engine_settings *settings, const setting *which, int index);

lg_rules settings_rules(const engine_settings *settings);

/* All but the tablebases. The result borrows from `settings`. */
lg_engine_options settings_options(const engine_settings *settings);
