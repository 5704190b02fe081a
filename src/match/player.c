#include "match/driver.h"

#include "base/clock.h"
#include "base/error.h"

#include <string.h>
#include <strings.h>

/* A short patience is meant for moves, not for loading networks and tables. */
enum { LEAST_SETUP_MS = 10000 };

bool player_spec_set(player_spec *spec, const char *assignment, lg_error *error)
{
    const char *equals = strchr(assignment, '=');
    player_option option = {.value = equals ? equals + 1 : ""};
    if (!equals || strpbrk(assignment, "\r\n") ||
        !copy_trimmed(option.name, sizeof option.name, assignment, equals) || !option.name[0])
        return lg_fail(error, LG_ERROR_SYNTAX, "'%.60s' is not NAME=VALUE", assignment);
    int place = 0;
    while (place < spec->option_count && strcasecmp(spec->options[place].name, option.name) != 0)
        place++;
    if (place == MAX_PLAYER_OPTIONS)
        return lg_fail(error, LG_ERROR_LIMIT, "more than %d options", MAX_PLAYER_OPTIONS);
    spec->options[place] = option;
    spec->option_count += place == spec->option_count;
    return true;
}

bool driver_fail_waiting(child_news news, const char *awaited, lg_error *error)
{
    if (news == CHILD_CANCELLED)
        return lg_fail_cancelled(error);
    return lg_fail(error, LG_ERROR_IO, "it %s \"%s\"",
                   news == CHILD_LATE ? "never said" : "ended before it said", awaited);
}

bool driver_await(match_player *self, const char *awaited,
                  void (*notice)(match_player *self, const char *line), lg_error *error)
{
    int64_t wait_ms = self->patience_ms > LEAST_SETUP_MS ? self->patience_ms : LEAST_SETUP_MS;
    int64_t deadline_ms = lg_now_ms() + wait_ms;
    const char *line;
    child_news news;
    while ((news = child_listen(&self->process, deadline_ms, &line)) == CHILD_SPOKE) {
        char trimmed[WORD_SIZE];
        if (copy_trimmed(trimmed, sizeof trimmed, line, NULL) && strcmp(trimmed, awaited) == 0)
            return true;
        if (notice)
            notice(self, line);
    }
    return driver_fail_waiting(news, awaited, error);
}

void driver_note_option(match_player *self, const char *name)
{
    self->has_stalemate_option |= strcasecmp(name, "Stalemate") == 0;
    for (int i = 0; i < self->spec->option_count; i++)
        self->has_option[i] |= strcasecmp(name, self->spec->options[i].name) == 0;
}

const char *driver_special_stalemate(const match_player *self)
{
    bool is_usual = self->rules.stalemate == lg_rules_of(self->rules.variant).stalemate;
    return is_usual ? NULL : lg_stalemate_name(self->rules.stalemate);
}

bool driver_check_greeting(const match_player *self, lg_error *error)
{
    lg_variant variant = self->rules.variant;
    if (!self->has_variant && variant != LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "it does not play %s%s",
                       lg_variant_name(variant),
                       variant == LG_TAKEME ? " (\"largesse engine --take-me\" does)" : "");
    if (driver_special_stalemate(self) && !self->has_stalemate_option)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "it cannot change its stalemate rule");
    for (int i = 0; i < self->spec->option_count; i++)
        if (!self->has_option[i])
            return lg_fail(error, LG_ERROR_UNSUPPORTED, "it has no option \"%s\"",
                           self->spec->options[i].name);
    return true;
}

static const driver *driver_of(const match_player *self)
{
    return self->spec->speaks_xboard ? &xboard_driver : &uci_driver;
}

void player_send_options(match_player *self, int first)
{
    const player_spec *spec = self->spec;
    for (int i = first; self->process.pid && i < spec->option_count; i++)
        driver_of(self)->set_option(self, spec->options[i].name, spec->options[i].value);
}

static bool start(match_player *self, lg_error *error)
{
    const player_spec *spec = self->spec;
    copy_trimmed(self->name, sizeof self->name, spec->command, NULL);
    if (!child_start(&self->process, spec->command, error) || !driver_of(self)->greet(self, error))
        return false;
    player_send_options(self, 0);
    if (spec->name)
        copy_trimmed(self->name, sizeof self->name, spec->name, NULL);
    return true;
}

bool player_begin_game(match_player *self, const lg_game *game, lg_error *error)
{
    /* One that has died since its last move is simply started again. */
    if (self->process.pid && driver_of(self)->begin_game(self, game, NULL))
        return true;
    player_stop(self, 0);
    if (start(self, error) && driver_of(self)->begin_game(self, game, error))
        return true;
    player_stop(self, 0);
    return lg_fail_within(error, "%s", self->spec->command);
}

child_news player_think(match_player *self, const turn_request *request, int64_t deadline_ms,
                        engine_reply *reply)
{
    *reply = (engine_reply){0};
    driver_of(self)->ask(self, request);
    const char *line;
    child_news news;
    do
        news = child_listen(&self->process, deadline_ms, &line);
    while (news == CHILD_SPOKE && !driver_of(self)->hear(self, reply, line));
    return news;
}

void player_stop(match_player *self, int grace_ms)
{
    if (self->process.pid && grace_ms > 0)
        child_say(&self->process, "quit");
    child_stop(&self->process, grace_ms);
}
