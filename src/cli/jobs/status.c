#include "cli/jobs/status.h"

#include "cli/jobs/plan.h"
#include "cli/status/node.h"
#include "cli/status/status_file.h"

typedef struct surveyor {
    bool is_running;
    lg_error *error;
} surveyor;

/* Where a walk down a plan has come to. */
typedef struct place {
    const plan *plan;
    lg_position position;
    lg_part_line line;
} place;

/* Of a job and of all the parts that it has ever had, up to a plan that cannot be read. */
static bool add_effort(job_effort *sum, const job *whole, int depth)
{
    job_effort own = job_effort_of(whole);
    *sum = (job_effort){sum->nodes + own.nodes, sum->seconds + own.seconds};
    plan below = {0};
    bool ok = !job_has(whole, ".json") || plan_read_below(&below, whole, depth + 1, NULL);
    for (size_t i = 0; ok && i < below.jobs.count; i++)
        ok = add_effort(sum, &below.jobs.items[i], depth + 1);
    plan_destroy(&below);
    return ok;
}

static job_effort effort_below(const job *whole, int depth)
{
    job_effort sum = {0};
    add_effort(&sum, whole, depth);
    return sum;
}

static json_t *new_node(const char *state)
{
    return json_pack("{s:s, s:[]}", "state", state, "children");
}

static json_t *noted(json_t *node, const char *note)
{
    return node ? json_joined(node, json_pack("{s:s}", "note", note)) : NULL;
}

static json_t *result_node(const job *part, int depth, job_state state, uint64_t size)
{
    return json_joined(new_node(job_state_name(state)),
                       json_pack("{s:o, s:o*}", "work",
                                 count_to_json(effort_below(part, depth).nodes), "size",
                                 state == JOB_PROVED ? count_to_json((double)size) : NULL));
}

/* The tree of a job's search, or NULL if it has no status. */
static json_t *search_tree(const job *part)
{
    char checkpoint[LG_PATH_SIZE];
    lg_position root;
    json_t *status = status_read(job_path(part, ".checkpoint", checkpoint), NULL);
    bool fits =
        status && status_root(status, &root, NULL) && lg_position_same(&root, &part->position);
    json_t *tree = fits ? json_incref(json_object_get(status, "tree")) : NULL;
    json_decref(status);
    return tree;
}

static json_t *plan_tree(surveyor *self, const plan *whole);

static json_t *job_tree(surveyor *self, const job *part, int depth)
{
    static const char *const notes[] = {
        [JOB_PROVED] = "(job)",           [JOB_REFUTED] = "(job)",
        [JOB_RUNNING] = "(job running)",  [JOB_STOPPED] = "(job stopped)",
        [JOB_DAMAGED] = "(job damaged)",  [JOB_MISSING] = "(job not begun)",
        [JOB_SPLIT] = "(job split again)"};
    uint64_t size = 0;
    job_state state = job_state_of(part, &size);
    json_t *tree;
    self->is_running |= job_is_running(part);
    if (state == JOB_SPLIT) {
        plan below;
        tree =
            plan_read_below(&below, part, depth + 1, self->error) ? plan_tree(self, &below) : NULL;
        plan_destroy(&below);
    } else if (job_state_is_result(state)) {
        tree = result_node(part, depth, state, size);
    } else if (!(tree = search_tree(part))) {
        tree = new_node("open");
    }
    return noted(tree, notes[state]);
}

/* The first of the plan's jobs from `first` on that goes on from the place with `next`, or for
 * LG_NO_MOVE ends there. */
static const job *job_through(const place *at, size_t first, lg_move next)
{
    const job_list *jobs = &at->plan->jobs;
    int length = at->line.length;
    for (const job *part = jobs->items + first; part != jobs->items + jobs->count; part++)
        if (part->line.length >= length &&
            memcmp(part->line.moves, at->line.moves, (size_t)length * sizeof(lg_move)) == 0 &&
            (next == LG_NO_MOVE ? part->line.length == length
                                : part->line.length > length && part->line.moves[length] == next))
            return part;
    return NULL;
}

/* Whether another line of the plan has the position. */
static bool transposes(const plan *whole, const lg_position *position)
{
    for (size_t i = whole->open_start; i < whole->jobs.count; i++) {
        const lg_part_line *line = &whole->jobs.items[i].line;
        lg_position next = whole->root.position;
        for (int ply = 0; ply < line->length; ply++) {
            lg_play(&next, line->moves[ply]);
            if (next.key == position->key)
                return true;
        }
    }
    return false;
}

static void step(place *at, lg_move move)
{
    lg_play(&at->position, move);
    at->line.moves[at->line.length++] = move;
}

/* A defence that leads to no open job: an earlier job or the split's own search has won there. */
static json_t *closed_defence(place at)
{
    lg_move_list moves;
    for (lg_legal_moves(&at.position, &moves);
         moves.count == 1 && at.line.length < LG_MAX_SOLUTION_LINE;
         lg_legal_moves(&at.position, &moves))
        step(&at, moves.moves[0]);
    if (transposes(at.plan, &at.position))
        return noted(new_node("open"), "(transposes to another job)");
    uint64_t size;
    const job *earlier = job_through(&at, 0, LG_NO_MOVE);
    if (!earlier || job_state_of(earlier, &size) != JOB_PROVED)
        return new_node("won");
    return result_node(earlier, at.plan->depth, JOB_PROVED, size);
}

/* A refutation leaves the line open, as the attacker may have other moves. */
static const char *state_above(const json_t *children)
{
    const char *state = "won";
    for (size_t i = 0; i < json_array_size(children); i++)
        if (node_is(json_array_get(children, i), "open") ||
            node_is(json_array_get(children, i), "refuted"))
            state = "open";
    return state;
}

static json_t *tree_at(surveyor *self, const place *at)
{
    size_t open = at->plan->open_start;
    const job *here = job_through(at, open, LG_NO_MOVE);
    if (here)
        return job_tree(self, here, at->plan->depth);
    lg_move_list moves;
    lg_legal_moves(&at->position, &moves);
    /* In Take Me the attacker has a say in how its men are taken. */
    bool faces_all = at->position.turn != at->plan->root.attacker &&
                     !(at->position.rules.variant == LG_TAKEME && moves.count &&
                       lg_is_capture(&at->position, moves.moves[0]));
    json_t *children = json_array();
    for (int i = 0; i < moves.count; i++) {
        bool leads_on = job_through(at, open, moves.moves[i]) != NULL;
        if (!leads_on && !faces_all)
            continue;
        place next = *at;
        step(&next, moves.moves[i]);
        json_t *child = leads_on ? tree_at(self, &next) : closed_defence(next);
        if (!child) {
            json_decref(children);
            return NULL;
        }
        json_object_set_new(child, "uci", move_to_json(moves.moves[i]));
        json_array_append_new(children, child);
    }
    return json_pack("{s:s, s:o}", "state", state_above(children), "children", children);
}

static json_t *plan_tree(surveyor *self, const plan *whole)
{
    char path[LG_PATH_SIZE];
    for (size_t i = whole->open_start; i < whole->jobs.count; i++)
        if (whole->jobs.items[i].line.length < 0) {
            lg_error_set(self->error, LG_ERROR_UNSUPPORTED,
                         "%s does not give its jobs' moves; `largesse jobs split` adds them",
                         job_path(&whole->root, ".json", path));
            return NULL;
        }
    json_t *tree = whole->open_start == whole->jobs.count
                       ? new_node("won")
                       : tree_at(self, &(place){whole, whole->root.position});
    if (tree && !json_object_get(tree, "checkpoint"))
        json_object_set_new(tree, "checkpoint",
                            text_to_json(job_path(&whole->root, ".checkpoint", path)));
    return tree;
}

bool plan_exists(const char *folder)
{
    job root;
    return job_place(&root, folder, JOB_ROOT, NULL) && job_has(&root, ".json");
}

json_t *jobs_status(const char *folder, lg_error *error)
{
    plan whole;
    surveyor self = {.error = error};
    json_t *tree = NULL, *status = NULL;
    if (plan_read(&whole, folder, error))
        tree = job_tree(&self, &whole.root, 0);
    if (tree) {
        lg_rules rules = whole.root.position.rules;
        job_effort spent = effort_below(&whole.root, 0);
        char title[SEARCH_TITLE_SIZE];
        const char *state = self.is_running         ? "running"
                            : node_is(tree, "open") ? "stopped"
                                                    : "finished";
        status = json_pack(
            "{s:s, s:s, s:o, s:s?, s:s, s:s, s:o, s:f, s:o}", "variant",
            lg_variant_name(rules.variant), "stalemate", lg_stalemate_name(rules.stalemate), "fen",
            fen_to_json(&whole.root.position), "name", job_title(&whole.root, whole.line, title),
            "attacker", lg_color_name(whole.root.attacker), "state", state, "nodes",
            count_to_json(spent.nodes), "seconds", spent.seconds, "tree", tree);
    }
    plan_destroy(&whole);
    return status;
}
