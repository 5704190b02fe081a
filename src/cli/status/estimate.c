#include "cli/status/estimate.h"

#include "cli/status/node.h"

enum { NODES_PER_POSITION = 1000 };

json_t *estimate_of(const json_t *status)
{
    const json_t *tree = json_object_get(status, "tree");
    double positions = node_number(tree, "left"), spent = node_number(status, "nodes");
    if (!node_is(tree, "open") || !positions || !spent)
        return NULL;
    double nodes = fmax(positions * NODES_PER_POSITION, spent);
    return json_pack("{so so so}", "positions", count_to_json(positions), "nodes",
                     count_to_json(nodes), "seconds",
                     count_to_json(nodes / spent * node_number(status, "seconds")));
}
