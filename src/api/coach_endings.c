/* The coach's routes about the tablebases. Each builds what it needs, of up to four men. */
#include "api/coach_state.h"
#include "coach/ending_drill.h"
#include "session/fields.h"
#include "tablebase/dtm.h"
#include "tablebase/probe.h"
#include "json/endings.h"

enum { ZUGZWANGS_PER_REPLY = 240, ONLY_MOVES = 12 };

static lg_tables_hooks hooks_of(const coach_state *self)
{
    return (lg_tables_hooks){.on_progress = self->request->api->on_progress,
                             .cancel = self->cancel};
}

static bool check_class(const coach_state *self, lg_class key)
{
    return lg_tables_check(self->tables, &(lg_position){.rules = self->position->rules},
                           self->error) &&
           (lg_class_men(key) <= LG_TABLES_DTM_MEN ||
            lg_fail(self->error, LG_ERROR_LIMIT,
                    "here the endings have at most %d men; `largesse tables` takes five",
                    LG_TABLES_DTM_MEN));
}

static bool read_class(const coach_state *self, lg_material *material, lg_class *key)
{
    const char *name;
    return field_needed(self->request->fields, "class", &name, &self->request->why) &&
           lg_material_from_name(name, material, self->error) &&
           lg_class_from_material(*material, key, self->error) && check_class(self, *key);
}

/* With the distances to the end, where those take only seconds. */
static bool build(const coach_state *self, lg_class key)
{
    lg_tables_hooks hooks = hooks_of(self);
    bool measures = lg_dtm_is_near(self->tables, key);
    return (measures ? lg_tables_build_dtm : lg_tables_build)(self->tables, lg_class_material(key),
                                                              &hooks, self->error);
}

json_t *ending_stats_of(coach_state *self)
{
    lg_tb_stats_request request = {.most_only_moves = ONLY_MOVES, .hooks = hooks_of(self)};
    lg_class key;
    int first = 0;
    if (!read_class(self, &request.material, &key) ||
        !coach_read_rule(self->request, &request.fifty_moves_off) ||
        !field_number(self->request->fields, "first", 0, INT32_MAX, &first, &self->request->why))
        return NULL;
    lg_tb_stats stats;
    json_t *found = lg_tb_stats_gather(self->tables, &request, &stats, self->error)
                        ? stats_to_json(&stats, (size_t)first, ZUGZWANGS_PER_REPLY, LG_ENGLISH)
                        : NULL;
    lg_tb_stats_destroy(&stats);
    return found;
}

json_t *ending_probe_of(coach_state *self)
{
    lg_ending value;
    lg_ending_moves ranked;
    if (!lg_tables_check(self->tables, self->position, self->error))
        return NULL;
    lg_class key = lg_class_of(self->position);
    if (!check_class(self, key) || (lg_class_is_live(key) && !build(self, key)) ||
        !lg_tables_probe(self->tables, self->position, &value, &ranked, self->error))
        return NULL;
    return json_joined(
        probe_to_json(self->tables, self->position, value, &ranked, LG_ENGLISH),
        json_pack("{so}", "stubborn",
                  move_to_json(lg_ending_stubborn_move(self->tables, self->position, &ranked))));
}

json_t *ending_exercise_of(coach_state *self)
{
    lg_material material;
    lg_class key;
    lg_value aim;
    lg_position position;
    int seed = 0;
    if (!read_class(self, &material, &key) || !coach_read_aim(self->request, &aim) ||
        !field_number(self->request->fields, "seed", 0, INT32_MAX, &seed, &self->request->why) ||
        !build(self, key))
        return NULL;
    bool found = lg_ending_draw_by_lot(self->tables, material, self->position->rules, aim,
                                       (uint64_t)seed, &position);
    return json_pack("{so?}", "fen", found ? fen_to_json(&position) : NULL);
}
