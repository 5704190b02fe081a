#include "cli/jobs/reconsider.h"

#include "cli/status/advice.h"
#include "cli/status/node.h"
#include "cli/status/status_file.h"

#include <largesse/fen.h>

/* A search wavers, so a rival needs so many times the move's work, and such a part of all. */
enum { RIVAL_LEAD = 2, RIVAL_PART = 16 };

typedef struct opinion {
    plan *plan;
    lg_advice_list advice;
    double least_work;
    bool differs;
} opinion;

static lg_steering *step_at(const plan *self, uint64_t key)
{
    for (size_t i = 0; i < self->steering.count; i++)
        if (self->steering.items[i].position.key == key)
            return &self->steering.items[i];
    return NULL;
}

static lg_move move_of(const json_t *node, const lg_position *position)
{
    lg_move move = LG_NO_MOVE;
    lg_move_from_uci(position, node_text(node, "uci"), &move, NULL);
    return move;
}

static void weigh(opinion *self, const json_t *node, lg_steering *step)
{
    const json_t *child, *rival = NULL;
    double own_work = 0;
    for (size_t i = 0; (child = node_child(node, i)); i++) {
        lg_move move = move_of(child, &step->position);
        if (move == step->move)
            own_work = node_number(child, "work");
        else if (node_is(child, "open") && !lg_advice_on(&self->advice, &step->position, move) &&
                 node_number(child, "work") > node_number(rival, "work"))
            rival = child;
    }
    if (node_number(rival, "work") > fmax(own_work * RIVAL_LEAD, self->least_work)) {
        step->move = move_of(rival, &step->position);
        self->differs = true;
    }
}

/* Follows the plan's moves down the tree of its search. */
static void compare(opinion *self, const json_t *node, const lg_position *position)
{
    lg_steering *step = step_at(self->plan, position->key);
    if (!node_is(node, "open"))
        return;
    if (step && !lg_advice_on(&self->advice, position, step->move))
        weigh(self, node, step);
    const json_t *child;
    for (size_t i = 0; (child = node_child(node, i)); i++) {
        lg_move move = move_of(child, position);
        lg_position next = *position;
        if (move == LG_NO_MOVE || (step && move != step->move))
            continue;
        lg_play(&next, move);
        compare(self, child, &next);
    }
}

bool plan_reconsider(plan *self)
{
    char checkpoint[LG_PATH_SIZE];
    opinion found = {.plan = self};
    job_path(&self->root, ".checkpoint", checkpoint);
    advice_read(checkpoint, self->root.position.rules, &found.advice, NULL);
    for (size_t i = 0; i < found.advice.count; i++) {
        const lg_advice *word = &found.advice.items[i];
        const lg_steering *step = step_at(self, word->key);
        found.differs |= step && word->is_set_aside == (word->move == step->move);
    }
    json_t *status = status_read(checkpoint, NULL);
    found.least_work = node_number(status, "nodes") / RIVAL_PART;
    if (node_number(status, "nodes") > self->nodes)
        compare(&found, json_object_get(status, "tree"), &self->root.position);
    json_decref(status);
    free(found.advice.items);
    return found.differs;
}

void plan_pin_moves(const plan *self, const lg_steering *given, size_t count)
{
    char checkpoint[LG_PATH_SIZE];
    lg_error error;
    job_path(&self->root, ".checkpoint", checkpoint);
    for (size_t i = 0; i < count; i++) {
        const lg_steering *step = step_at(self, given[i].position.key);
        if (step && step->move == given[i].move &&
            !advice_give(checkpoint, &step->position, step->move, ADVICE_STEER, &error)) {
            cli_fail("%s; `jobs next` may change the other moves that were given", error.message);
            return;
        }
    }
}
