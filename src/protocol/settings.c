#include "protocol/settings.h"

#include "base/error.h"
#include "protocol/words.h"

#include <largesse/tables.h>

#include <limits.h>
#include <string.h>
#include <strings.h>

/* Take Me is last, so that the list can stop before it. */
static const char *const variants[] = {"chess",  "antichess", "giveaway", "suicide",
                                       "codrus", "takeme",    NULL};
static const char *const stalemates[] = {"usual", "win", "fewer", "joint", "draw", NULL};

#define CHECK(field) SETTING_CHECK, offsetof(engine_settings, field), 0, 1, NULL
#define SPIN(field, low, high) SETTING_SPIN, offsetof(engine_settings, field), low, high, NULL
#define COMBO(field, choices) SETTING_COMBO, offsetof(engine_settings, field), 0, 0, choices
#define TEXT(field) SETTING_TEXT, offsetof(engine_settings, field), 0, 0, NULL

const setting all_settings[] = {
    {"UCI_Variant", NULL, COMBO(variant, variants)},
    {"Stalemate", "Stalemate", COMBO(stalemate, stalemates)},
    {"Threads", NULL, SPIN(threads, 1, LG_MAX_THREADS)},
    {"Hash", NULL, SPIN(hash_mb, 1, 1 << 20)},
    {"MultiPV", "MultiPV", SPIN(lines, 1, 256)},
    {"Ponder", NULL, CHECK(ponder)},
    {"Move Overhead", "MoveOverhead", SPIN(move_overhead_ms, 0, 10000)},
    {"OwnBook", "OwnBook", CHECK(own_book)},
    {"Level", "Level", SPIN(level, LG_MIN_LEVEL, LG_MAX_LEVEL)},
    {"UCI_LimitStrength", "LimitStrength", CHECK(limit_strength)},
    {"UCI_Elo", "Elo", SPIN(elo, LG_MIN_ELO, LG_MAX_ELO)},
    {"UCI_Opponent", NULL, TEXT(opponent)},
    {"Contempt", "Contempt", CHECK(contempt)},
    {"UCI_ShowWDL", NULL, CHECK(show_wdl)},
    {"Seed", "Seed", SPIN(seed, 0, INT_MAX)},
    {"TableMen", "TableMen", SPIN(table_men, 0, LG_TABLES_MAX_MEN)},
    {"EvalFile", "EvalFile", TEXT(network_path)},
    {"SyzygyPath", NULL, TEXT(syzygy_path)},
#ifdef LG_TUNING
#define LIST(name, value, least, most) {#name, #name, SPIN(name, least, most)},
    LG_TUNABLES(LIST)
#endif
        {0},
};

void settings_init(engine_settings *settings)
{
    lg_engine_options defaults = lg_engine_defaults();
    *settings = (engine_settings){
        .threads = defaults.threads,
        .hash_mb = (int)defaults.hash_mb,
        .lines = defaults.lines,
        .move_overhead_ms = defaults.move_overhead_ms,
        .own_book = defaults.use_book,
        .elo = 1500,
        .contempt = true,
        .level = defaults.level,
        .table_men = LG_TABLES_MAX_MEN,
    };
#ifdef LG_TUNING
#define RESET(name, value, least, most) settings->name = (value);
    LG_TUNABLES(RESET)
#endif
}

int settings_number(const engine_settings *settings, const setting *which)
{
    int number;
    memcpy(&number, (const char *)settings + which->offset, sizeof number);
    return number;
}

const char *settings_choice(const engine_settings *settings, const setting *which, int index)
{
    const char *choice = which->choices[index];
    return choice && !settings->offers_take_me && strcmp(choice, "takeme") == 0 ? NULL : choice;
}

static bool read_choice(const engine_settings *settings, const setting *which, const char *value,
                        int *index, lg_error *error)
{
    for (*index = 0; settings_choice(settings, which, *index); ++*index)
        if (strcasecmp(value, which->choices[*index]) == 0)
            return true;
    return lg_fail(error, LG_ERROR_SYNTAX, "%s has no choice \"%.60s\"", which->name, value);
}

static bool read_number(const setting *which, const char *value, int *number, lg_error *error)
{
    bool is_check = which->kind == SETTING_CHECK;
    if (is_check && (strcasecmp(value, "true") == 0 || strcasecmp(value, "false") == 0)) {
        *number = strcasecmp(value, "true") == 0;
        return true;
    }
    const char *rest = value;
    int64_t read;
    if (take_integer(&rest, &read) && !*rest && read >= which->low && read <= which->high) {
        *number = (int)read;
        return true;
    }
    if (is_check)
        return lg_fail(error, LG_ERROR_SYNTAX, "%s is true or false, not \"%.60s\"", which->name,
                       value);
    return lg_fail(error, LG_ERROR_SYNTAX, "%s is a number from %d to %d, not \"%.60s\"",
                   which->name, which->low, which->high, value);
}

static const setting *find_setting(const char *name)
{
    for (const setting *which = all_settings; which->name; which++)
        if (strcasecmp(name, which->name) == 0 ||
            (which->xboard_name && strcasecmp(name, which->xboard_name) == 0))
            return which;
    return NULL;
}

bool settings_set(engine_settings *settings, const char *name, const char *value, lg_error *error)
{
    const setting *which = find_setting(name);
    if (!which)
        return lg_fail(error, LG_ERROR_SYNTAX, "there is no option \"%.60s\"", name);
    char *field = (char *)settings + which->offset;
    if (which->kind == SETTING_TEXT)
        return lg_path_format(field, error, "%s", strcmp(value, "<empty>") == 0 ? "" : value);

    int number = 0;
    if (which->kind == SETTING_COMBO ? !read_choice(settings, which, value, &number, error)
                                     : !read_number(which, value, &number, error))
        return false;
    memcpy(field, &number, sizeof number);
    return true;
}

lg_rules settings_rules(const engine_settings *settings)
{
    lg_variant variant = LG_CHESS;
    lg_variant_from_name(variants[settings->variant], &variant, NULL);
    lg_rules rules = lg_rules_of(variant);
    if (variant != LG_CHESS && settings->stalemate)
        rules.stalemate = (uint8_t)(settings->stalemate - 1);
    return rules;
}

/* "none 1500 human Name": a title, then a rating or "none". */
static int rating_of(const char *opponent)
{
    char title[WORD_SIZE];
    int64_t rating;
    bool known = take_word(&opponent, title) && take_integer(&opponent, &rating);
    return known ? narrowed(rating, 0, 4000) : 0;
}

lg_engine_options settings_options(const engine_settings *settings)
{
    lg_engine_options options = lg_engine_defaults();
    options.threads = settings->threads;
    options.hash_mb = (size_t)settings->hash_mb;
    options.lines = settings->lines;
    options.level = settings->level;
    options.elo = settings->limit_strength ? settings->elo : 0;
    options.opponent_elo = rating_of(settings->opponent);
    options.guesses_opponent = settings->contempt;
    options.move_overhead_ms = settings->move_overhead_ms;
    options.use_book = settings->own_book;
    options.seed = (uint64_t)settings->seed;
    options.network_path = settings->network_path[0] ? settings->network_path : NULL;
#ifdef LG_TUNING
#define APPLY(name, value, least, most) name = settings->name;
    LG_TUNABLES(APPLY)
#endif
    return options;
}
