/* Finding, grading and checking puzzles. */
#include "base/array.h"
#include "base/clock.h"
#include "base/compiler.h"
#include "coach/coach.h"
#include "coach/exercise.h"
#include "proof/strategy.h"
#include "rules/bitboard.h"

#include <largesse/fen.h>
#include <largesse/puzzle.h>

#include <math.h>

enum {
    SHORTEST_LINE = 4,
    SHORTEST_COIN_TOSS = 10, /* a choice between two moves has to be deep to be a puzzle */
    LONGEST_LINE = 32,
    LARGEST_PROOF = 2000, /* no person could be sure of more */
    PLIES_BETWEEN_PUZZLES = 10,
    ENDGAME_MEN = 6,
    SELF_PLAY_NODES = 400,
    MOVES_PER_SLIP = 8, /* a puzzle needs someone to go wrong */
    SELF_PLAY_PLIES = 160,
    RANDOM_OPENING_PLIES = 6,
    QUICKEST_NODES = 100000,

};

static bool solves(const lg_puzzle *puzzle, lg_move move)
{
    for (int i = 0; i < puzzle->solution_count; i++)
        if (puzzle->solutions[i] == move)
            return true;
    return false;
}

static bool must_capture(const lg_position *position, const lg_move_list *legal)
{
    return legal->count > 0 && lg_move_victim(position, legal->moves[0]) != LG_NO_SQUARE;
}

static unsigned key_themes(const lg_puzzle *puzzle)
{
    lg_move key = puzzle->line.moves[0];
    lg_position after = puzzle->position;
    lg_move_list replies;
    bool captures = lg_proof_play(&after, key);
    lg_legal_moves(&after, &replies);
    lg_theme kind = captures                         ? LG_THEME_CAPTURE
                    : must_capture(&after, &replies) ? LG_THEME_OFFER
                                                     : LG_THEME_QUIET;
    bool under = lg_move_promotion(key) != LG_NO_PIECE &&
                 !solves(puzzle, lg_move_of(lg_move_from(key), lg_move_to(key), LG_QUEEN));
    return 1U << kind | (unsigned)under << LG_THEME_UNDERPROMOTION |
           (unsigned)(lg_count_men(&puzzle->position) <= ENDGAME_MEN) << LG_THEME_ENDGAME;
}

/* Difficulty grows with the choices to make, the quiet moves to find and the proof's size. */
void lg_puzzle_describe(lg_puzzle *puzzle, uint64_t proof_size)
{
    lg_position position = puzzle->position;
    double difficulty = log2((double)proof_size + 1);
    bool chain = true;
    puzzle->themes = key_themes(puzzle);
    for (int ply = 0; ply < puzzle->line.length; ply++) {
        lg_move move = puzzle->line.moves[ply];
        lg_move_list legal;
        lg_legal_moves(&position, &legal);
        bool captured = lg_proof_play(&position, move);
        if (ply % 2 == 0) {
            difficulty += legal.count > 1;
            if (lg_move_promotion(move) != LG_NO_PIECE)
                puzzle->themes |= 1U << LG_THEME_PROMOTION;
        } else if (!captured) {
            difficulty += 1.5;
            chain = false;
        }
        if (lg_move_kind(move) == LG_MOVE_EN_PASSANT)
            puzzle->themes |= 1U << LG_THEME_EN_PASSANT;
    }
    if (lg_position_outcome(&position).reason == LG_REASON_STALEMATE)
        puzzle->themes |= 1U << LG_THEME_STALEMATE;
    puzzle->themes |= (unsigned)chain << LG_THEME_CHAIN;
    puzzle->grade = lg_clamp((int)(difficulty / 4), 1, LG_MAX_GRADE);
}

/* Lists the solutions, or none as soon as a move stays open or too many win. */
static bool find_solutions(lg_coach *coach, lg_puzzle *puzzle, const lg_move_list *legal,
                           lg_effort effort, lg_error *error)
{
    int most = lg_min(LG_MAX_PUZZLE_SOLUTIONS, lg_max(1, legal->count / 3));
    for (int i = 0; i < legal->count; i++) {
        lg_verdict verdict;
        if (!lg_coach_judge_move(coach, &puzzle->position, legal->moves[i], effort, &verdict,
                                 error))
            return false;
        if (verdict.most < LG_WIN)
            continue;
        if (verdict.least < LG_WIN || puzzle->solution_count == most) {
            puzzle->solution_count = 0;
            break;
        }
        puzzle->solutions[puzzle->solution_count++] = legal->moves[i];
    }
    return true;
}

static bool ends_in_win(const lg_puzzle *puzzle)
{
    lg_position position = puzzle->position;
    for (int ply = 0; ply < puzzle->line.length; ply++)
        lg_play(&position, puzzle->line.moves[ply]);
    return lg_position_outcome(&position).result == lg_win_for(puzzle->position.turn);
}

/* Leaves the puzzle without solutions unless its position makes a good one. */
static bool compose(lg_coach *coach, lg_puzzle *puzzle, uint64_t nodes, lg_error *error)
{
    const lg_position *position = &puzzle->position;
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    /* In Take Me a capture is not the mover's choice alone. */
    if (legal.count < 2 || (position->rules.variant == LG_TAKEME && must_capture(position, &legal)))
        return true;
    lg_effort effort = {.question = LG_ASK_WIN, .nodes = nodes};
    lg_verdict win;
    if (!lg_coach_judge(coach, position, effort, &win, error))
        return false;
    if (win.least < LG_WIN || win.proof_size > LARGEST_PROOF)
        return true;
    if (!find_solutions(coach, puzzle, &legal, effort, error))
        return false;
    if (puzzle->solution_count == 0)
        return true;

    lg_verdict quickest;
    effort.quickest = true;
    if (!lg_coach_judge(coach, position, effort, &quickest, error))
        return false;
    win = quickest.least == LG_WIN ? quickest : win;
    puzzle->line = win.line;
    lg_coach_extend(coach, position, &puzzle->line);
    int length = puzzle->line.length;
    if (length < (legal.count == 2 ? SHORTEST_COIN_TOSS : SHORTEST_LINE) || length > LONGEST_LINE ||
        win.proof_size > LARGEST_PROOF || !ends_in_win(puzzle))
        puzzle->solution_count = 0;
    else
        lg_puzzle_describe(puzzle, win.proof_size ? win.proof_size : (uint64_t)length);
    return true;
}

bool lg_puzzles_mine(lg_coach *coach, const lg_game *game, uint64_t nodes, lg_puzzles *puzzles,
                     lg_error *error)
{
    if (game->positions->rules.variant == LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "puzzles come only from games of antichess");
    /* The next few moves of a win that has given a puzzle would only give it again. */
    int free_from[2] = {0, 0};
    for (int ply = 0; ply <= game->plies; ply++) {
        lg_puzzle puzzle = {.position = game->positions[ply]};
        if (ply < free_from[puzzle.position.turn])
            continue;
        if (!compose(coach, &puzzle, nodes, error))
            return false;
        if (puzzle.solution_count == 0)
            continue;
        puzzle.missed = ply < game->plies && !solves(&puzzle, game->moves[ply]);
        if (!puzzle.missed)
            free_from[puzzle.position.turn] = ply + PLIES_BETWEEN_PUZZLES;
        if (!LG_ARRAY_PUSH(puzzles, puzzle, error))
            return false;
    }
    return true;
}

bool lg_puzzles_self_play(lg_coach *coach, lg_rules rules, uint64_t seed, lg_game *game,
                          lg_error *error)
{
    lg_position start = lg_position_start(rules);
    lg_random random = {lg_mix(seed)};
    lg_coach_forget(coach);
    if (!lg_game_init(game, &start, error))
        return false;
    while (game->plies < SELF_PLAY_PLIES && lg_game_outcome(game).result == LG_ONGOING) {
        lg_move_list legal;
        lg_line best;
        lg_legal_moves(lg_game_position(game), &legal);
        best.moves[0] = legal.moves[lg_random_below(&random, legal.count)];
        bool thinks =
            game->plies >= RANDOM_OPENING_PLIES && lg_random_below(&random, MOVES_PER_SLIP);
        if (thinks && legal.count > 1 &&
            !lg_coach_evaluate(coach, game, &(lg_limits){.nodes = SELF_PLAY_NODES}, &best, error))
            return false;
        if (!lg_game_play(game, best.moves[0], error))
            return false;
    }
    return true;
}

static bool verify_move(lg_coach *coach, const lg_position *position, lg_move move, bool should_win,
                        uint64_t nodes, lg_error *error)
{
    lg_effort effort = {.question = LG_ASK_WIN, .nodes = nodes};
    lg_verdict verdict;
    char uci[LG_UCI_SIZE];
    if (!lg_coach_judge_move(coach, position, move, effort, &verdict, error))
        return false;
    return (should_win ? verdict.least == LG_WIN : verdict.most < LG_WIN) ||
           lg_proof_fault(error, position, "%s is not proved %s", lg_move_to_uci(move, uci),
                          should_win ? "to win" : "to miss the win");
}

bool lg_puzzle_verify(lg_coach *coach, const lg_puzzle *puzzle, uint64_t nodes, lg_error *error)
{
    lg_coach_forget(coach);
    lg_position position = puzzle->position;
    lg_move_list legal;
    lg_legal_moves(&position, &legal);
    for (int i = 0; i < legal.count; i++)
        if (!verify_move(coach, &position, legal.moves[i], solves(puzzle, legal.moves[i]), nodes,
                         error))
            return false;
    for (int ply = 0; ply < puzzle->line.length; lg_play(&position, puzzle->line.moves[ply++]))
        if (ply % 2 == 0 &&
            !verify_move(coach, &position, puzzle->line.moves[ply], true, nodes, error))
            return false;
    return ends_in_win(puzzle) ||
           lg_proof_fault(error, &puzzle->position, "the solution stops short of the win");
}

bool lg_puzzle_try(lg_coach *coach, const lg_position *position, lg_move move, int64_t time_ms,
                   lg_verdict *verdict, lg_error *error)
{
    lg_effort effort = {.question = LG_ASK_WIN, .deadline_ms = lg_now_ms() + time_ms};
    if (!lg_coach_judge_move(coach, position, move, effort, verdict, error))
        return false;
    /* A defence is the most stubborn only if it is so against the quickest win. */
    lg_verdict quickest;
    effort.nodes = QUICKEST_NODES;
    effort.quickest = true;
    if (verdict->least == LG_WIN) {
        if (!lg_coach_judge_move(coach, position, move, effort, &quickest, error))
            return false;
        *verdict = quickest.least == LG_WIN ? quickest : *verdict;
    }
    lg_coach_extend(coach, position, &verdict->line);
    return true;
}
