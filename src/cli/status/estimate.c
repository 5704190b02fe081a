/*
 * A proof number is no measure of the work left: it rises for most of a search, and then falls. So
 * the guess is the work spent, times the part of its peak at which the number now stands.
 */
#include "cli/status/estimate.h"

#include "cli/status/node.h"

/* Above this part of its peak a proof number has only wavered. */
static const double STILL_RISING = 0.8;

typedef struct remainder_of_work {
    double nodes;
    bool is_rising;
} remainder_of_work;

static void add_up(const json_t *node, bool attacks, remainder_of_work *sum)
{
    double peak = node_number(node, "peak");
    if (!node_is(node, "open"))
        return;
    if (peak || !node_child(node, 0)) {
        double part = peak ? fmin(node_number(node, "left") / peak, 1) : 1;
        sum->nodes += node_number(node, "work") * part;
        sum->is_rising |= part > STILL_RISING;
        return;
    }
    /* Above the jobs of a folder: the attack with most work, and every defence. */
    for (size_t i = 0; node_child(node, i) && (i == 0 || !attacks); i++)
        add_up(node_child(node, i), !attacks, sum);
}

json_t *estimate_of(const json_t *status, bool attacks)
{
    const json_t *tree = json_object_get(status, "tree");
    double spent = node_number(status, "nodes");
    remainder_of_work left = {0};
    add_up(tree, attacks, &left);
    if (!left.nodes || !spent)
        return NULL;
    return json_pack("{so so so sb}", "positions", count_to_json(node_number(tree, "left")),
                     "nodes", count_to_json(left.nodes), "seconds",
                     count_to_json(left.nodes / spent * node_number(status, "seconds")), "rising",
                     left.is_rising);
}
