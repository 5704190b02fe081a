/* Hints and replies in the small games. Each search has a fixed budget, whatever the position. */
#include "coach/small_game.h"

#include "base/random.h"
#include "rules/bitboard.h"

#include <stdlib.h>

enum {
    MOST_STATES = 1 << 14,
    SEEN_SLOTS = 2 * MOST_STATES,
    RACE_NODES = 60000,
    DEEPEST = 24,
    WON = 100000,
    CAPTURING_PERCENT = 60,
};

typedef struct state {
    lg_small_game game;
    lg_move first;
    int moves;
} state;

/* Breadth-first search. */
typedef struct frontier {
    state queue[MOST_STATES];
    uint64_t seen[SEEN_SLOTS];
    int count;
} frontier;

/* False when there is no room. */
static bool enqueue(frontier *self, const state *next)
{
    uint64_t key = lg_mix(next->game.position.key + lg_mix(next->game.stars)) | 1;
    size_t slot = (size_t)(key >> 32) % SEEN_SLOTS;
    for (; self->seen[slot]; slot = (slot + 1) % SEEN_SLOTS)
        if (self->seen[slot] == key)
            return true;
    if (self->count == MOST_STATES)
        return false;
    self->seen[slot] = key;
    self->queue[self->count++] = *next;
    return true;
}

static int find_shortest(frontier *self, lg_result wanted, lg_move *first)
{
    for (const state *from = self->queue; from < self->queue + self->count; from++) {
        if (from->game.result == wanted) {
            *first = from->first;
            return from->moves;
        }
        lg_move_list moves;
        lg_small_moves(&from->game, &moves);
        for (int i = 0; i < moves.count; i++) {
            state next = {from->game, from->moves ? from->first : moves.moves[i], from->moves + 1};
            lg_small_play(&next.game, moves.moves[i]);
            if (!enqueue(self, &next))
                return LG_SMALL_UNKNOWN;
        }
    }
    return LG_SMALL_IMPOSSIBLE;
}

int lg_small_fewest(const lg_small_game *game, lg_move *first)
{
    *first = LG_NO_MOVE;
    frontier *search = calloc(1, sizeof *search);
    if (!search)
        return LG_SMALL_UNKNOWN;
    enqueue(search, &(state){.game = *game});
    int fewest = find_shortest(search, lg_win_for(game->position.turn), first);
    free(search);
    return fewest;
}

/* A pawn is worth more with each step, and a piece more than any pawn. */
static int worth_of(const lg_position *position, lg_color color)
{
    lg_bitboard pawns = lg_men(position, color, LG_PAWN);
    int worth = 500 * lg_count(position->by_color[color] & ~pawns);
    LG_EACH_SQUARE (pawn, pawns) {
        int steps = lg_rank_of(lg_relative(color, pawn)) - 1;
        worth += 100 + 3 * steps * steps;
    }
    return worth;
}

/* Alpha-beta, for `us`. Since a side may miss its turn, the sign follows the side to move. */
static int search_race(const lg_small_game *game, lg_color us, int depth, int alpha, int beta,
                       int *nodes, lg_move *best)
{
    if (game->result != LG_ONGOING)
        return game->result == LG_DRAWN         ? 0
               : game->result == lg_win_for(us) ? WON + depth
                                                : -WON - depth;
    if (game->position.turn != us)
        return -search_race(game, !us, depth, -beta, -alpha, nodes, best);
    if (--*nodes < 0 || depth == 0)
        return worth_of(&game->position, us) - worth_of(&game->position, !us);
    lg_move_list moves;
    lg_small_moves(game, &moves);
    for (int i = 0; i < moves.count && alpha < beta; i++) {
        lg_small_game next = *game;
        lg_move reply;
        lg_small_play(&next, moves.moves[i]);
        int score = search_race(&next, us, depth - 1, alpha, beta, nodes, &reply);
        if (score > alpha) {
            alpha = score;
            *best = moves.moves[i];
        }
    }
    return alpha;
}

lg_move lg_small_best(const lg_small_game *game)
{
    lg_move best = LG_NO_MOVE;
    int nodes = RACE_NODES;
    /* Even depths, so that a capture is never judged before the recapture. */
    for (int depth = 2; depth <= DEEPEST; depth += 2) {
        lg_move found = LG_NO_MOVE;
        search_race(game, game->position.turn, depth, -2 * WON, 2 * WON, &nodes, &found);
        if (nodes < 0 && best != LG_NO_MOVE)
            break;
        best = found;
    }
    return best;
}

lg_move lg_small_gentle(const lg_small_game *game, uint64_t seed)
{
    lg_move_list moves, captures = {0};
    lg_small_moves(game, &moves);
    for (int i = 0; i < moves.count; i++) {
        lg_small_game next = *game;
        lg_small_play(&next, moves.moves[i]);
        if (next.result == lg_win_for(game->position.turn))
            return moves.moves[i];
        if (lg_is_capture(&game->position, moves.moves[i]))
            captures.moves[captures.count++] = moves.moves[i];
    }
    lg_random random = {seed ^ game->position.key};
    bool takes = captures.count > 0 && lg_random_below(&random, 100) < CAPTURING_PERCENT;
    const lg_move_list *among = takes ? &captures : &moves;
    return among->moves[lg_random_below(&random, among->count)];
}
