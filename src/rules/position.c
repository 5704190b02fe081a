#include "rules/move_list.h"
#include "rules/movegen.h"
#include "rules/outcome.h"
#include "rules/play.h"

#include <string.h>

lg_piece lg_piece_at(const lg_position *position, lg_square square)
{
    return lg_has(lg_occupied(position), square) ? lg_man_on(position, square) : LG_NO_PIECE;
}

bool lg_position_same(const lg_position *a, const lg_position *b)
{
    return a->key == b->key && a->turn == b->turn && a->castling == b->castling &&
           a->en_passant == b->en_passant && a->by_color[LG_WHITE] == b->by_color[LG_WHITE] &&
           memcmp(a->by_piece, b->by_piece, sizeof a->by_piece) == 0;
}

void lg_legal_moves(const lg_position *position, lg_move_list *list)
{
    list->count = lg_has_shed_all(position, !position->turn)
                      ? 0
                      : lg_movegen_for(position->rules.variant)->moves(position, list->moves);
}

bool lg_is_legal(const lg_position *position, lg_move move)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    return lg_move_list_has(&legal, move);
}

void lg_play(lg_position *position, lg_move move)
{
    lg_position before = *position;
    if (move == LG_NULL_MOVE)
        lg_pass_turn(position, before.turn);
    else
        lg_movegen_for(before.rules.variant)->play(&before, move, position);
}

lg_square lg_move_victim(const lg_position *position, lg_move move)
{
    if (move == LG_NULL_MOVE || !lg_is_capture(position, move))
        return LG_NO_SQUARE;
    return lg_move_kind(move) == LG_MOVE_EN_PASSANT ? lg_move_to(move) ^ 8 : lg_move_to(move);
}

void lg_captures_of(const lg_position *position, lg_square victim, lg_move_list *list)
{
    lg_legal_moves(position, list);
    int kept = 0;
    for (int i = 0; i < list->count && victim != LG_NO_SQUARE; i++)
        if (lg_move_victim(position, list->moves[i]) == victim)
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

bool lg_in_check(const lg_position *position)
{
    return position->rules.variant == LG_CHESS && lg_checkers(position);
}

uint64_t lg_perft(const lg_position *position, int depth)
{
    if (depth > 0 && lg_has_shed_all(position, !position->turn))
        return 0;
    return lg_movegen_for(position->rules.variant)->perft(position, depth);
}
