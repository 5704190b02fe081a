#include "match/likeness.h"

#include "base/random.h"
#include "eval/evaluator.h"
#include "people/accuracy.h"
#include "rules/attacks.h"

static const double blunder = 0.25; /* of a point */

/* A move that a person made. */
typedef struct turn {
    const lg_game *game;
    int ply;
} turn;

typedef LG_ARRAY(turn) turn_list;

typedef struct trial {
    const likeness_setup *setup;
    lg_engine *level, *judge;
    likeness *found;
} trial;

static bool is_of_level(int rating, int level)
{
    int half_step = (lg_level_rating(LG_MIN_LEVEL + 1) - lg_level_rating(LG_MIN_LEVEL)) / 2;
    int above = rating - lg_level_rating(level);
    return above >= -half_step && above < half_step;
}

/* In a random order. */
static bool list_turns(const rated_games *games, int level, turn_list *turns, lg_error *error)
{
    lg_random random = {0};
    for (size_t i = 0; i < games->kept.count; i++) {
        const rated_game *rated = &games->kept.items[i];
        for (int ply = OPENING_PLIES; ply < rated->game.plies; ply++) {
            if (!is_of_level(rated->ratings[rated->game.positions[ply].turn], level) ||
                rated->game.moves[ply] == LG_NULL_MOVE)
                continue;
            if (!LG_ARRAY_PUSH(turns, ((turn){0}), error))
                return false;
            turn *place = &turns->items[lg_random_below(&random, (int)turns->count)];
            turns->items[turns->count - 1] = *place;
            *place = (turn){&rated->game, ply};
        }
    }
    return true;
}

/* It borrows from the whole game. */
static lg_game game_before(turn due)
{
    lg_game so_far = *due.game;
    so_far.plies = due.ply;
    return so_far;
}

static lg_line think_afresh(lg_engine *engine, const lg_game *game, lg_limits limits)
{
    lg_line best;
    lg_engine_new_game(engine);
    lg_engine_search(engine, game, &limits, NULL, &best);
    return best;
}

static lg_move move_of_level(const trial *self, const lg_game *game)
{
    return think_afresh(self->level, game, (lg_limits){0}).moves[0];
}

static double loss_of(const trial *self, const lg_game *game, const lg_line *best, lg_move move)
{
    if (move == best->moves[0])
        return 0;
    lg_limits limits = {.depth = best->depth,
                        .nodes = self->setup->judge_nodes,
                        .only_moves = &(lg_move_list){1, {move}}};
    lg_line line;
    lg_engine_search(self->judge, game, &limits, NULL, &line);
    return fmax(0, lg_expected_score(best->score.centipawns) -
                       lg_expected_score(line.score.centipawns));
}

static void count_loss(error_counts *counts, double loss)
{
    counts->lost += loss;
    counts->blunders += loss >= blunder;
}

static void judge_turn(const trial *self, turn due)
{
    lg_game game = game_before(due);
    lg_move played = due.game->moves[due.ply], drawn = move_of_level(self, &game);
    lg_line best = think_afresh(self->judge, &game, (lg_limits){.nodes = self->setup->judge_nodes});
    double loss = loss_of(self, &game, &best, played);
    self->found->positions++;
    count_loss(&self->found->people, loss);
    count_loss(&self->found->level, drawn == played ? loss : loss_of(self, &game, &best, drawn));
}

static bool can_mate(const lg_position *position, int moves);

/* Within so many moves, of which this is the first. */
static bool forces_mate(lg_position position, lg_move move, int moves)
{
    lg_play(&position, move);
    if (moves == 1)
        return lg_checkers(&position) && lg_perft(&position, 1) == 0;
    lg_move_list replies;
    lg_legal_moves(&position, &replies);
    for (int i = 0; i < replies.count; i++) {
        lg_position next = position;
        lg_play(&next, replies.moves[i]);
        if (!can_mate(&next, moves - 1))
            return false;
    }
    return replies.count > 0 || lg_checkers(&position);
}

static bool can_mate(const lg_position *position, int moves)
{
    lg_move_list list;
    lg_legal_moves(position, &list);
    for (int i = 0; i < list.count; i++)
        if (forces_mate(*position, list.moves[i], moves))
            return true;
    return false;
}

static void try_mate(const trial *self, turn due, int most_chances)
{
    lg_game game = game_before(due);
    const lg_position *position = lg_game_position(&game);
    likeness *found = self->found;
    int moves = 1;
    while (moves <= LONGEST_MATE && !can_mate(position, moves))
        moves++;
    if (moves > LONGEST_MATE || found->mate_chances[moves - 1] == most_chances)
        return;
    found->mate_chances[moves - 1]++;
    found->people.missed_mates[moves - 1] +=
        !forces_mate(*position, due.game->moves[due.ply], moves);
    found->level.missed_mates[moves - 1] +=
        !forces_mate(*position, move_of_level(self, &game), moves);
}

/* The side to move has a queen or a rook, and the other only its king. */
static bool is_king_hunt(const lg_position *position)
{
    return !lg_several(position->by_color[!position->turn]) &&
           (position->by_piece[LG_QUEEN] | position->by_piece[LG_ROOK]);
}

static void count_ending(error_counts *counts, const lg_game *game, int from_ply)
{
    lg_reason reason = lg_game_outcome(game).reason;
    if (reason == LG_REASON_CHECKMATE) {
        counts->mates++;
        counts->moves_to_mate += (game->plies - from_ply + 1) / 2;
    } else if (reason == LG_REASON_STALEMATE) {
        counts->stalemates++;
    } else {
        counts->other_draws++;
    }
}

/* Where a hunt began that people played to its end, the level plays it out for both sides. */
static bool try_ending(const trial *self, turn due, int most_endings, lg_error *error)
{
    const lg_position *start = &due.game->positions[due.ply];
    const error_counts *so_far = &self->found->people;
    if (!is_king_hunt(start) || is_king_hunt(start - 2) ||
        lg_game_outcome(due.game).result == LG_ONGOING ||
        so_far->mates + so_far->stalemates + so_far->other_draws == most_endings)
        return true;
    lg_game game;
    bool worked = lg_game_init(&game, start, error);
    while (worked && lg_game_outcome(&game).result == LG_ONGOING)
        worked = lg_game_play(&game, move_of_level(self, &game), error);
    if (worked) {
        count_ending(&self->found->people, due.game, due.ply);
        count_ending(&self->found->level, &game, 0);
    }
    lg_game_destroy(&game);
    return worked;
}

static bool try_turns(const trial *self, const turn_list *turns, lg_error *error)
{
    int positions = self->setup->positions, others = (positions + 9) / 10;
    for (size_t i = 0; i < turns->count; i++) {
        if (lg_cancelled(&self->setup->cancel))
            return lg_fail_cancelled(error);
        if (self->found->positions < positions)
            judge_turn(self, turns->items[i]);
        if (self->found->mate_chances[0] < others || self->found->mate_chances[1] < others)
            try_mate(self, turns->items[i], others);
        if (!try_ending(self, turns->items[i], others, error))
            return false;
    }
    return true;
}

static lg_engine *engine_at(int level, lg_error *error)
{
    lg_engine_options options = lg_engine_defaults();
    options.level = level;
    options.hash_mb = 1;
    return lg_engine_create(&options, error);
}

bool likeness_measure(const likeness_setup *setup, int level, likeness *found, lg_error *error)
{
    *found = (likeness){0};
    trial self = {setup, engine_at(level, error), engine_at(LG_MAX_LEVEL, error), found};
    turn_list turns = {0};
    bool worked = self.level && self.judge && list_turns(setup->games, level, &turns, error) &&
                  try_turns(&self, &turns, error);
    free(turns.items);
    lg_engine_destroy(self.level);
    lg_engine_destroy(self.judge);
    return worked;
}
