#include "cli/solving/plan.h"

#include "proof/binary.h"

#include <largesse/fen.h>

#include <inttypes.h>
#include <unistd.h>

enum { VERSION = 1, MOST_BYTES = 1 << 26, LONGEST_ENDING = 16 };

static const char JOB_ENDING[] = ".job";

const char *job_state_name(job_state state)
{
    static const char *const names[] = {"proved", "refuted", "stopped", "damaged", "missing"};
    return names[state];
}

const char *job_path(const job *self, const char *ending, char path[LG_PATH_SIZE])
{
    lg_path_format(path, NULL, "%s%s", self->stem, ending);
    return path;
}

static bool set_stem(job *self, const char *folder, const char *name, lg_error *error)
{
    return lg_path_format(self->stem, error, "%s/%s", folder, name) &&
           (strlen(self->stem) + LONGEST_ENDING < LG_PATH_SIZE ||
            lg_fail(error, LG_ERROR_LIMIT, "the folder's path is too long"));
}

/* A job is named after its position, so a new split finds the results of an earlier one. */
static bool place_job(job *self, const char *folder, lg_error *error)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%016" PRIx64 "-%d", self->position.key,
                   self->position.halfmove_clock);
    return set_stem(self, folder, name, error);
}

static json_t *question_to_json(const job *self, const char *kind)
{
    lg_rules rules = self->position.rules;
    return json_pack("{s:i, s:s, s:s, s:o, s:s}", kind, VERSION, "variant",
                     lg_variant_name(rules.variant), "stalemate",
                     lg_stalemate_name(rules.stalemate), "fen", fen_to_json(&self->position),
                     "attacker", lg_color_name(self->attacker));
}

static bool question_from_json(job *self, json_t *json, const char *kind, lg_error *error)
{
    int version;
    const char *variant_name, *stalemate_name, *fen, *attacker;
    lg_variant variant;
    lg_stalemate stalemate;
    if (json_unpack(json, "{s:i}", kind, &version) == 0 && version != VERSION)
        return lg_fail(error, LG_ERROR_DAMAGED, "version %d, not %d", version, VERSION);
    if (json_unpack(json, "{s:i, s:s, s:s, s:s, s:s}", kind, &version, "variant", &variant_name,
                    "stalemate", &stalemate_name, "fen", &fen, "attacker", &attacker) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "not a whole %s file", kind);
    return lg_variant_from_name(variant_name, &variant, error) &&
           lg_stalemate_from_name(stalemate_name, &stalemate, error) &&
           lg_color_from_name(attacker, &self->attacker, error) &&
           lg_position_from_fen(&self->position, (lg_rules){variant, stalemate}, fen, error);
}

/* NULL on a failure, with the path in the message. */
static json_t *read_question(job *self, const char *path, const char *kind, lg_error *error)
{
    size_t size;
    char *text = lg_file_read(path, MOST_BYTES, &size, error);
    if (!text)
        return NULL;
    json_t *json = json_loadb(text, size, 0, NULL);
    free(text);
    if (question_from_json(self, json, kind, error))
        return json;
    json_decref(json);
    lg_error_prefix(error, "%s", path);
    return NULL;
}

/* Takes the reference. */
static bool write_json(const char *path, json_t *json, lg_error *error)
{
    lg_draft draft;
    bool written = json ? lg_draft_open(&draft, path, error) : lg_fail_memory(error);
    if (written) {
        json_dumpf(json, draft.stream, JSON_INDENT(1));
        (void)fputc('\n', draft.stream);
        written = lg_draft_commit(&draft, error);
    }
    json_decref(json);
    return written;
}

bool job_read(job *self, const char *path, lg_error *error)
{
    size_t length = strlen(path), ending = strlen(JOB_ENDING);
    if (length <= ending || length + LONGEST_ENDING >= LG_PATH_SIZE ||
        strcmp(path + length - ending, JOB_ENDING) != 0)
        return lg_fail(error, LG_ERROR_SYNTAX, "%s: a job's name ends in %s", path, JOB_ENDING);
    json_t *json = read_question(self, path, "largesse-job", error);
    json_decref(json);
    return json && lg_path_format(self->stem, error, "%.*s", (int)(length - ending), path);
}

job_state job_collect(const job *self, cli_solver *into, lg_error *error)
{
    char path[LG_PATH_SIZE];
    lg_color winner;
    if (access(job_path(self, ".lgp", path), F_OK) == 0)
        return !cli_solver_add_lemma(into, path, &self->position, &winner, error) ? JOB_DAMAGED
               : winner == self->attacker                                         ? JOB_PROVED
                                                                                  : JOB_REFUTED;
    if (access(job_path(self, ".refuted", path), F_OK) == 0) {
        lg_solver_deny(into->solver, &self->position, self->attacker);
        return JOB_REFUTED;
    }
    return access(job_path(self, ".checkpoint", path), F_OK) == 0 ? JOB_STOPPED : JOB_MISSING;
}

bool job_may_redo(const job *self, lg_error *error)
{
    char path[LG_PATH_SIZE];
    return lg_stored_may_replace(&lg_proof_format, job_path(self, ".lgp", path), error);
}

bool job_save_result(const job *self, const lg_solution *solution, lg_error *error)
{
    static const char word[] = "largesse-refuted 1\n";
    char path[LG_PATH_SIZE];
    if (!job_may_redo(self, error))
        return false;
    if (solution->value == LG_WIN || solution->value == LG_LOSS)
        return lg_proof_save(solution->proof, job_path(self, ".lgp", path), error);
    (void)remove(job_path(self, ".lgp", path)); /* a damaged one would hide the word */
    return lg_file_write(job_path(self, ".refuted", path), word, sizeof word - 1, error);
}

bool plan_init(plan *self, const char *folder, const lg_position *root, lg_color attacker,
               lg_error *error)
{
    *self = (plan){.root = {*root, attacker, ""}};
    return set_stem(&self->root, folder, "plan", error);
}

bool plan_exists(const char *folder)
{
    job root;
    char path[LG_PATH_SIZE];
    return set_stem(&root, folder, "plan", NULL) &&
           access(job_path(&root, ".json", path), F_OK) == 0;
}

void plan_destroy(plan *self)
{
    free(self->jobs.items);
    free(self->steering.items);
    *self = (plan){0};
}

static bool add_job(plan *self, const char *folder, const lg_position *position, lg_error *error)
{
    job next = {*position, self->root.attacker, ""};
    return place_job(&next, folder, error) && LG_ARRAY_PUSH(&self->jobs, next, error);
}

static bool read_position(const plan *self, const json_t *fen, lg_position *position,
                          lg_error *error)
{
    const char *text = json_is_string(fen) ? json_string_value(fen) : "";
    return lg_position_from_fen(position, self->root.position.rules, text, error);
}

static bool read_jobs(plan *self, const char *folder, const json_t *fens, lg_error *error)
{
    lg_position position;
    for (size_t i = 0; i < json_array_size(fens); i++)
        if (!read_position(self, json_array_get(fens, i), &position, error) ||
            !add_job(self, folder, &position, error))
            return false;
    return true;
}

static bool read_steering(plan *self, const json_t *pairs, lg_error *error)
{
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        const char *uci = json_string_value(json_array_get(pair, 1));
        lg_steering next;
        if (!read_position(self, json_array_get(pair, 0), &next.position, error) ||
            !lg_move_from_uci(&next.position, uci ? uci : "", &next.move, error) ||
            !LG_ARRAY_PUSH(&self->steering, next, error))
            return false;
    }
    return true;
}

bool plan_read(plan *self, const char *folder, lg_error *error)
{
    char path[LG_PATH_SIZE];
    *self = (plan){0};
    if (!set_stem(&self->root, folder, "plan", error))
        return false;
    json_t *json =
        read_question(&self->root, job_path(&self->root, ".json", path), "largesse-plan", error);
    if (!json)
        return false;
    bool ok = read_jobs(self, folder, json_object_get(json, "earlier_jobs"), error);
    self->open_start = self->jobs.count;
    ok = ok && read_jobs(self, folder, json_object_get(json, "jobs"), error) &&
         read_steering(self, json_object_get(json, "moves"), error);
    json_decref(json);
    return ok || lg_fail_within(error, "%s", path);
}

bool plan_steer(const plan *self, cli_solver *work, lg_error *error)
{
    for (size_t i = 0; i < self->steering.count; i++) {
        const lg_steering *step = &self->steering.items[i];
        if (!cli_solver_steer(work, &step->position, step->move, error))
            return false;
    }
    return true;
}

static json_t *plan_to_json(const plan *self, const lg_frontier *frontier)
{
    json_t *json = question_to_json(&self->root, "largesse-plan");
    json_t *earlier = json_array(), *jobs = json_array(), *moves = json_array();
    for (size_t i = 0; i < self->jobs.count; i++)
        json_array_append_new(i < self->open_start ? earlier : jobs,
                              fen_to_json(&self->jobs.items[i].position));
    for (size_t i = 0; i < frontier->steering_count; i++) {
        const lg_steering *next = &frontier->steering[i];
        json_array_append_new(
            moves, json_pack("[o, o]", fen_to_json(&next->position), move_to_json(next->move)));
    }
    json_object_update_new(
        json, json_pack("{s:o, s:o, s:o}", "moves", moves, "jobs", jobs, "earlier_jobs", earlier));
    return json;
}

/* Of the earlier jobs, those with a result stay in the plan. The others' files are withdrawn. */
static void retire_jobs(plan *self)
{
    char path[LG_PATH_SIZE];
    size_t kept = 0;
    for (size_t i = 0; i < self->jobs.count; i++) {
        const job *old = &self->jobs.items[i];
        (void)remove(job_path(old, JOB_ENDING, path));
        if (access(job_path(old, ".lgp", path), F_OK) == 0 ||
            access(job_path(old, ".refuted", path), F_OK) == 0)
            self->jobs.items[kept++] = *old;
    }
    self->open_start = self->jobs.count = kept;
}

bool plan_write(plan *self, const char *folder, const lg_frontier *frontier, lg_error *error)
{
    char path[LG_PATH_SIZE];
    retire_jobs(self);
    for (size_t i = 0; i < frontier->part_count; i++) {
        if (!add_job(self, folder, &frontier->parts[i], error))
            return false;
        const job *added = &self->jobs.items[self->jobs.count - 1];
        if (!write_json(job_path(added, JOB_ENDING, path), question_to_json(added, "largesse-job"),
                        error))
            return false;
    }
    return write_json(job_path(&self->root, ".json", path), plan_to_json(self, frontier), error);
}
