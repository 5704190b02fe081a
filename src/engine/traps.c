/*
 * Setting traps for a person: expectimax at the root. A move is worth the mean of what alpha-beta
 * makes of its replies, each weighted by how likely the opponent is to play it. Each round searches
 * deeper than the last, and drops the worse half of the moves (successive halving).
 */
#include "engine/search.h"

enum {
    MAX_TRAPS = 64, /* the first moves in alpha-beta's order */
    FEWEST_TRAPS = 3,
    MAX_REPLIES = 10,
    RECALLED_PLIES = 14,
    GLANCE_NODES = 150, /* what asking the model costs */
    FIRST_DEPTH = 2,
    WINDOW = 60,
};

/* The share of the replies that the model is trusted with. The rest are taken to be the best one.
 */
static const float trust = 0.85F;

typedef struct {
    lg_move move;
    float probability;
    int score; /* ours */
} reply;

typedef struct {
    lg_move move;
    float worth; /* as an expected share of the point */
    int score;   /* against the best reply */
    pv_line pv;
    int reply_count;
    reply replies[MAX_REPLIES];
} trap;

/* The hope in a score makes 0 an even chance. People give leads back, so the curve is flat. */
static float worth_of(int score)
{
    enum { CENTIPAWNS_PER_LOGIT = 550 };
    if (is_decided(score))
        return score > 0;
    return 1 / (1 + expf((float)-score / CENTIPAWNS_PER_LOGIT));
}

static int predict_after(worker *self, lg_move move, lg_prediction likely[LG_MAX_MOVES])
{
    const search *shared = self->search;
    const lg_game *game = shared->game;
    lg_position positions[RECALLED_PLIES + 2];
    lg_move moves[RECALLED_PLIES + 1];
    int plies = lg_min(game->plies, RECALLED_PLIES), first = game->plies - plies;
    for (int i = 0; i < plies; i++) {
        positions[i] = game->positions[first + i];
        moves[i] = game->moves[first + i];
    }
    positions[plies] = *lg_game_position(game);
    moves[plies] = move;
    self->movegen->play(&positions[plies], move, &positions[plies + 1]);
    self->nodes += GLANCE_NODES;
    lg_game after = {positions, moves, plies + 1, plies + 1};
    return lg_people_glance(shared->people, &after, shared->opponent.rating, likely);
}

/* The probabilities are sharpened, so that no plan rests on the model's long tail of blunders. */
static void list_replies(worker *self, trap *next)
{
    enum { SHARPNESS = 3 };
    lg_prediction likely[LG_MAX_MOVES];
    int count = predict_after(self, next->move, likely);
    double total = 0;
    for (int i = 0; i < count; i++)
        total += likely[i].probability = pow(likely[i].probability, SHARPNESS);
    for (int i = 0; i < lg_min(count, MAX_REPLIES); i++)
        if (i == 0 || likely[i].probability * MAX_REPLIES >= total)
            next->replies[next->reply_count++] =
                (reply){likely[i].move, trust * (float)(likely[i].probability / total), SCORE_NONE};
}

/* The score of a move for whoever makes it, with an aspiration window round `guess`. */
static int score_of(worker *self, frame *node, lg_move move, int depth, int guess)
{
    bool narrow = !is_decided(guess) && depth > 2;
    int alpha = narrow ? guess - WINDOW : -SCORE_INFINITE;
    int beta = narrow ? guess + WINDOW : SCORE_INFINITE;
    int score = self->search_root_move(self, node, move, 0, depth, alpha, beta);
    if (self->stopped || (score > alpha && score < beta))
        return score;
    return self->search_root_move(self, node, move, 0, depth,
                                  score <= alpha ? -SCORE_INFINITE : score - 1,
                                  score <= alpha ? score + 1 : SCORE_INFINITE);
}

/* False if the search stopped first. */
static bool weigh(worker *self, trap *next, int depth)
{
    frame *root = root_frame(self);
    /* The best reply matters less than the likely ones, and costs more to find. */
    int score = score_of(self, root, next->move, lg_max(depth - 2, FIRST_DEPTH), next->score);
    pv_line pv = root->pv;
    if (!self->stopped && next->score == SCORE_NONE && pv.length > 1)
        list_replies(self, next);

    float likely = 0, worth = 0;
    int least = score;
    for (int i = 0; i < next->reply_count && !self->stopped; i++) {
        reply *answer = &next->replies[i];
        bool is_rare = 3 * answer->probability < next->replies[0].probability;
        answer->score = -score_of(self, make_move(self, root, next->move), answer->move,
                                  depth - is_rare, -answer->score);
        least = lg_min(least, answer->score);
        likely += answer->probability;
        worth += answer->probability * worth_of(answer->score);
    }
    if (self->stopped)
        return false;
    next->worth = worth + (1 - likely) * worth_of(least);
    next->score = score;
    next->pv = pv;
    return true;
}

static int worthier_first(const void *a, const void *b)
{
    const trap *first = a, *second = b;
    if (first->worth != second->worth)
        return first->worth < second->worth ? 1 : -1;
    return first->score != second->score ? second->score - first->score
                                         : first->move - second->move;
}

/* Keeps the better traps, and alpha-beta's own choice, which a shallow round may not understand. */
static int drop_worst(trap *traps, int count, lg_move soundest)
{
    int kept = lg_min(count, lg_max(FEWEST_TRAPS, count / 2));
    for (int i = kept; i < count; i++)
        if (traps[i].move == soundest)
            traps[kept++] = traps[i];
    return kept;
}

bool lg_set_trap(worker *self)
{
    enum { FEWEST_ROUNDS = 2 }; /* one alone sees less than alpha-beta did */
    trap traps[MAX_TRAPS];
    int count = lg_min(self->root_count, MAX_TRAPS), rounds = 0;
    for (int i = 0; i < count; i++)
        traps[i] = (trap){self->roots[i].move, .score = SCORE_NONE};
    self->stopped = false;
    for (int depth = FIRST_DEPTH; depth < MAX_DEPTH && !self->stopped; depth++) {
        self->depth = depth + 1;
        int weighed = 0;
        while (weighed < count && weigh(self, &traps[weighed], depth))
            weighed++;
        /* An unfinished round began with the best of the last, so its leader is better still. */
        qsort(traps, (size_t)weighed, sizeof *traps, worthier_first);
        count = drop_worst(traps, weighed, self->roots[0].move);
        rounds += !self->stopped;
    }
    if (rounds < FEWEST_ROUNDS)
        return false;
    self->roots[0] = (root_move){traps[0].move, traps[0].score, .pv = traps[0].pv};
    return true;
}
