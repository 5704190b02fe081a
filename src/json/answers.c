#include "json/answers.h"

/* A draw that is too large to write out has no proof for the verifier to read. */
static bool is_verified(const lg_solution *solution)
{
    return solution->value == LG_DRAW ? solution->proof != NULL : solution->value != LG_UNKNOWN;
}

json_t *solution_to_json(const lg_solution *solution, double seconds)
{
    json_t *answer = json_pack("{s:s, s:b}", "value", lg_value_name(solution->value), "verified",
                               is_verified(solution));
    if (solution->length > 0) {
        json_object_set_new(answer, "move", move_to_json(solution->move));
        json_object_set_new(answer, "line", line_to_json(solution->line, solution->length));
    }
    json_object_update_new(answer, json_pack("{s:I, s:I, s:b, s:b, s:f}", "nodes",
                                             (json_int_t)solution->nodes, "proof_size",
                                             (json_int_t)solution->proof_size, "cannot_win",
                                             solution->cannot_win, "cannot_lose",
                                             solution->cannot_lose, "seconds", seconds));
    if (solution->plies)
        json_object_update_new(answer, json_pack("{s:i, s:b}", "plies", solution->plies, "quickest",
                                                 solution->is_quickest));
    return answer;
}

json_t *predictions_to_json(const lg_position *position, const lg_prediction *moves, int count,
                            lg_language language)
{
    json_t *list = json_array();
    for (const lg_prediction *each = moves; each < moves + count; each++)
        json_array_append_new(list,
                              json_joined(named_move_to_json(position, each->move, language),
                                          json_pack("{sf}", "probability", each->probability)));
    return json_pack("{so}", "moves", list);
}
