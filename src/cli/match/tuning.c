#include "cli/match/tuning.h"

#include "base/error.h"

static bool add_option(const char *text, match_plan *plan, tuning *tuned, lg_error *error)
{
    if (tuned->count == MAX_TUNED)
        return lg_fail(error, LG_ERROR_LIMIT, "more than %d options", MAX_TUNED);
    tuned_option *option = &tuned->options[tuned->count];
    if (!tuned_option_parse(text, option, error))
        return false;
    /* As the whole text, it is part of what must stay the same when the match resumes. */
    for (int i = 0; i < 2; i++) {
        int before = plan->players[i].option_count;
        if (!player_spec_set(&plan->players[i], text, error))
            return false;
        if (plan->players[i].option_count == before)
            return lg_fail(error, LG_ERROR_SYNTAX, "%s is set twice", option->name);
    }
    tuned->count++;
    return true;
}

bool match_read_tuning(const cli_args *args, match_plan *plan, tuning *tuned, lg_error *error)
{
    const char *text;
    if (plan->test)
        return lg_fail(error, LG_ERROR_SYNTAX, "--tune does not go with --sprt");
    *tuned = (tuning){.rate = cli_number(args, "rate"), .pairs = plan->pairs, .seed = plan->seed};
    plan->tuning = tuned;
    for (int i = 0; (text = cli_repeated(args, "tune", i)); i++)
        if (!add_option(text, plan, tuned, error))
            return lg_fail_within(error, "--tune");
    return true;
}

void match_print_tuned(const tuning *tuned, const double *values)
{
    printf("\n%12s  %11s\n", "tuned", "from");
    for (int i = 0; i < tuned->count; i++)
        printf("%12.1f  %11g  %s\n", values[i], tuned->options[i].start, tuned->options[i].name);
}

json_t *match_tuned_to_json(const tuning *tuned, const double *values)
{
    json_t *object = json_object();
    for (int i = 0; i < tuned->count; i++)
        json_object_set_new(object, tuned->options[i].name, json_real(values[i]));
    return object;
}
