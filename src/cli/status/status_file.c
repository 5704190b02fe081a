#include "cli/status/status_file.h"

#include "base/clock.h"
#include "cli/status/annex.h"
#include "cli/status/node.h"
#include "rules/names.h"
#include "json/values.h"

#include <largesse/fen.h>

#include <unistd.h>

enum { MOST_PLIES = 400, MOST_BRANCHES = 100000 };

static const char *const standings[] = {[LG_STANDING_OPEN] = "open",
                                        [LG_STANDING_WON] = "won",
                                        [LG_STANDING_PROVED] = "proved",
                                        [LG_STANDING_REFUTED] = "refuted"};
static const char *const stages[] = {[LG_STAGE_SEARCHING] = "searching",
                                     [LG_STAGE_SHRINKING] = "shrinking",
                                     [LG_STAGE_VERIFYING] = "verifying"};

static json_t *branches_to_json(const lg_survey *survey)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < survey->count; i++) {
        const lg_branch *branch = &survey->items[i];
        json_array_append_new(rows,
                              json_pack("[i o s I I b]", branch->parent, move_to_json(branch->move),
                                        standings[branch->standing], node_count(branch->work),
                                        node_count(branch->size), branch->is_current));
    }
    return rows;
}

bool status_write(const char *checkpoint, const status_heading *heading, const lg_survey *survey,
                  lg_error *error)
{
    lg_rules rules = heading->position.rules;
    json_t *question = json_pack(
        "{ss ss so so ss}", "variant", lg_variant_name(rules.variant), "stalemate",
        lg_stalemate_name(rules.stalemate), "fen", fen_to_json(&heading->position), "name",
        text_to_json(heading->name), "attacker", lg_color_name(heading->attacker));
    json_t *progress = json_pack(
        "{ss sb sI sf sI si sI sI so}", "stage", stages[heading->stage], "finished",
        heading->is_finished, "nodes", (json_int_t)heading->nodes, "seconds",
        (double)heading->time_ms / 1000, "updated", (json_int_t)(lg_date_ms() / 1000), "memory",
        heading->memory_permille / 10, "stored_wins", (json_int_t)heading->stored_wins, "peak",
        node_count(heading->peaks[heading->attacker]), "branches", branches_to_json(survey));
    return annex_write(checkpoint, "status", json_joined(question, progress), error);
}

bool status_root(json_t *status, lg_position *root, lg_error *error)
{
    const char *variant_name, *stalemate_name, *fen;
    lg_variant variant;
    lg_stalemate stalemate;
    if (json_unpack(status, "{ss ss ss}", "variant", &variant_name, "stalemate", &stalemate_name,
                    "fen", &fen) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "it names no position");
    return lg_variant_from_name(variant_name, &variant, error) &&
           lg_stalemate_from_name(stalemate_name, &stalemate, error) &&
           lg_position_from_fen(root, (lg_rules){variant, stalemate}, fen, error);
}

typedef struct tree_node {
    json_t *json;
    lg_position position;
    int plies;
} tree_node;

/* Makes the node at `index`, and hands it to its parent if it has one. */
static bool read_branch(json_t *row, tree_node *nodes, int index, lg_error *error)
{
    const char *state;
    json_t *uci;
    double work, size;
    int parent, is_current;
    if (json_unpack(row, "[i o s F F b]", &parent, &uci, &state, &work, &size, &is_current) != 0 ||
        (index > 0 && (parent < 0 || parent >= index || !json_is_string(uci) ||
                       nodes[parent].plies == MOST_PLIES)))
        return lg_fail(error, LG_ERROR_DAMAGED, "it is not a branch of the tree");
    int standing = lg_find_name("state", state, standings, LG_COUNT_OF(standings), error);
    tree_node *node = &nodes[index];
    lg_move move;
    if (standing < 0 || (index > 0 && !lg_move_from_uci(&nodes[parent].position,
                                                        json_string_value(uci), &move, error)))
        return false;
    node->json =
        json_pack("{sO* ss sI so* sO*}", "uci", index ? uci : NULL, "state", standings[standing],
                  "work", node_count(work), standing == LG_STANDING_OPEN ? "left" : "size",
                  standing == LG_STANDING_REFUTED ? NULL : count_to_json(size), "current",
                  is_current ? json_true() : NULL);
    if (json_object_set_new(node->json, "children", json_array()) != 0)
        return lg_fail_memory(error);
    if (index > 0) {
        node->position = nodes[parent].position;
        lg_play(&node->position, move);
        node->plies = nodes[parent].plies + 1;
        json_array_append_new(json_object_get(nodes[parent].json, "children"), node->json);
    }
    return true;
}

static json_t *read_tree(json_t *rows, const lg_position *root, lg_error *error)
{
    size_t count = json_array_size(rows);
    tree_node *nodes = count && count <= MOST_BRANCHES ? calloc(count, sizeof *nodes) : NULL;
    if (!nodes) {
        lg_error_set(error, LG_ERROR_DAMAGED, "it needs from 1 to %d branches", MOST_BRANCHES);
        return NULL;
    }
    nodes[0].position = *root;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_branch(json_array_get(rows, i), nodes, (int)i, error) ||
             lg_fail_within(error, "branch %zu", i);
    json_t *tree = nodes[0].json;
    free(nodes);
    if (ok)
        return tree;
    json_decref(tree);
    return NULL;
}

static json_t *document_of(json_t *file, const char *checkpoint, lg_error *error)
{
    const char *attacker, *stage;
    json_t *branches;
    double nodes, seconds, updated, memory, stored_wins;
    int is_finished;
    lg_position root;
    lg_color color;
    if (json_unpack(file, "{ss ss sb sF sF sF sF sF so}", "attacker", &attacker, "stage", &stage,
                    "finished", &is_finished, "nodes", &nodes, "seconds", &seconds, "updated",
                    &updated, "memory", &memory, "stored_wins", &stored_wins, "branches",
                    &branches) != 0) {
        lg_error_set(error, LG_ERROR_DAMAGED, "it lacks a field");
        return NULL;
    }
    int stage_index = lg_find_name("stage", stage, stages, LG_COUNT_OF(stages), error);
    json_t *tree = stage_index >= 0 && lg_color_from_name(attacker, &color, error) &&
                           status_root(file, &root, error)
                       ? read_tree(branches, &root, error)
                       : NULL;
    if (!tree)
        return NULL;
    json_object_set_new(tree, "checkpoint", text_to_json(checkpoint));
    json_object_set_new(tree, "peak",
                        count_to_json(fmax(node_number(file, "peak"), node_number(tree, "left"))));
    const char *state = annex_is_locked(checkpoint) ? "running"
                        : is_finished               ? "finished"
                                                    : "stopped";
    return json_pack(
        "{ss ss so ss? ss ss ss sI sf sI sI sI so}", "variant", lg_variant_name(root.rules.variant),
        "stalemate", lg_stalemate_name(root.rules.stalemate), "fen", fen_to_json(&root), "name",
        json_string_value(json_object_get(file, "name")), "attacker", lg_color_name(color), "state",
        state, "stage", stages[stage_index], "nodes", node_count(nodes), "seconds",
        (double)node_count(seconds * 1000) / 1000, "updated", node_count(updated), "memory",
        node_count(memory), "stored_wins", node_count(stored_wins), "tree", tree);
}

json_t *status_read(const char *checkpoint, lg_error *error)
{
    if (!annex_has(checkpoint, "status")) {
        lg_error_set(error, LG_ERROR_IO,
                     access(checkpoint, F_OK) == 0
                         ? "%s has no status yet: a search that goes on from it writes one"
                         : "there is no search at %s",
                     checkpoint);
        return NULL;
    }
    json_t *file = annex_read(checkpoint, "status", error);
    json_t *status = file ? document_of(file, checkpoint, error) : NULL;
    if (file && !status)
        lg_error_prefix(error, "%s" ANNEX_ENDING "/status.json", checkpoint);
    json_decref(file);
    return status;
}
