/* One search: what its threads share, and what each keeps to itself. */
#pragma once

#include "base/random.h"
#include "engine/levels.h"
#include "engine/opponent.h"
#include "engine/timing.h"
#include "engine/transposition.h"
#include "eval/evaluator.h"
#include "rules/movegen.h"
#include "rules/outcome.h"

#include <largesse/book.h>
#include <largesse/people.h>
#include <largesse/solver.h>

/* A principal variation. */
typedef struct pv_line {
    int length;
    lg_move moves[LG_MAX_LINE];
} pv_line;

typedef struct worker worker;
typedef struct frame frame;

typedef struct search {
    const lg_game *game;
    const lg_engine_options *options;
    const lg_limits *limits;
    const lg_search_hooks *hooks;
    lg_move_list allowed; /* the root's moves */
    bool is_narrowed;     /* the caller has named them */
    lg_move_list favoured;
    uint8_t favours[LG_MAX_MOVES]; /* centipawns that are added to those moves' scores */
    transposition_table *tt;
    const lg_nnue *network;   /* NULL for the hand-made evaluation */
    struct lg_tables *tables; /* NULL below full strength */
    lg_book *book;            /* NULL unless it is to be played from */
    lg_solver *solver;        /* likewise */
    lg_people *people;        /* NULL unless the move depends on how people play */
    uint64_t proof_nodes;
    opponent_model opponent;
    bool is_known_draw;
    handicap handicap;
    uint64_t game_seed;
    uint64_t node_limit;
    time_budget budget;
    int64_t started_us;
    int64_t clock_started_us; /* later than the start, after pondering */
    worker *workers;
    atomic_bool stopped;
} search;

/* A history of moves that worked, by the kind of man that moves and where it goes. */
typedef int16_t move_history[6][64];

/* One ply of the line that is being searched. */
struct frame {
    lg_position position;
    int ply;
    int evaluation;
    int reduction;              /* the LMR with which `move` is being searched */
    int cutoffs;                /* among the nodes at this ply, since the grandparent began */
    lg_bitboard attacked;       /* by the other side, or 0 if nobody has asked */
    lg_move move;               /* the one being searched from here */
    lg_move killer;             /* a quiet move that refuted a sibling */
    lg_move excluded;           /* left out of a singular search */
    move_history *continuation; /* the history of moves that follow `move` */
    const lg_move *legal;       /* Take Me: the moves among which a victim's owner picks */
    int legal_count;
    pv_line pv;
};

typedef struct root_move {
    lg_move move;
    int score, previous_score; /* both with its favour */
    int favour;
    uint64_t nodes;
    pv_line pv;
} root_move;

enum { PATTERNS = 4, PATTERN_SLOTS = 1 << 13 };

/* The history heuristics, which each thread keeps through a game. */
typedef struct histories {
    move_history by_target[2][2]; /* by side, then whether the destination is attacked */
    int16_t butterfly[2][64 * 64];
    move_history captures[2][6]; /* by side, then victim */
    move_history continuation[2][6][64];
    int16_t corrections[2][PATTERNS][PATTERN_SLOTS]; /* see correction.h */
} histories;

/* Each game's own search: the score of the root's `index`th move, to a depth in whole plies. */
typedef int root_search(worker *self, frame *root, lg_move move, int index, int depth, int alpha,
                        int beta);
root_search lg_search_antichess_root, lg_search_chess_root_portable, lg_search_chess_root_bmi2;

enum { FRAMES_BEFORE_ROOT = 2, RECENT_EVALUATIONS = 1 << 14 };

struct worker {
    lg_evaluator evaluator;
    search *search;
    const lg_movegen *movegen;
    root_search *search_root_move;
    bool is_main; /* the main thread is the caller's: it watches the limits and reports */
    bool stopped;
    bool has_move;       /* a search cannot stop before it has one */
    uint64_t swamped_at; /* the nodes past which even a first iteration may be stopped */
    bool plays_opponent;
    int sight, noise;
    int table_men; /* 0 without tablebases */
    int depth, selective_depth;
    uint64_t nodes, next_poll, table_hits;
    _Atomic uint64_t shared_nodes, shared_table_hits; /* copied at each poll, for the main thread */
    int root_count;
    root_move roots[LG_MAX_MOVES];
    frame frames[FRAMES_BEFORE_ROOT + MAX_PLY + 3];
    histories histories;
    uint64_t evaluations[RECENT_EVALUATIONS]; /* a key, with a score for its lowest 16 bits */
    uint8_t logs[LG_MAX_MOVES + 1];           /* 16 times the natural logarithm */
};

/* Deepens until a limit. The main thread's `best` gets the result; a helper passes NULL. */
void lg_iterate(worker *self, lg_line *best);

void lg_describe_root(const worker *self, int rank, int depth, lg_line *line);

/* After lg_iterate(), puts first the move that does best against a person. False if time ran out.
 */
bool lg_set_trap(worker *self);

/*
 * True if the game is over or the book or the tablebases settle the move; it has then been
 * reported. Otherwise it may still narrow `shared->allowed`, to the moves that keep a known result,
 * or at a lower level to an opening that people play.
 */
bool lg_answer_from_knowledge(search *shared, lg_line *best);

/* In the first moves of a game with the book, favours some root moves by the seed and the book. */
void lg_vary_opening(search *shared);

/* Shares the time between alpha-beta and proof search. There must be an allowed move. */
void lg_run_stages(search *shared, lg_line *best);

/* The stage of a lower level of chess: it draws its move from the model of people. */
void lg_imitate(search *shared, lg_line *best);

void lg_worker_begin(worker *self, search *shared, bool is_main);
void lg_worker_poll(worker *self);
bool lg_worker_repeats(const worker *self, const frame *node);

/* Time on the engine's own clock, which stands at zero while it ponders. */
int64_t lg_search_time_used(search *shared);
uint64_t lg_search_nodes(const search *shared);

static inline void lg_report_line(const search *shared, const lg_line *line)
{
    if (shared->hooks->on_line)
        shared->hooks->on_line(shared->hooks->context, line);
}

LG_INLINE frame *root_frame(worker *self) { return &self->frames[FRAMES_BEFORE_ROOT]; }

/* Counts a node; false if the search must unwind, and then no score means anything. */
LG_INLINE bool enter_node(worker *self, frame *node)
{
    node->pv.length = 0;
    self->selective_depth = lg_max(self->selective_depth, node->ply);
    if (LG_UNLIKELY(++self->nodes >= self->next_poll))
        lg_worker_poll(self);
    return !self->stopped;
}

LG_INLINE frame *make_move(worker *self, frame *node, lg_move move)
{
    const lg_position *position = &node->position;
    self->movegen->play(position, move, &node[1].position);
    __builtin_prefetch(tt_bucket(self->search->tt, node[1].position.key));
    __builtin_prefetch(&self->evaluations[node[1].position.key % RECENT_EVALUATIONS]);
    node->move = move;
    node->continuation =
        &self->histories.continuation[position->turn][lg_man_on(position, lg_move_from(move))]
                                     [lg_move_to(move)];
    return node + 1;
}

LG_INLINE void copy_pv(pv_line *to, const pv_line *from)
{
    to->length = from->length;
    memcpy(to->moves, from->moves, (size_t)from->length * sizeof(lg_move));
}

/* The node's PV becomes `move` and then its child's. */
LG_INLINE void update_pv(frame *node, lg_move move)
{
    node->pv.moves[0] = move;
    memcpy(node->pv.moves + 1, node[1].pv.moves, (size_t)node[1].pv.length * sizeof(lg_move));
    node->pv.length = node[1].pv.length + 1;
}

LG_INLINE bool is_drawn_by_history(const worker *self, const frame *node)
{
    int clock = node->position.halfmove_clock;
    return clock >= 4 && (clock >= LG_FIFTY_MOVES || lg_worker_repeats(self, node));
}

/* An evaluation cache: leaves are not in the TT, yet a quarter have only just been judged. */
LG_INLINE int recall_evaluation(worker *self, const lg_position *position)
{
    uint64_t *recent = &self->evaluations[position->key % RECENT_EVALUATIONS];
    if ((*recent ^ position->key) >> 16)
        *recent = position->key >> 16 << 16 | (uint16_t)lg_evaluate(&self->evaluator, position);
    return (int16_t)*recent;
}

/* A lower level misjudges each position by the same amount all through a game. */
LG_INLINE int evaluate(worker *self, const lg_position *position)
{
    int score = recall_evaluation(self, position);
    if (self->plays_opponent) {
        const opponent_model *model = &self->search->opponent;
        int contempt = contempt_in(model, position);
        score += position->turn == model->engine ? contempt : -contempt;
    }
    if (LG_UNLIKELY(self->noise)) {
        score = lg_handicap_habit(&self->search->handicap, position, score);
        lg_random random = {position->key ^ self->search->game_seed};
        score += lg_random_below(&random, self->noise);
        score -= lg_random_below(&random, self->noise);
    }
    return score;
}
