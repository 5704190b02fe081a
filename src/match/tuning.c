#include "match/tuning.h"

#include "base/error.h"
#include "base/random.h"
#include "protocol/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Spall's exponents, and his advice to damp the first tenth of the steps. */
static const double nudge_decay = 0.101, step_decay = 0.602, damped_share = 0.1;

static const double largest = 1e9;

bool tuned_option_parse(const char *text, tuned_option *option, lg_error *error)
{
    double *numbers[] = {&option->start, &option->nudge, &option->least, &option->most};
    const char *mark = strchr(text, '=');
    bool ok = mark && copy_trimmed(option->name, sizeof option->name, text, mark);
    for (int i = 0; ok && i < 4; i++) {
        char word[WORD_SIZE];
        const char *begin = mark + 1;
        mark = strchr(begin, ',');
        ok = (mark != NULL) == (i < 3) && copy_trimmed(word, sizeof word, begin, mark) &&
             read_real(word, numbers[i]) && fabs(*numbers[i]) <= largest;
    }
    if (!ok)
        return lg_fail(error, LG_ERROR_SYNTAX, "'%.60s' is not NAME=START,NUDGE,LEAST,MOST", text);
    return (option->nudge >= 0.5 && option->least <= option->start &&
            option->start <= option->most) ||
           lg_fail(error, LG_ERROR_LIMIT,
                   "%s needs a nudge of 0.5 or more, and a start within its range", option->name);
}

static double clamped(const tuned_option *option, double value)
{
    return fmin(fmax(value, option->least), option->most);
}

/* The first player's, with its sign, as a multiple of the last pair's. */
static double nudge_in(const tuning *self, int option, int pair)
{
    uint64_t lot = lg_mix(lg_mix(~self->seed) + (uint64_t)pair * MAX_TUNED + (uint64_t)option);
    return (lot >> 63 ? 1 : -1) * pow(self->pairs / (pair + 1.0), nudge_decay);
}

long tuning_trial(const tuning *self, int option, double value, int pair, int player)
{
    const tuned_option *which = &self->options[option];
    double nudge = which->nudge * nudge_in(self, option, pair);
    return lround(clamped(which, player == 0 ? value + nudge : value - nudge));
}

void tuning_learn(const tuning *self, const pair_entry *pair, double values[MAX_TUNED])
{
    int lead = pair->games[0].half_points + pair->games[1].half_points - 2;
    double damping = damped_share * self->pairs;
    double gain =
        self->rate * pow((damping + self->pairs) / (damping + pair->index + 1), step_decay);
    for (int i = 0; i < self->count; i++) {
        const tuned_option *option = &self->options[i];
        double step = gain * lead * option->nudge / nudge_in(self, i, pair->index);
        values[i] = clamped(option, values[i] + step);
    }
}
