/*
 * Chess below full strength. A move is drawn with a weight of
 *
 *     probability ^ sharpness * exp(-care * loss)
 *
 * where the probability is the model of people's and the loss is a short search's. By the
 * Gumbel-max trick, that is the move whose log weight plus a random term is greatest. So moves are
 * tried in order of their appeal before any loss, and few of them need a search.
 */
#include "engine/search.h"
#include "rules/move_list.h"

#include <float.h>

enum { MOST_CANDIDATES = 8, CARE_WITHOUT_MODEL = 10 };
enum { WINNING = 300, IDLE_PLIES = 6, NODES_PER_IDLE_PLY = 100, KNOWN_MOVES = 6 };

typedef struct candidates {
    lg_move_list list;
    double appeals[LG_MAX_MOVES];
} candidates;

/* Even a novice knows how to begin a game, and pays attention when only a king is left to hunt. */
static double sharpness_for(const search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    if (!lg_several(position->by_color[!position->turn]))
        return 1;
    double share = fmin(1, (position->fullmove_number - 1.0) / KNOWN_MOVES);
    return 1 + share * (shared->handicap.sharpness - 1);
}

/* Without a model, which only a browser can fail to fetch, all moves appeal alike. */
static void draw_appeals(const search *shared, candidates *moves)
{
    lg_random random = {lg_mix(shared->game_seed ^ lg_game_position(shared->game)->key) +
                        (uint64_t)shared->game->plies};
    moves->list = shared->allowed;
    for (int i = 0; i < moves->list.count; i++)
        moves->appeals[i] = -log(-log(fmax(lg_random_unit(&random), DBL_MIN)));
    if (!shared->people)
        return;
    lg_prediction predicted[LG_MAX_MOVES];
    int count = lg_people_glance(shared->people, shared->game, shared->handicap.rating, predicted);
    double sharpness = sharpness_for(shared);
    for (int i = 0; i < count; i++) {
        int index = lg_move_list_index(&moves->list, predicted[i].move);
        if (index >= 0)
            moves->appeals[index] += sharpness * log(fmax(predicted[i].probability, DBL_MIN));
    }
}

static int most_appealing(const candidates *moves)
{
    int first = 0;
    for (int i = 1; i < moves->list.count; i++)
        first = moves->appeals[i] > moves->appeals[first] ? i : first;
    return first;
}

/* A pawn matters less when one is far ahead or behind, but at odds it must still matter. */
static double worth_of(lg_score score)
{
    if (score.decided)
        return copysign(4 - 0.02 * score.plies, score.centipawns);
    return asinh(score.centipawns / 400.0);
}

/* People who are winning anyway do not look hard for a mate. */
static double loss_between(lg_score best, lg_score played)
{
    double loss = fmax(0, worth_of(best) - worth_of(played));
    return best.decided && played.centipawns >= WINNING ? fmin(loss, 0.3) : loss;
}

/* How long the game has gone without a capture or a pawn move, beyond what is usual. */
static int idle_plies(const search *shared)
{
    return lg_max(0, lg_game_position(shared->game)->halfmove_clock - IDLE_PLIES);
}

/* Whoever is winning and getting nowhere stops to think. */
static double care_for(const search *shared, lg_score score)
{
    int idle = idle_plies(shared);
    double care = shared->people ? shared->handicap.care : CARE_WITHOUT_MODEL;
    return score.centipawns >= WINNING ? care + idle * idle / 4.0 : care;
}

/* Searches one move, in silence. It gets its first iteration even when the limits are spent. */
static void search_alone(search *shared, lg_move move, int depth, lg_line *line)
{
    const lg_search_hooks *hooks = shared->hooks;
    const lg_limits *limits = shared->limits;
    lg_search_hooks silent = *hooks;
    lg_limits to_depth = {.depth = depth};
    silent.on_line = NULL;
    shared->hooks = &silent;
    shared->limits = &to_depth;
    shared->allowed = (lg_move_list){1, {move}};
    shared->stopped = shared->workers->has_move = false;
    lg_iterate(shared->workers, line);
    shared->hooks = hooks;
    shared->limits = limits;
}

void lg_imitate(search *shared, lg_line *best)
{
    candidates moves;
    draw_appeals(shared, &moves);

    uint64_t nodes = shared->handicap.nodes + (uint64_t)idle_plies(shared) * NODES_PER_IDLE_PLY;
    if (!shared->limits->nodes || nodes < shared->limits->nodes)
        shared->node_limit = nodes;

    /* Half of the time finds the best move, and the rest judges others to the same depth. */
    int64_t most = shared->budget.most;
    shared->budget.most = most == INT64_MAX ? most : most / 2;
    lg_iterate(shared->workers, best);
    shared->budget = (time_budget){INT64_MAX, most};
    shared->node_limit *= MOST_CANDIDATES;

    const lg_line soundest = *best;
    double care = care_for(shared, soundest.score);
    double record = moves.appeals[lg_move_list_index(&moves.list, soundest.moves[0])];
    for (int tried = 0; tried < MOST_CANDIDATES; tried++) {
        int next = most_appealing(&moves);
        if (moves.appeals[next] <= record)
            break;
        lg_line line;
        search_alone(shared, moves.list.moves[next], soundest.depth, &line);
        double loss = loss_between(soundest.score, line.score);
        if (moves.appeals[next] - care * loss > record) {
            record = moves.appeals[next] - care * loss;
            *best = line;
        }
        moves.appeals[next] = -INFINITY;
    }
    if (best->moves[0] != soundest.moves[0])
        lg_report_line(shared, best);
}
