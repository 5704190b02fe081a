#include "cli/status/status.h"

#include "cli/jobs/status.h"
#include "cli/status/annex.h"
#include "cli/status/estimate.h"
#include "cli/status/node.h"
#include "json/values.h"

#include <largesse/fen.h>

#include <dirent.h>
#include <math.h>

typedef struct describer {
    lg_color attacker;
    lg_language language;
    lg_error *error;
} describer;

static int by_interest(const void *a, const void *b)
{
    json_t *x = *(json_t *const *)a, *y = *(json_t *const *)b;
    static const char *const keys[] = {"work", "left", "size"};
    if (node_is(x, "open") != node_is(y, "open"))
        return node_is(x, "open") ? -1 : 1;
    for (int i = 0; i < LG_COUNT_OF(keys); i++)
        if (node_number(x, keys[i]) != node_number(y, keys[i]))
            return node_number(x, keys[i]) > node_number(y, keys[i]) ? -1 : 1;
    return strcmp(node_text(x, "uci"), node_text(y, "uci"));
}

static bool sort_children(json_t *node, lg_error *error)
{
    LG_ARRAY(json_t *) children = {0};
    json_t *sorted = json_array();
    bool ok = true;
    for (json_t *child; ok && (child = node_child(node, children.count));)
        ok = LG_ARRAY_PUSH(&children, child, error);
    if (children.count)
        qsort((void *)children.items, children.count, sizeof(json_t *), by_interest);
    for (size_t i = 0; i < children.count; i++)
        json_array_append(sorted, children.items[i]);
    json_object_set_new(node, "children", sorted);
    free((void *)children.items);
    return ok;
}

/* Above the jobs of a folder no search has counted, so the figures come from below. */
static void sum_up(json_t *node, bool attacks)
{
    double work = 0, left = 0;
    json_t *child;
    for (size_t i = 0; (child = node_child(node, i)); i++) {
        double next = node_is(child, "open") ? node_number(child, "left") : 0;
        left = !attacks ? left + next : left && next ? fmin(left, next) : left + next;
        work += node_number(child, "work");
        if (node_is_current(child))
            json_object_set_new(node, "current", json_true());
    }
    if (!json_object_get(node, "work"))
        json_object_set_new(node, "work", count_to_json(work));
    if (!json_object_get(node, "left") && node_is(node, "open") && left)
        json_object_set_new(node, "left", count_to_json(left));
}

static json_t *child_after(json_t *node, lg_move move)
{
    char uci[LG_UCI_SIZE];
    json_t *child;
    lg_move_to_uci(move, uci);
    for (size_t i = 0; (child = node_child(node, i)); i++)
        if (strcmp(node_text(child, "uci"), uci) == 0)
            break;
    return child;
}

/* An attack that was hardly tried is not in the tree, but advice on it must show. */
static void add_advised(json_t *node, const lg_position *position, const lg_advice_list *advice)
{
    for (size_t i = 0; i < advice->count; i++) {
        lg_move move = advice->items[i].move;
        if (advice->items[i].key == position->key && lg_is_legal(position, move) &&
            !child_after(node, move))
            json_array_append_new(
                json_object_get(node, "children"),
                json_pack("{so ss s[]}", "uci", move_to_json(move), "state", "open", "children"));
    }
}

static bool describe(const describer *self, json_t *node, const lg_position *position,
                     const lg_advice_list *advice)
{
    lg_advice_list own = {0};
    const char *checkpoint = node_text(node, "checkpoint");
    bool ok = !*checkpoint || advice_read(checkpoint, position->rules, &own, self->error);
    advice = *checkpoint ? &own : advice;
    if (node_child(node, 0))
        add_advised(node, position, advice);
    json_t *child;
    for (size_t i = 0; ok && (child = node_child(node, i)); i++) {
        lg_move move;
        lg_position next = *position;
        if (!(ok = lg_move_from_uci(position, node_text(child, "uci"), &move, self->error)))
            break;
        json_joined(child, named_move_to_json(position, move, self->language));
        advice_kind kind = advice_on(advice, position, move);
        if (kind != ADVICE_NONE)
            json_object_set_new(child, "advice", json_string(advice_names[kind]));
        lg_play(&next, move);
        ok = describe(self, child, &next, advice);
    }
    free(own.items);
    sum_up(node, position->turn == self->attacker);
    return ok && sort_children(node, self->error);
}

static json_t *current_line(json_t *node)
{
    json_t *line = json_array(), *child;
    for (size_t i = 0; (child = node_child(node, i++));)
        if (node_is_current(child)) {
            json_array_append(line, json_object_get(child, "uci"));
            node = child;
            i = 0;
        }
    return line;
}

json_t *status_of(const char *path, lg_language language, lg_error *error)
{
    json_t *status = plan_exists(path) ? jobs_status(path, error) : status_read(path, error);
    json_t *tree = json_object_get(status, "tree");
    describer self = {.language = language, .error = error};
    lg_position root;
    if (!status || !status_root(status, &root, error) ||
        !lg_color_from_name(node_text(status, "attacker"), &self.attacker, error) ||
        !describe(&self, tree, &root, &(lg_advice_list){0})) {
        json_decref(status);
        return NULL;
    }
    return json_joined(status, json_pack("{so so?}", "line", current_line(tree), "estimate",
                                         estimate_of(status, root.turn == self.attacker)));
}

json_t *status_node_after(json_t *status, const lg_game *line)
{
    json_t *node = json_object_get(status, "tree");
    for (int ply = 0; ply < line->plies; ply++)
        node = child_after(node, line->moves[ply]);
    return node;
}

static bool advise_on_last(json_t *node, const lg_game *line, advice_kind kind, lg_error *error)
{
    const char *checkpoint = "";
    for (int ply = 0; ply < line->plies; node = child_after(node, line->moves[ply++]))
        checkpoint = *node_text(node, "checkpoint") ? node_text(node, "checkpoint") : checkpoint;
    int last = line->plies - 1;
    if (last < 0 || line->moves[last] == LG_NULL_MOVE)
        return lg_fail(error, LG_ERROR_SYNTAX, "the line must end in the move to advise on");
    if (!*checkpoint)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "no search has begun above that move");
    return advice_give(checkpoint, &line->positions[last], line->moves[last], kind, error);
}

bool status_advise(const char *path, const char *line, lg_language language, advice_kind kind,
                   lg_error *error)
{
    json_t *status = status_of(path, language, error);
    lg_position root;
    lg_game game = {0};
    bool ok = status && status_root(status, &root, error) && lg_game_init(&game, &root, error) &&
              lg_game_play_text(&game, line, language, error) &&
              advise_on_last(json_object_get(status, "tree"), &game, kind, error);
    lg_game_destroy(&game);
    json_decref(status);
    return ok;
}

bool status_find(const char *folder, json_t *paths)
{
    struct dirent **files;
    int count = plan_exists(folder) ? -1 : scandir(folder, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char checkpoint[LG_PATH_SIZE];
        const char *name = files[i]->d_name, *ending = strrchr(name, '.');
        if (ending && strcmp(ending, ANNEX_ENDING) == 0 &&
            lg_path_format(checkpoint, NULL, "%s/%.*s", folder, (int)(ending - name), name) &&
            annex_has(checkpoint, "status"))
            json_array_append_new(paths, text_to_json(checkpoint));
        free(files[i]);
    }
    if (count >= 0)
        free((void *)files);
    return count >= 0;
}

json_t *status_summary(const char *path)
{
    lg_error error;
    json_t *status = status_of(path, LG_ENGLISH, &error);
    json_object_del(status, "tree");
    return json_joined(json_pack("{so}", "path", text_to_json(path)),
                       status ? status : error_to_json(&error));
}
