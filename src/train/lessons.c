#include "train/lessons.h"

#include "base/error.h"
#include "eval/evaluator.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RANDOM_PLIES = 6, MOST_SEARCHES_A_GAME = 50, BYTES_PER_NODE = 512 };

static void describe(const void *data, size_t index, bool mirrored, example *seen)
{
    const lesson *taught = (const lesson *)data + index;
    lg_position position = sample_position(&taught->board, mirrored);
    LG_FASTEST(lg_kernel)->list_features(&seen->features, LG_NNUE_GUIDE, &position,
                                         taught->move_count);
    for (seen->count = 0; seen->count < 2; seen->count++)
        seen->outputs[seen->count] = (uint16_t)seen->count;
}

/* The loss is the cross-entropy, whose slope at each logit is just the error. */
static float judge(const void *data, size_t index, example *seen)
{
    const lesson *taught = (const lesson *)data + index;
    for (int side = 0; side < 2; side++) {
        float octaves = (float)taught->pn[taught->board.turn ^ side] / LG_PN_OCTAVE;
        seen->slopes[side] = 1 / (1 + expf(-seen->logits[side])) - exp2f(-octaves / LG_GUIDE_ROOT);
    }
    return (seen->slopes[0] * seen->slopes[0] + seen->slopes[1] * seen->slopes[1]) / 2;
}

objective guide_objective(void)
{
    return (objective){lg_nnue_shape_of(LG_NNUE_GUIDE, LG_GUIDE_WIDTH), describe, judge,
                       .row_limit = LG_NNUE_MAX_WEIGHT};
}

void teacher_draw(teacher *self, lesson drawn[BATCH_SIZE])
{
    int held = (int)(self->taught < LESSONS_KEPT ? self->taught : LESSONS_KEPT);
    for (int i = 0; i < BATCH_SIZE; i++)
        drawn[i] = self->ring[lg_random_below(&self->random, held)];
}

static void note_node(void *context, const lg_state *state, lg_node *node)
{
    teacher *self = context;
    self->noted[self->noted_count++] = (noted_node){*state, node};
}

bool teacher_init(teacher *self, const lg_nnue *guide, const lg_position *start, lg_tables *tables,
                  uint64_t search_nodes, uint64_t seed, lg_error *error)
{
    *self = (teacher){
        .tables = tables, .start = *start, .search_nodes = search_nodes, .random = {seed}};
    size_t most_nodes = search_nodes + LG_MAX_MOVES;
    if (!lg_search_init(&self->search, 1, most_nodes * BYTES_PER_NODE, error))
        return false;
    self->search.game.movegen = lg_movegen_for(start->rules.variant);
    self->search.guide = guide;
    self->search.observer = (lg_observer){note_node, self};
    self->noted = malloc(most_nodes * sizeof *self->noted);
    self->ring = malloc(LESSONS_KEPT * sizeof *self->ring);
    return (self->noted && self->ring) || lg_fail_memory(error);
}

void teacher_destroy(teacher *self)
{
    lg_search_destroy(&self->search);
    free(self->noted);
    free(self->ring);
}

static void play(teacher *self, lg_move choice)
{
    lg_state before = self->state;
    lg_passage passage;
    lg_move choices[LG_MAX_MOVES];
    lg_state_advance(&self->search.game, &before, choice, &self->state, &passage, choices);
}

static void start_game(teacher *self)
{
    /* Some games go without tables, as some users do. */
    self->search.game.tables = lg_random_below(&self->random, 8) ? self->tables : NULL;
    self->state = lg_state_of(&self->search.game, &self->start, self->start.halfmove_clock);
    self->searches_left = MOST_SEARCHES_A_GAME;
    self->stubbornness = 0.5 + 3 * lg_random_unit(&self->random);
    for (int plies = 1 + lg_random_below(&self->random, MOST_RANDOM_PLIES); plies > 0; plies--) {
        lg_move choices[LG_MAX_MOVES];
        int count = lg_state_choices(&self->search.game, &self->state, choices);
        if (count && self->state.clock < LG_FIFTY_MOVES)
            play(self, choices[lg_random_below(&self->random, count)]);
    }
}

static lg_edge total_up(const teacher *self, const lg_state *state, lg_node *node);

/* The size that an edge stands for. */
static lg_edge whole_edge(const teacher *self, const lg_state *state, lg_edge edge)
{
    if (lg_edge_is_won(edge))
        return edge;
    if (edge.note == 0) {
        for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
            edge.pn[color] = (lg_pn)lg_min(edge.pn[color] * 100 / LG_GUIDE_TRUST, LG_PN_INFINITE);
        return edge;
    }
    lg_state child;
    lg_passage passage;
    lg_move choices[LG_MAX_MOVES];
    lg_node *node;
    lg_state_advance(&self->search.game, state, edge.move, &child, &passage, choices);
    return !lg_graph_find(&self->search.graph, &child, &edge, &node) && node
               ? total_up(self, &child, node)
               : edge;
}

/* Turns a node's verdict from what is left to prove into the size of the whole, and marks it busy.
 */
static lg_edge total_up(const teacher *self, const lg_state *state, lg_node *node)
{
    lg_edge verdict = LG_LOAD(node->verdict);
    if (lg_edge_is_won(verdict) || verdict.busy)
        return verdict;
    lg_color chooser = lg_state_chooser(state);
    float sum = 1;
    int least = LG_PN_INFINITE;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = whole_edge(self, state, LG_LOAD(node->edges[i]));
        least = lg_min(least, edge.pn[chooser]);
        sum += lg_pn_decode(edge.pn[!chooser]);
    }
    verdict.pn[chooser] = lg_pn_encode(lg_pn_decode(least) + 1);
    verdict.pn[!chooser] = lg_pn_encode(sum);
    verdict.busy = 1;
    LG_STORE(node->verdict, verdict);
    return verdict;
}

static void add_lessons(teacher *self)
{
    for (size_t i = self->noted_count; i-- > 0;) {
        const lg_position *position = &self->noted[i].state.position;
        lg_edge verdict = total_up(self, &self->noted[i].state, self->noted[i].node);
        self->ring[self->taught++ % LESSONS_KEPT] =
            (lesson){sample_of(position, 0, 0),
                     (uint16_t)self->search.game.movegen->count(position),
                     {verdict.pn[0], verdict.pn[1]}};
    }
}

/* The attacker mostly plays its cheapest move, and the defender leans to what is dearest to beat.
 */
static bool play_on(teacher *self, lg_color attacker)
{
    lg_edge win;
    lg_node *node;
    if (lg_graph_find(&self->search.graph, &self->state, &win, &node) || !node)
        return false;
    double leaning = lg_state_chooser(&self->state) == attacker ? -4 : self->stubbornness;
    double best = -INFINITY;
    lg_move choice = LG_NO_MOVE;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        double luck = -log(-log(lg_random_unit(&self->random) + 1e-12) + 1e-12);
        double appeal = leaning * log(lg_pn_decode(edge.pn[attacker])) + luck;
        if (!lg_edge_settles(edge, attacker) && appeal > best) {
            best = appeal;
            choice = edge.move;
        }
    }
    if (choice)
        play(self, choice);
    return choice;
}

void teacher_teach(teacher *self)
{
    if (self->searches_left-- <= 0)
        start_game(self);
    lg_search_clear(&self->search);
    self->noted_count = 0;

    lg_move choices[LG_MAX_MOVES];
    int count = lg_state_choices(&self->search.game, &self->state, choices);
    lg_edge guess = lg_search_judge(&self->search, &self->state, count);
    lg_color favourite = guess.pn[LG_WHITE] <= guess.pn[LG_BLACK] ? LG_WHITE : LG_BLACK;
    lg_color attacker = lg_random_below(&self->random, 8) ? favourite : lg_opponent(favourite);
    lg_search_run(&self->search, &(lg_task){self->state, attacker, .nodes = self->search_nodes});
    add_lessons(self);
    if (play_on(self, favourite))
        play_on(self, favourite);
    else
        self->searches_left = 0;
}
