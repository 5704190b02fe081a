/* Playing from a verified proof. */
#include "base/compiler.h"
#include "proof/strategy.h"
#include "rules/outcome.h"

#include <string.h>

enum { OUTSIDE = -1 };

static const lg_proof_entry *reached_entry(const lg_proof *proof, const lg_position *position)
{
    const lg_proof_entry *entry = lg_proof_find(proof, position, LG_CHOICE_MOVE);
    return entry && entry->mark == LG_FINISHED ? entry : NULL;
}

/* Of the moves that the strategy allows, the one that lasts longest. Returns its plies. */
static int longest_branch(const lg_proof *proof, const lg_position *position, lg_move move,
                          lg_move *longest)
{
    lg_move_list moves;
    lg_proof_moves(position, &moves);
    if (!lg_proof_branches(proof, position, move, &moves, NULL))
        return OUTSIDE;
    int most = OUTSIDE;
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves.moves[i]);
        int plies = lg_proof_plies(proof, &after);
        if (plies == OUTSIDE)
            return OUTSIDE;
        if (plies + 1 > most) {
            most = plies + 1;
            *longest = moves.moves[i];
        }
    }
    return most;
}

int lg_proof_plies(const lg_proof *proof, const lg_position *position)
{
    if (!proof->verified || proof->claim != LG_CLAIM_WIN)
        return OUTSIDE;
    const lg_proof_entry *entry = reached_entry(proof, position);
    if (entry)
        return entry->plies;
    lg_move_list moves;
    lg_move longest;
    lg_result result = lg_proof_moves(position, &moves);
    if (result != LG_ONGOING)
        return result == lg_win_for(proof->prover) ? 0 : OUTSIDE;
    return position->turn == proof->prover ? OUTSIDE
                                           : longest_branch(proof, position, LG_NO_MOVE, &longest);
}

/* With the holder to move. */
static bool is_held(const lg_proof *proof, const lg_position *position, lg_tables *tables)
{
    const lg_proof_entry *entry = reached_entry(proof, position);
    if (entry && entry->move != LG_TABLE_MOVE)
        return entry->clock <= position->halfmove_clock;
    lg_wdl wdl = lg_tables_wdl(tables, position, LG_TABLES_MAX_MEN);
    return wdl != LG_WDL_ABSENT && wdl >= LG_WDL_DRAW;
}

bool lg_proof_holds_at(const lg_proof *proof, const lg_position *position, lg_color side,
                       lg_tables *tables)
{
    lg_move_list moves;
    if (!proof->verified || proof->claim == LG_CLAIM_WIN || !lg_proof_plays(proof, side) ||
        memcmp(&proof->root.rules, &position->rules, sizeof position->rules) != 0 ||
        lg_proof_moves(position, &moves) != LG_ONGOING)
        return false;
    if (position->turn == side)
        return is_held(proof, position, tables);
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves.moves[i]);
        if (!is_held(proof, &after, tables))
            return false;
    }
    return true;
}

static lg_move ending_move(lg_tables *tables, const lg_position *position)
{
    lg_ending ending;
    lg_ending_moves moves;
    bool known = tables && lg_tables_probe(tables, position, &ending, &moves, NULL);
    return known && moves.count > 0 ? moves.moves[0].move : LG_NO_MOVE;
}

lg_move lg_proof_move(const lg_proof *proof, const lg_position *position, lg_tables *tables)
{
    if (!proof->verified)
        return LG_NO_MOVE;
    const lg_proof_entry *entry = reached_entry(proof, position);
    lg_move move = entry && entry->move != LG_TABLE_MOVE ? entry->move : LG_NO_MOVE;
    lg_move longest = LG_NO_MOVE;
    bool answered = move != LG_NO_MOVE || position->turn != proof->prover;
    if (proof->claim == LG_CLAIM_WIN && answered &&
        longest_branch(proof, position, move, &longest) != OUTSIDE)
        return longest;
    return move != LG_NO_MOVE ? move : ending_move(tables, position);
}

bool lg_proof_play_out(const lg_proof *proof, lg_game *game, lg_tables *tables, lg_error *error)
{
    /* A hold may go round for ever, so there the fifty moves end the line under either rule. */
    bool is_unclocked = proof->basis.fifty_moves_off && proof->claim == LG_CLAIM_WIN;
    for (;;) {
        lg_outcome outcome = lg_game_outcome(game);
        if ((is_unclocked ? lg_outcome_unclocked(outcome) : outcome).result != LG_ONGOING)
            break;
        lg_move move = lg_proof_move(proof, lg_game_position(game), tables);
        if (move == LG_NO_MOVE)
            break;
        if (!lg_game_play(game, move, error))
            return false;
    }
    return true;
}
