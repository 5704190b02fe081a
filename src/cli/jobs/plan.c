#include "cli/jobs/plan.h"

#include <largesse/fen.h>

#include <inttypes.h>

/* Version 1 has only a FEN for each job, and names it after that. */
enum { VERSION = 2 };

static const char kind[] = "largesse-plan";

void plan_destroy(plan *self)
{
    free(self->jobs.items);
    free(self->steering.items);
    *self = (plan){0};
}

static job job_at(const plan *self, const lg_position *position)
{
    job part = self->root;
    part.position = *position;
    part.line.length = -1;
    (void)snprintf(part.name, sizeof part.name, "%016" PRIx64 "-%d", position->key,
                   position->halfmove_clock);
    return part;
}

static bool read_position(const plan *self, const json_t *fen, lg_position *position,
                          lg_error *error)
{
    const char *text = json_is_string(fen) ? json_string_value(fen) : "";
    return lg_position_from_fen(position, self->root.position.rules, text, error);
}

static bool read_move(const lg_position *position, const json_t *uci, lg_move *move,
                      lg_error *error)
{
    return lg_move_from_uci(position, json_is_string(uci) ? json_string_value(uci) : "", move,
                            error);
}

/* A name becomes part of a path, so it must lead nowhere else. */
static bool read_name(const json_t *json, char name[LG_LINE_NAME_SIZE], lg_error *error)
{
    const char *text = json_is_string(json) ? json_string_value(json) : "?";
    size_t length = strspn(text, "0123456789abcdefghknqr-");
    if (text[length] || length >= LG_LINE_NAME_SIZE)
        return lg_fail(error, LG_ERROR_DAMAGED, "a name is not a line such as e2e3-a7a6");
    memcpy(name, text, length + 1);
    return true;
}

static bool read_line(const plan *self, const json_t *moves, job *part, lg_error *error)
{
    lg_position position = self->root.position;
    lg_part_line *line = &part->line;
    if (!json_is_array(moves))
        return true;
    for (line->length = 0;
         (size_t)line->length < json_array_size(moves) && line->length < LG_MAX_SOLUTION_LINE;
         line->length++) {
        if (!read_move(&position, json_array_get(moves, line->length), &line->moves[line->length],
                       error))
            return false;
        lg_play(&position, line->moves[line->length]);
    }
    return lg_position_same(&position, &part->position) ||
           lg_fail(error, LG_ERROR_DAMAGED, "the line of %s does not lead to it", part->name);
}

static bool read_jobs(plan *self, const json_t *list, lg_error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        bool is_named = json_is_object(item);
        lg_position position;
        if (!read_position(self, is_named ? json_object_get(item, "fen") : item, &position, error))
            return false;
        job part = job_at(self, &position);
        if ((is_named && !(read_name(json_object_get(item, "name"), part.name, error) &&
                           read_line(self, json_object_get(item, "line"), &part, error))) ||
            !LG_ARRAY_PUSH(&self->jobs, part, error))
            return false;
    }
    return true;
}

static bool read_steering(plan *self, const json_t *pairs, lg_error *error)
{
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        lg_steering next;
        if (!read_position(self, json_array_get(pair, 0), &next.position, error) ||
            !read_move(&next.position, json_array_get(pair, 1), &next.move, error) ||
            !LG_ARRAY_PUSH(&self->steering, next, error))
            return false;
    }
    return true;
}

static bool read_file(plan *self, lg_error *error)
{
    char path[LG_PATH_SIZE];
    json_t *json =
        job_read_question(&self->root, job_path(&self->root, ".json", path), kind, VERSION, error);
    if (!json)
        return false;
    self->nodes = json_number_value(json_object_get(json, "nodes"));
    const json_t *line = json_object_get(json, "line");
    bool ok = (!line || read_name(line, self->line, error)) &&
              read_jobs(self, json_object_get(json, "earlier_jobs"), error);
    self->open_start = self->jobs.count;
    ok = ok && read_jobs(self, json_object_get(json, "jobs"), error) &&
         read_steering(self, json_object_get(json, "moves"), error);
    json_decref(json);
    return ok || lg_fail_within(error, "%s", path);
}

bool plan_read(plan *self, const char *folder, lg_error *error)
{
    *self = (plan){0};
    return job_place(&self->root, folder, JOB_ROOT, error) && read_file(self, error);
}

bool plan_read_below(plan *self, const job *root, int depth, lg_error *error)
{
    char path[LG_PATH_SIZE];
    *self = (plan){.root = *root, .depth = depth};
    job_path(root, ".json", path);
    if (depth > PLAN_MOST_DEPTH)
        return lg_fail(error, LG_ERROR_LIMIT, "%s: plans may nest %d deep", path, PLAN_MOST_DEPTH);
    return read_file(self, error) &&
           (lg_position_same(&self->root.position, &root->position) ||
            lg_fail(error, LG_ERROR_DAMAGED, "%s is the plan of another position", path));
}

static json_t *jobs_to_json(const job *first, const job *end)
{
    json_t *list = json_array();
    for (const job *part = first; part != end; part++)
        json_array_append_new(
            list,
            json_pack(
                "{s:s, s:o, s:o*}", "name", part->name, "fen", fen_to_json(&part->position), "line",
                part->line.length < 0 ? NULL : line_to_json(part->line.moves, part->line.length)));
    return list;
}

static bool write_file(const plan *self, lg_error *error)
{
    char path[LG_PATH_SIZE];
    json_t *moves = json_array();
    for (size_t i = 0; i < self->steering.count; i++) {
        const lg_steering *next = &self->steering.items[i];
        json_array_append_new(
            moves, json_pack("[o, o]", fen_to_json(&next->position), move_to_json(next->move)));
    }
    const job *jobs = self->jobs.items, *open = jobs + self->open_start;
    json_t *more =
        json_pack("{s:s, s:I, s:o, s:o, s:o}", "line", self->line, "nodes", (json_int_t)self->nodes,
                  "moves", moves, "jobs", jobs_to_json(open, jobs + self->jobs.count),
                  "earlier_jobs", jobs_to_json(jobs, open));
    return job_write_question(&self->root, job_path(&self->root, ".json", path), kind, VERSION,
                              more, error);
}

/* Earlier jobs stay in the plan only if they have left something. */
static void retire_jobs(plan *self)
{
    char path[LG_PATH_SIZE];
    size_t kept = 0;
    for (size_t i = 0; i < self->jobs.count; i++) {
        const job *old = &self->jobs.items[i];
        (void)remove(job_path(old, ".job", path));
        if (job_state_of(old, NULL) != JOB_MISSING)
            self->jobs.items[kept++] = *old;
        else
            job_remove_checkpoint(old);
    }
    self->open_start = self->jobs.count = kept;
}

/* A line too long for a name leaves the job named after its position. */
static void name_after_line(const plan *self, job *part)
{
    char moves[LG_LINE_NAME_SIZE] = "", name[LG_PATH_SIZE];
    if (part->line.length && !lg_line_name(part->line.moves, part->line.length, moves, NULL))
        return;
    lg_path_format(name, NULL, "%s%s%s", self->line, *self->line && *moves ? "-" : "", moves);
    if (*name)
        job_place(part, part->folder, name, NULL);
}

/* An earlier job of the same position is open again, under the name that its files have. */
static void take_over_earlier(plan *self, job *part)
{
    for (job *old = self->jobs.items; old != self->jobs.items + self->open_start; old++) {
        if (!lg_position_same(&old->position, &part->position))
            continue;
        memcpy(part->name, old->name, sizeof part->name);
        size_t later = self->jobs.count-- - (size_t)(old - self->jobs.items) - 1;
        memmove(old, old + 1, later * sizeof *old);
        self->open_start--;
        return;
    }
}

bool plan_write(plan *self, const lg_frontier *frontier, const lg_part_line *lines, lg_error *error)
{
    if (!LG_ARRAY_ROOM(&self->jobs, frontier->part_count + 1, error))
        return false;
    retire_jobs(self);
    self->nodes = job_effort_of(&self->root).nodes;
    for (size_t i = 0; i < frontier->part_count; i++) {
        job part = job_at(self, &frontier->parts[i]);
        part.line = lines[i];
        name_after_line(self, &part);
        take_over_earlier(self, &part);
        self->jobs.items[self->jobs.count++] = part;
    }
    self->steering.count = 0;
    for (size_t i = 0; i < frontier->steering_count; i++)
        if (!LG_ARRAY_PUSH(&self->steering, frontier->steering[i], error))
            return false;
    return write_file(self, error);
}

/* A job may be open in one plan and set aside in another, so withdrawing is a pass of its own. */
static bool issue(const plan *self, bool is_open_above, bool withdraws, lg_error *error)
{
    char path[LG_PATH_SIZE];
    bool ok = true;
    for (size_t i = 0; ok && i < self->jobs.count; i++) {
        const job *part = &self->jobs.items[i];
        job_state state = job_state_of(part, NULL);
        bool is_open = is_open_above && i >= self->open_start;
        if (withdraws && (!is_open || state == JOB_SPLIT))
            (void)remove(job_path(part, ".job", path));
        if (!withdraws && is_open && state != JOB_SPLIT && !job_has(part, ".job"))
            ok = job_write(part, error);
        plan below = {0};
        if (ok && job_has(part, ".json"))
            ok = plan_read_below(&below, part, self->depth + 1, error) &&
                 issue(&below, is_open && state == JOB_SPLIT, withdraws, error);
        plan_destroy(&below);
    }
    return ok;
}

/* Its status goes with the checkpoint, so the effort of a job with no result is noted first. */
static void wind_up(const job *part)
{
    char path[LG_PATH_SIZE];
    job_state state = job_state_of(part, NULL);
    if (state == JOB_STOPPED || (state == JOB_SPLIT && job_has(part, ".checkpoint")))
        job_write_effort(part, job_effort_of(part), NULL);
    if (!job_state_is_result(state))
        (void)remove(job_path(part, ".job", path));
    job_remove_checkpoint(part);
}

/* A job that is set aside keeps its checkpoint until a result above it rules out its return. */
static void remove_checkpoints(const plan *self, bool is_finished)
{
    for (size_t i = 0; i < self->jobs.count; i++) {
        const job *part = &self->jobs.items[i];
        bool is_needless = is_finished || job_state_is_result(job_state_of(part, NULL));
        plan below = {0};
        if (job_has(part, ".json") && plan_read_below(&below, part, self->depth + 1, NULL))
            remove_checkpoints(&below, is_needless);
        plan_destroy(&below);
        if (is_needless)
            wind_up(part);
    }
}

bool plan_issue(const plan *self, bool is_finished, lg_error *error)
{
    char path[LG_PATH_SIZE];
    (void)remove(job_path(&self->root, ".job", path));
    if (!issue(self, true, true, error) || !issue(self, true, false, error))
        return false;
    remove_checkpoints(self, is_finished || job_state_is_result(job_state_of(&self->root, NULL)));
    return true;
}
