#include "proof/strategy.h"

#include "base/error.h"
#include "rules/move_list.h"
#include "rules/movegen.h"
#include "rules/outcome.h"
#include "rules/variant.h"

#include <largesse/fen.h>

#include <stdarg.h>

static void sort_moves(lg_move_list *list)
{
    for (int i = 1; i < list->count; i++) {
        lg_move move = list->moves[i];
        int j = i;
        for (; j > 0 && list->moves[j - 1] > move; j--)
            list->moves[j] = list->moves[j - 1];
        list->moves[j] = move;
    }
}

lg_result lg_proof_moves(const lg_position *position, lg_move_list *moves)
{
    moves->count = 0;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (lg_has_shed_all(position, color))
            return lg_win_for(color);
    int count = lg_movegen_portable[position->rules.variant].moves(position, moves->moves);
    if (count == 0)
        return lg_result_of_value(lg_value_without_moves(position), position->turn);
    if (lg_may_be_dead(position) && lg_is_dead(position))
        return LG_DRAWN;
    moves->count = count;
    sort_moves(moves);
    return LG_ONGOING;
}

bool lg_proof_play(lg_position *position, lg_move move)
{
    lg_position before = *position;
    lg_movegen_portable[before.rules.variant].play(&before, move, position);
    return lg_is_capture(&before, move);
}

bool lg_basis_has_ending(lg_basis basis, const lg_position *position)
{
    return lg_count_men(position) <= lg_basis_table_men(basis) && !position->castling &&
           lg_is_plain_antichess(position->rules.variant);
}

bool lg_proof_probe(lg_tables *tables, const lg_tables_hooks *hooks, const lg_position *position,
                    lg_ending *ending, lg_ending_moves *moves, lg_error *error)
{
    return lg_tables_probe(tables, position, ending, moves, NULL) ||
           (lg_tables_prepare(tables, position, hooks, error) &&
            lg_tables_probe(tables, position, ending, moves, error));
}

lg_proof_entry *lg_proof_entry_at(const lg_proof *proof, const lg_position *position, lg_color side,
                                  bool captured)
{
    if (position->turn == side)
        return lg_proof_find(proof, position, LG_CHOICE_MOVE);
    if (!lg_proof_may_lean(proof, position, captured))
        return NULL;
    lg_proof_entry *entry = lg_proof_find(proof, position, LG_CHOICE_MOVE);
    return entry && entry->move == LG_TABLE_MOVE ? entry : NULL;
}

bool lg_proof_fault(lg_error *error, const lg_position *position, const char *format, ...)
{
    char fen[LG_FEN_SIZE];
    char words[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    return lg_fail(error, LG_ERROR_ILLEGAL, "%s: %s", lg_position_to_short_fen(position, fen),
                   words);
}

lg_move lg_proof_choose(void *proof, const lg_position *position, int choice,
                        const lg_move_list *options, lg_error *error)
{
    const lg_proof_entry *entry = lg_proof_find(proof, position, choice);
    if (entry && lg_move_list_has(options, entry->move))
        return entry->move;
    char uci[LG_UCI_SIZE];
    lg_proof_fault(error, position, "the proof does not choose %s among %s and its like",
                   choice >= LG_CHOICE_PROMOTION ? "a promotion" : "a capturer",
                   lg_move_to_uci(options->moves[0], uci));
    return LG_NO_MOVE;
}

/* The captures of `victim` by a man on one of `origins`. Returns the origins that have one. */
static lg_bitboard select_captures(const lg_position *position, const lg_move_list *legal,
                                   lg_square victim, lg_bitboard origins, lg_move_list *selected)
{
    lg_bitboard found = 0;
    selected->count = 0;
    for (int i = 0; i < legal->count; i++) {
        lg_move move = legal->moves[i];
        lg_bitboard origin = lg_bit(lg_move_from(move));
        if (origins & origin && lg_move_victim(position, move) == victim) {
            selected->moves[selected->count++] = move;
            found |= origin;
        }
    }
    return found;
}

/* The prover names the victim, the opponent picks any capturer, and the prover the promotion. */
static bool narrow_taking(const lg_position *position, lg_move move, lg_chooser chooser,
                          lg_move_list *moves, lg_error *error)
{
    lg_move_list captures;
    lg_move_list options;
    lg_square victim = lg_move_victim(position, move);
    lg_bitboard origins = select_captures(position, moves, victim, ~0ULL, &captures);
    for (moves->count = 0; origins; origins &= origins - 1) {
        lg_square origin = lg_first(origins);
        lg_move chosen = move;
        select_captures(position, &captures, victim, lg_bit(origin), &options);
        if (options.count == 1)
            chosen = options.moves[0];
        else if (origin != lg_move_from(move))
            chosen = chooser.choose(chooser.context, position, LG_CHOICE_PROMOTION + origin,
                                    &options, error);
        if (chosen == LG_NO_MOVE)
            return false;
        moves->moves[moves->count++] = chosen;
    }
    return true;
}

/* The opponent names any victim, the prover picks the capturer, and the opponent any promotion. */
static bool narrow_taken(const lg_position *position, lg_chooser chooser, lg_move_list *moves,
                         lg_error *error)
{
    lg_move_list legal = *moves;
    lg_move_list options;
    lg_bitboard victims = 0;
    for (int i = 0; i < legal.count; i++)
        victims |= lg_bit(lg_move_victim(position, legal.moves[i]));
    for (moves->count = 0; victims; victims &= victims - 1) {
        lg_square victim = lg_first(victims);
        lg_bitboard origins = select_captures(position, &legal, victim, ~0ULL, &options);
        if (lg_several(origins)) {
            lg_move chosen = chooser.choose(chooser.context, position, LG_CHOICE_CAPTURER + victim,
                                            &options, error);
            if (chosen == LG_NO_MOVE)
                return false;
            select_captures(position, &legal, victim, lg_bit(lg_move_from(chosen)), &options);
        }
        for (int i = 0; i < options.count; i++)
            moves->moves[moves->count++] = options.moves[i];
    }
    return true;
}

bool lg_proof_narrow(const lg_position *position, lg_move move, lg_chooser chooser,
                     lg_move_list *moves, lg_error *error)
{
    char uci[LG_UCI_SIZE];
    if (move != LG_NO_MOVE && !lg_move_list_has(moves, move))
        return lg_proof_fault(error, position, "%s is not a legal move", lg_move_to_uci(move, uci));
    if (position->rules.variant == LG_TAKEME && moves->count > 1 &&
        lg_move_victim(position, moves->moves[0]) != LG_NO_SQUARE)
        return move == LG_NO_MOVE ? narrow_taken(position, chooser, moves, error)
                                  : narrow_taking(position, move, chooser, moves, error);
    if (move != LG_NO_MOVE) {
        moves->count = 1;
        moves->moves[0] = move;
    }
    return true;
}

bool lg_proof_branches(const lg_proof *proof, const lg_position *position, lg_move move,
                       lg_move_list *moves, lg_error *error)
{
    lg_chooser chooser = {lg_proof_choose, (void *)proof};
    return lg_proof_narrow(position, move, chooser, moves, error);
}
