/* Iterative deepening at the root, for every variant. */
#include "base/clock.h"
#include "engine/search.h"
#include "engine/takeme.h"
#include "rules/move_list.h"

enum { DEPTHS_PAST_A_WIN = 2 };
/* On a crowded board, the quiescence search of a single move may never end. */
enum { MOST_NODES_AT_DEPTH_1 = 50000 };
enum { FIRST_WINDOW = 18, WINDOW_FROM_DEPTH = 4 };

static int favour_of(const search *shared, lg_move move)
{
    int index = lg_move_list_index(&shared->favoured, move);
    return index < 0 ? 0 : shared->favours[index];
}

static int shifted(int score, int by) { return is_decided(score) ? score : score + by; }

static void list_roots(worker *self)
{
    frame *root = root_frame(self);
    lg_move_list choices = self->search->allowed;
    root->legal = self->search->allowed.moves;
    root->legal_count = choices.count;
    if (root->position.rules.variant == LG_TAKEME)
        choices.count = keep_one_per_victim(&root->position, choices.moves, choices.count);
    lg_move tt_move = tt_probe(self->search->tt, root->position.key, 0).move;
    self->root_count = choices.count;
    for (int i = 0; i < choices.count; i++)
        if (choices.moves[i] == tt_move) {
            choices.moves[i] = choices.moves[0];
            choices.moves[0] = tt_move;
        }
    for (int i = 0; i < choices.count; i++)
        self->roots[i] =
            (root_move){choices.moves[i], -SCORE_INFINITE, -SCORE_INFINITE,
                        favour_of(self->search, choices.moves[i]), .pv = {1, {choices.moves[i]}}};
}

/* Moves a root move up to `place`, and keeps the order of the others. */
static void promote(root_move *roots, int index, int place)
{
    root_move moved = roots[index];
    memmove(&roots[place + 1], &roots[place], (size_t)(index - place) * sizeof *roots);
    roots[place] = moved;
}

/* Searches the root's moves from `first` on, and leaves the best of them in that place. */
static int search_roots(worker *self, int first, int depth, int alpha, int beta)
{
    frame *root = root_frame(self);
    int best = -SCORE_INFINITE;
    for (int i = first; i < self->root_count && best < beta; i++) {
        root_move *candidate = &self->roots[i];
        uint64_t nodes_before = self->nodes;
        int favour = candidate->favour;
        int score = self->search_root_move(self, root, candidate->move, i - first, depth,
                                           shifted(alpha, -favour), shifted(beta, -favour));
        score = shifted(score, favour);
        candidate->nodes += self->nodes - nodes_before;
        if (self->stopped)
            break;
        self->has_move = true;
        best = lg_max(best, score);
        if (score > alpha) {
            alpha = candidate->score = score;
            copy_pv(&candidate->pv, &root->pv);
            promote(self->roots, i, first);
        }
    }
    return best;
}

/* Aspiration windows: narrow round the last score, and widened when the score leaves them. */
static void search_line(worker *self, int rank)
{
    int expected = self->roots[rank].previous_score, margin = FIRST_WINDOW;
    bool narrow = self->depth >= WINDOW_FROM_DEPTH && !is_decided(expected);
    int alpha = narrow ? expected - margin : -SCORE_INFINITE;
    int beta = narrow ? expected + margin : SCORE_INFINITE;
    for (int less = 0;; margin *= 2) {
        int score = search_roots(self, rank, self->depth - less, alpha, beta);
        /* A move that fails high is good already, and its exact score is not worth full depth. */
        less = score >= beta && !is_decided(score) ? lg_min(less + 1, 2) : 0;
        if (self->stopped || (score > alpha && score < beta))
            break;
        bool wide = is_decided(score) || margin > 1000;
        if (score <= alpha)
            alpha = wide ? -SCORE_INFINITE : score - margin;
        else
            beta = wide ? SCORE_INFINITE : score + margin;
    }
    int place = rank;
    while (place > 0 && self->roots[place - 1].score < self->roots[rank].score && !self->stopped)
        place--;
    promote(self->roots, rank, place);
}

static int contempt_after(const search *shared, const pv_line *pv)
{
    lg_position position = *lg_game_position(shared->game);
    for (int i = 0; i < pv->length; i++)
        lg_play(&position, pv->moves[i]);
    return contempt_in(&shared->opponent, &position);
}

void lg_describe_root(const worker *self, int rank, int depth, lg_line *line)
{
    const search *shared = self->search;
    const root_move *root = &self->roots[rank];
    const lg_position *position = lg_game_position(shared->game);
    /* The score that is shown is the board's, without favour or contempt. */
    int score = shared->is_known_draw ? 0 : shifted(root->score, -root->favour);
    if (self->plays_opponent && score != 0 && !is_decided(score))
        score -= contempt_after(shared, &root->pv);
    *line = (lg_line){
        .rank = rank + 1,
        .depth = depth,
        .selective_depth = self->selective_depth,
        .score = lg_score_of(score, position->rules.variant),
        .nodes = lg_search_nodes(shared),
        .table_hits = self->table_hits,
        .time_ms = (lg_now_us() - shared->started_us) / 1000,
        .hash_permille = lg_tt_permille(shared->tt),
        .length = root->pv.length,
    };
    for (int i = 1; i < shared->options->threads; i++)
        line->table_hits += shared->workers[i].shared_table_hits;
    memcpy(line->moves, root->pv.moves, (size_t)root->pv.length * sizeof(lg_move));
}

static void report(const worker *self, int lines, int depth)
{
    const lg_search_hooks *hooks = self->search->hooks;
    for (int rank = 0; rank < lines && hooks->on_line; rank++) {
        lg_line line;
        lg_describe_root(self, rank, depth, &line);
        hooks->on_line(hooks->context, &line);
    }
}

typedef struct {
    lg_move move;
    int stable;  /* iterations for which the move has stood */
    int decided; /* and for which every line has been decided */
} trend;

static bool has_thought_enough(worker *self, int lines, trend *seen)
{
    search *shared = self->search;
    const root_move *best = &self->roots[0];
    seen->stable = best->move == seen->move ? seen->stable + 1 : 0;
    seen->move = best->move;
    bool decided = is_decided(best->score) && is_decided(self->roots[lines - 1].score);
    seen->decided = decided ? seen->decided + 1 : 0;

    uint64_t enough = shared->limits->enough_nodes;
    bool timed = shared->budget.usual != INT64_MAX;
    bool limited = shared->budget.most != INT64_MAX || shared->node_limit != UINT64_MAX;
    if ((limited && seen->decided > DEPTHS_PAST_A_WIN) || self->depth >= self->sight ||
        (timed && shared->allowed.count == 1) || (enough && self->nodes >= enough))
        return true;
    if (!timed)
        return false;
    double share = (double)best->nodes / (double)self->nodes;
    double factor = lg_time_factor(root_frame(self)->position.rules.variant, seen->stable, share,
                                   best->previous_score - best->score);
    return (double)lg_search_time_used(shared) >= factor * (double)shared->budget.usual;
}

void lg_iterate(worker *self, lg_line *best)
{
    search *shared = self->search;
    list_roots(self);
    int lines = self->is_main ? lg_min(shared->options->lines, self->root_count) : 1;
    int last_depth =
        shared->limits->depth > 0 ? lg_min(shared->limits->depth, MAX_DEPTH) : MAX_DEPTH;
    int finished = 0;
    trend seen = {0};
    self->stopped = false;
    self->swamped_at = self->nodes + MOST_NODES_AT_DEPTH_1;
    for (self->depth = 1; self->depth <= last_depth; self->depth++) {
        self->selective_depth = 0;
        for (int i = 0; i < self->root_count; i++)
            self->roots[i].previous_score = self->roots[i].score;
        for (int rank = 0; rank < lines && !self->stopped; rank++)
            search_line(self, rank);
        if (self->stopped)
            break;
        finished = self->depth;
        if (self->is_main) {
            report(self, lines, finished);
            if (has_thought_enough(self, lines, &seen))
                break;
        }
    }
    if (!best)
        return;
    /* An unfinished iteration may have changed the move, and the last report must name it. */
    finished = lg_max(finished, 1);
    if (!self->has_move)
        self->roots[0].score = self->roots[0].favour;
    if (self->stopped)
        report(self, 1, finished);
    lg_describe_root(self, 0, finished, best);
}
