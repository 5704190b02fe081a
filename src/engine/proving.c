#include "engine/proving.h"

#include "base/error.h"

static bool must_stop(void *context)
{
    search *shared = context;
    return lg_search_time_used(shared) >= shared->budget.most ||
           lg_cancelled(&shared->hooks->cancel);
}

bool lg_prove_win(search *shared, lg_move move, lg_color winner, uint64_t nodes, lg_line *line)
{
    lg_position position = *lg_game_position(shared->game);
    if (move != LG_NO_MOVE)
        lg_play(&position, move);
    bool to_move = position.turn == winner;
    lg_solve_request request = {.question = to_move ? LG_ASK_WIN : LG_ASK_LOSS,
                                .nodes = nodes,
                                .cancel = {must_stop, shared}};
    lg_solution solution;
    if (!lg_solve(shared->solver, &position, &request, &solution, NULL))
        return false;
    shared->proof_nodes += solution.nodes;
    if (solution.value != (to_move ? LG_WIN : LG_LOSS) || (line && solution.length == 0))
        return false;
    if (line) {
        line->score =
            lg_score_of(known_score(solution.value, solution.length), position.rules.variant);
        line->length = lg_min(solution.length, LG_MAX_LINE);
        memcpy(line->moves, solution.line, (size_t)line->length * sizeof(lg_move));
    }
    return true;
}
