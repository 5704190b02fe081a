/*
 * Chess below full strength. A move is drawn with a weight of
 *
 *     probability ^ sharpness * exp(-care * loss)
 *
 * where the probability is the model of people's and the loss is a short search's. Below the
 * ratings that the model knows, care is negative: it takes away some of the model's own eye for a
 * loss.
 *
 * By the Gumbel-max trick, the move drawn is the one whose log weight plus a random term is
 * greatest. So moves are tried in order of their appeal before any loss, and few need a search.
 */
#include "engine/search.h"
#include "rules/move_list.h"

#include <float.h>

enum { MOST_CANDIDATES = 8, KNOWN_MOVES = 8 };
enum { WINNING = 300, IDLE_PLIES = 6, NODES_PER_IDLE_PLY = 100 };

/* Losses, as worth_of() counts them. */
static const double missed_mate = 0.04, lost_piece = 0.7;

typedef struct candidates {
    lg_move_list list;
    double appeals[LG_MAX_MOVES];
} candidates;

/* Even a novice knows how to begin a game, and pays attention when only a king is left to hunt. */
static handicap handicap_in(const search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    bool is_hunt = !lg_several(position->by_color[!position->turn]);
    double share = is_hunt ? 0 : fmin(1, (position->fullmove_number - 1.0) / KNOWN_MOVES);
    handicap now = shared->handicap;
    now.sharpness = 1 + share * (now.sharpness - 1);
    now.care = now.care < 0 ? share * now.care : now.care;
    return now;
}

static void draw_appeals(const search *shared, const handicap *now, candidates *moves)
{
    lg_random random = {lg_mix(shared->game_seed ^ lg_game_position(shared->game)->key) +
                        (uint64_t)shared->game->plies};
    moves->list = shared->allowed;
    for (int i = 0; i < moves->list.count; i++)
        moves->appeals[i] = -log(-log(fmax(lg_random_unit(&random), DBL_MIN)));
    lg_prediction predicted[LG_MAX_MOVES];
    int count = lg_people_glance(shared->people, shared->game, now->rating, predicted);
    for (int i = 0; i < count; i++) {
        int index = lg_move_list_index(&moves->list, predicted[i].move);
        if (index >= 0)
            moves->appeals[index] += now->sharpness * log(fmax(predicted[i].probability, DBL_MIN));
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
    return best.decided && played.centipawns >= WINNING ? fmin(loss, missed_mate) : loss;
}

/*
 * Stronger players differ in small errors even more than in blunders, hence the root. A careless
 * one overlooks the loss of a queen no more readily than that of a knight.
 */
static double penalty(double care, double loss)
{
    return care * (care < 0 ? fmin(loss, lost_piece) : sqrt(loss));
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

/* Takes at most half of the time, and leaves the limits set for judging the other moves. */
static void find_soundest(search *shared, uint64_t nodes, lg_line *line)
{
    uint64_t asked = shared->limits->nodes;
    int64_t most = shared->budget.most;
    /* A win's score fades as fifty moves draw near, so old scores would lead it round in circles.
     */
    shared->tt->salt = lg_mix(shared->tt->salt + 1);
    shared->node_limit = asked && asked < nodes ? asked : nodes;
    shared->budget.most = most == INT64_MAX ? most : most / 2;
    lg_iterate(shared->workers, line);
    shared->budget = (time_budget){INT64_MAX, most};
    shared->node_limit *= MOST_CANDIDATES;
}

void lg_imitate(search *shared, lg_line *best)
{
    handicap now = handicap_in(shared);
    candidates moves;
    draw_appeals(shared, &now, &moves);

    /* Whoever is winning and getting nowhere stops to think. */
    int idle = lg_max(0, lg_game_position(shared->game)->halfmove_clock - IDLE_PLIES);
    find_soundest(shared, now.nodes + (uint64_t)idle * NODES_PER_IDLE_PLY, best);
    const lg_line soundest = *best;
    if (soundest.score.centipawns >= WINNING)
        now.care += idle * idle / 4.0;

    double least_penalty = fmin(0, penalty(now.care, lost_piece));
    double record = moves.appeals[lg_move_list_index(&moves.list, soundest.moves[0])];
    for (int tried = 0; tried < MOST_CANDIDATES; tried++) {
        int next = most_appealing(&moves);
        if (moves.appeals[next] - least_penalty <= record)
            break;
        lg_line line = soundest;
        if (moves.list.moves[next] != soundest.moves[0])
            search_alone(shared, moves.list.moves[next], soundest.depth, &line);
        double appeal =
            moves.appeals[next] - penalty(now.care, loss_between(soundest.score, line.score));
        if (appeal > record) {
            record = appeal;
            *best = line;
        }
        moves.appeals[next] = -INFINITY;
    }
    if (best->moves[0] != soundest.moves[0])
        lg_report_line(shared, best);
}
