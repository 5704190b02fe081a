#include "train/teacher.h"

#include "base/error.h"
#include "rules/attacks.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RANDOM_PLIES = 6, MOST_SEARCHES_A_GAME = 50, BYTES_PER_NODE = 512 };

static void *lesson_at(const teacher *self, uint64_t index)
{
    return self->ring + index % LESSONS_KEPT * self->lesson_size;
}

void teacher_draw(teacher *self, void *drawn)
{
    int held = (int)(self->taught < LESSONS_KEPT ? self->taught : LESSONS_KEPT);
    for (size_t i = 0; i < BATCH_SIZE; i++)
        memcpy((char *)drawn + i * self->lesson_size,
               lesson_at(self, (uint64_t)lg_random_below(&self->random, held)), self->lesson_size);
}

static bool is_held_out(const teacher *self, const lg_state *state)
{
    for (size_t i = 0; i < self->options.held_out_count; i++)
        if (self->options.held_out[i] == state->position.key)
            return true;
    return false;
}

static void note_node(void *context, const lg_state *state, lg_node *node)
{
    teacher *self = context;
    self->noted[self->noted_count++] = (noted_node){*state, node};
}

/* The searches have no policy, so that the guide judges every move. */
bool teacher_init(teacher *self, const teacher_options *options, lg_error *error)
{
    *self = (teacher){.options = *options,
                      .random = {options->seed},
                      .lesson_size = options->of_moves ? sizeof(move_lesson) : sizeof(lesson)};
    size_t most_nodes = options->search_nodes + LG_MAX_MOVES;
    if (!lg_search_init(&self->search, 1, most_nodes * BYTES_PER_NODE, error))
        return false;
    self->search.game.movegen = lg_movegen_for(options->start.rules.variant);
    self->search.guide = options->guide;
    self->search.observer = (lg_observer){note_node, self};
    self->noted = malloc(most_nodes * sizeof *self->noted);
    self->ring = malloc(LESSONS_KEPT * self->lesson_size);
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
    if (is_held_out(self, &self->state))
        self->searches_left = 0;
}

static void start_game(teacher *self)
{
    /* Some games go without tables, as some users do. */
    self->search.game.tables = lg_random_below(&self->random, 8) ? self->options.tables : NULL;
    const lg_position *start = &self->options.start;
    self->state = lg_state_of(&self->search.game, start, start->halfmove_clock);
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
    if (edge.note <= LG_EDGE_JUDGED) {
        for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
            edge.pn[color] = lg_size_guessed(edge.pn[color]);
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

static lesson lesson_of(const teacher *self, const lg_position *position, const lg_pn sizes[2])
{
    return (lesson){sample_of(position, 0, 0),
                    (uint16_t)self->search.game.movegen->count(position),
                    {sizes[0], sizes[1]}};
}

static void add_move_lesson(teacher *self, const noted_node *noted)
{
    const lg_position *position = &noted->state.position;
    const lg_node *node = noted->node;
    lg_edge first = LG_LOAD(node->edges[0]);
    if (lg_is_capture(position, first.move))
        return;
    lg_pn pn[2];
    lg_guess(self->search.guide, position, self->search.game.movegen->count(position), pn);
    move_lesson *taught = lesson_at(self, self->taught++);
    taught->guessed =
        lesson_of(self, position, (lg_pn[]){lg_size_guessed(pn[0]), lg_size_guessed(pn[1])});
    taught->count = 0;
    for (int i = 0; i < node->count; i++) {
        if (lg_random_below(&self->random, node->count - i) >= LESSON_MOVES - taught->count)
            continue;
        lg_edge edge = LG_LOAD(node->edges[i]);
        taught->moves[taught->count] = edge.move;
        memcpy(taught->sizes[taught->count++], whole_edge(self, &noted->state, edge).pn, sizeof pn);
    }
}

static void add_lessons(teacher *self)
{
    for (size_t i = 0; i < self->noted_count; i++)
        if (is_held_out(self, &self->noted[i].state))
            return;
    for (size_t i = self->noted_count; i-- > 0;) {
        const noted_node *noted = &self->noted[i];
        lg_edge verdict = total_up(self, &noted->state, noted->node);
        if (self->options.of_moves)
            add_move_lesson(self, noted);
        else
            *(lesson *)lesson_at(self, self->taught++) =
                lesson_of(self, &noted->state.position, verdict.pn);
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
    if (self->searches_left <= 0)
        start_game(self);
    if (self->searches_left-- <= 0)
        return;
    lg_search_clear(&self->search);
    self->noted_count = 0;

    lg_move choices[LG_MAX_MOVES];
    int count = lg_state_choices(&self->search.game, &self->state, choices);
    lg_edge guess = lg_search_judge(&self->search, &self->state, count);
    lg_color favourite = guess.pn[LG_WHITE] <= guess.pn[LG_BLACK] ? LG_WHITE : LG_BLACK;
    lg_color attacker = lg_random_below(&self->random, 8) ? favourite : lg_opponent(favourite);
    lg_search_run(&self->search,
                  &(lg_task){self->state, attacker, .nodes = self->options.search_nodes});
    add_lessons(self);
    if (play_on(self, favourite))
        play_on(self, favourite);
    else
        self->searches_left = 0;
}
