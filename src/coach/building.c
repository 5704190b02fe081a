/* Building the tablebases that the coach's work calls for. */
#include "base/clock.h"
#include "base/error.h"
#include "coach/internal.h"
#include "proof/strategy.h"
#include "tablebase/material.h"

typedef struct time_limit {
    const lg_coach *coach;
    int64_t deadline_ms;
} time_limit;

static bool out_of_time(void *context)
{
    const time_limit *limit = context;
    return lg_cancelled(&limit->coach->options.hooks.cancel) ||
           (limit->deadline_ms && lg_now_ms() >= limit->deadline_ms);
}

typedef bool building(lg_tables *tables, const lg_position *position, const lg_tables_hooks *hooks,
                      lg_error *error);

static bool build_until(lg_coach *coach, building *build, const lg_position *position,
                        int64_t deadline_ms, lg_error *error)
{
    lg_tables *tables = lg_coach_tables(coach, position->rules);
    time_limit limit = {coach, deadline_ms};
    lg_tables_hooks hooks = coach->options.hooks;
    hooks.cancel = (lg_cancel){out_of_time, &limit};
    return !tables || build(tables, position, &hooks, error) ||
           (out_of_time(&limit) && !lg_cancelled(&coach->options.hooks.cancel));
}

static bool build_values(lg_tables *tables, const lg_position *position,
                         const lg_tables_hooks *hooks, lg_error *error)
{
    return lg_proof_is_ending(position)
               ? lg_tables_prepare(tables, position, hooks, error)
               : lg_tables_build_all(tables, LG_PROOF_TABLE_MEN, hooks, error);
}

static bool build_distances(lg_tables *tables, const lg_position *position,
                            const lg_tables_hooks *hooks, lg_error *error)
{
    if (lg_proof_is_ending(position))
        return lg_tables_build_dtm(tables, lg_material_of(position), hooks, error);
    lg_class classes[LG_MAX_CLASSES];
    int count = lg_classes_up_to(LG_TABLES_SMALL_MEN, classes);
    for (int i = 0; i < count; i++)
        if (!lg_tables_build_dtm(tables, lg_class_material(classes[i]),
                                 &(lg_tables_hooks){.cancel = hooks->cancel}, error))
            return false;
    return true;
}

/* What the solver has learned without the tablebases would only lead it astray. */
bool lg_coach_build_tables(lg_coach *coach, const lg_position *position, int64_t deadline_ms,
                           lg_error *error)
{
    if (lg_coach_tables(coach, position->rules))
        lg_coach_forget(coach);
    return build_until(coach, build_values, position, deadline_ms, error);
}

bool lg_coach_build_class(lg_coach *coach, lg_rules rules, lg_material material, lg_error *error)
{
    lg_coach_forget(coach);
    return lg_tables_build(lg_coach_tables(coach, rules), material, &coach->options.hooks, error);
}

bool lg_coach_build_dtm(lg_coach *coach, const lg_position *position, int64_t deadline_ms,
                        lg_error *error)
{
    return build_until(coach, build_distances, position, deadline_ms, error);
}
