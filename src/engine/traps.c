#include "engine/traps.h"

#include "engine/tune.h"

enum { MAX_CANDIDATES = 10, MAX_REPLIES = 4, MAX_DEPTH = 30 };

/* A root move, with the replies that would look best to the opponent. */
typedef struct {
    lg_move move;
    int reply_count;
    lg_move replies[MAX_REPLIES];
    int glances[MAX_REPLIES]; /* how good each looks, the best first */
} candidate;

/* The engine's expected share of the point. It is flat, since either side may yet go wrong. */
static double outlook(int score) { return 1 / (1 + exp(-score / (double)T(scale, 400))); }

static int score_of(worker *self, frame *node, lg_move move, int depth, int alpha, int beta)
{
    return lg_search_chess_root(self, node, move, 0, depth, alpha, beta);
}

static void note_reply(candidate *seen, lg_move reply, int glance)
{
    int place = lg_min(seen->reply_count, MAX_REPLIES - 1);
    for (; place > 0 && seen->glances[place - 1] < glance; place--) {
        seen->replies[place] = seen->replies[place - 1];
        seen->glances[place] = seen->glances[place - 1];
    }
    seen->replies[place] = reply;
    seen->glances[place] = glance;
    seen->reply_count = lg_min(seen->reply_count + 1, MAX_REPLIES);
}

/* Looks at every reply as the opponent would: not far, and counting the men at face value. */
static void foresee_replies(worker *self, candidate *seen)
{
    const opponent_model *model = &self->search->opponent;
    frame *node = make_move(self, root_frame(self), seen->move);
    lg_move_list replies;
    lg_legal_moves(&node->position, &replies);
    /* Other keys, so that the hash table cannot tell the opponent what the engine has seen. */
    node->position.key ^= lg_mix(root_frame(self)->position.key);
    self->plays_opponent = false;
    int bar = -SCORE_INFINITE;
    for (int i = 0; i < replies.count && !self->stopped; i++) {
        lg_move reply = replies.moves[i];
        if (i > 0 && score_of(self, node, reply, model->glance, bar, bar + 1) <= bar)
            continue;
        int glance = score_of(self, node, reply, model->glance, bar, SCORE_INFINITE);
        if (glance <= bar)
            continue;
        note_reply(seen, reply, glance);
        bar = lg_max(bar, seen->glances[0] - 3 * model->blur);
        if (seen->reply_count == MAX_REPLIES)
            bar = lg_max(bar, seen->glances[MAX_REPLIES - 1]);
    }
    self->plays_opponent = true;
}

/* `sound` is the move's score against the best defence, which the opponent may also stumble on. */
static double expected_outlook(worker *self, const candidate *seen, int depth, int sound)
{
    double total = 0, weights = 0, luck = T(luck, 20) / 100.0;
    for (int i = 0; i < seen->reply_count && !self->stopped; i++) {
        double weight =
            exp((seen->glances[i] - seen->glances[0]) / (double)self->search->opponent.blur);
        if (weight < 0.05)
            break;
        frame *node = make_move(self, root_frame(self), seen->move);
        int score = -score_of(self, node, seen->replies[i], depth - 1, -sound - 1000, -sound);
        total += weight * outlook(lg_max(score, sound));
        weights += weight;
    }
    return weights > 0 ? luck * outlook(sound) + (1 - luck) * total / weights : outlook(sound);
}

typedef struct {
    int count;
    candidate candidates[MAX_CANDIDATES];
} shortlist;

/* NULL if the list is full. */
static const candidate *candidate_for(worker *self, shortlist *list, lg_move move)
{
    for (int i = 0; i < list->count; i++)
        if (list->candidates[i].move == move)
            return &list->candidates[i];
    if (list->count == MAX_CANDIDATES)
        return NULL;
    candidate *added = &list->candidates[list->count++];
    *added = (candidate){.move = move};
    foresee_replies(self, added);
    return added;
}

/* A little taste that changes from game to game, so that the openings vary. */
static double whim(const worker *self, lg_move move)
{
    const lg_game *game = self->search->game;
    lg_random random = {self->search->haze_seed ^ lg_mix(lg_game_position(game)->key + move)};
    return game->plies < 12 ? 0.012 * lg_random_unit(&random) : 0;
}

/* Tries the moves that lose little at this depth, and brings the most promising to the front. */
static void weigh_moves(worker *self, shortlist *list, int depth, int trusted_depth, lg_line *best)
{
    frame *root = root_frame(self);
    int bar = -SCORE_INFINITE;
    double top = -1;
    for (int i = 0; i < self->root_count; i++) {
        lg_move move = self->roots[i].move;
        if (i > 0 && lg_search_chess_root(self, root, move, i, depth, bar, bar + 1) <= bar)
            continue;
        int sound = score_of(self, root, move, depth, bar, SCORE_INFINITE);
        const candidate *seen =
            sound > bar && !self->stopped ? candidate_for(self, list, move) : NULL;
        double worth = seen ? expected_outlook(self, seen, depth, sound) + whim(self, move) : -1;
        /* A move that the shallower look favours must also stand up to the first search's depth. */
        int floor = best->score.centipawns - T(margin, 120);
        if (i > 0 && worth > top && depth < trusted_depth &&
            score_of(self, root, move, trusted_depth, floor, floor + 1) <= floor)
            continue;
        if (self->stopped)
            return;
        bar = lg_max(bar, sound - T(margin, 120));
        if (worth > top) {
            top = worth;
            lg_promote_root(self, i, 0);
        }
    }
}

void lg_set_traps(worker *self, lg_line *best)
{
    shortlist list = {0};
    lg_line sound = *best;
    sound.score.centipawns = self->roots[0].score;
    for (int depth = lg_max(3, best->depth - T(less, 2)); depth <= MAX_DEPTH && !self->stopped;
         depth++)
        weigh_moves(self, &list, depth, best->depth - 1, &sound);
    if (self->roots[0].move != best->moves[0]) {
        best->moves[0] = self->roots[0].move;
        best->length = 1;
    }
}
