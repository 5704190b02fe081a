#include "coach/small_game.h"

#include "rules/move_sink.h"

static void list_moves(const lg_position *position, lg_move_list *list)
{
    lg_color us = position->turn;
    lg_bitboard own = position->by_color[us], empty = ~lg_occupied(position);
    lg_bitboard pawns = lg_men(position, us, LG_PAWN);
    move_sink sink = {.listing = true, .moves = list->moves};
    add_pawn_captures(&sink, LG_CHESS, us, pawns, position->by_color[!us]);
    add_en_passant(&sink, LG_ANTICHESS, us, position);
    add_pawn_pushes(&sink, LG_CHESS, us, pawns, empty, empty);
    add_piece_moves(&sink, position, own, ~own);
    LG_EACH_SQUARE (king, lg_men(position, us, LG_KING))
        add_moves(&sink, king, lg_king_attacks[king] & ~own);
    list->count = sink.count;
}

void lg_small_moves(const lg_small_game *game, lg_move_list *list)
{
    list->count = 0;
    if (game->result != LG_ONGOING)
        return;
    list_moves(&game->position, list);
    /* Promotion has a lesson of its own, so here nobody is asked to choose. */
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        lg_piece promotion = lg_move_promotion(list->moves[i]);
        if (promotion == LG_NO_PIECE || promotion == LG_QUEEN)
            list->moves[kept++] = list->moves[i];
    }
    list->count = kept;
}

static bool can_move(const lg_position *position)
{
    lg_move_list moves;
    list_moves(position, &moves);
    return moves.count > 0;
}

static void end(lg_small_game *game, lg_result result, const char *reason)
{
    game->result = result;
    game->reason = reason;
}

void lg_small_give_up(lg_small_game *game) { end(game, lg_win_for(!game->position.turn), "stuck"); }

static void judge_collecting(lg_small_game *game)
{
    lg_color us = game->position.turn;
    if (!game->stars && !game->position.by_color[!us])
        end(game, lg_win_for(us), "collected");
    else if (!can_move(&game->position))
        lg_small_give_up(game);
}

static void judge_race(lg_small_game *game)
{
    lg_position *position = &game->position;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (!position->by_color[color])
            end(game, lg_win_for(!color), "all-taken");
    if (game->result != LG_ONGOING || can_move(position))
        return;
    lg_play(position, LG_NULL_MOVE);
    if (!can_move(position))
        end(game, LG_DRAWN, "blocked");
}

lg_small_game lg_small_start(lg_small_kind kind, const lg_position *position, lg_bitboard stars)
{
    lg_small_game game = {.kind = kind, .position = *position, .stars = stars};
    (kind == LG_SMALL_COLLECT ? judge_collecting : judge_race)(&game);
    return game;
}

void lg_small_play(lg_small_game *game, lg_move move)
{
    lg_color mover = game->position.turn;
    lg_play(&game->position, move);
    game->stars &= ~lg_bit(lg_move_to(move));
    if (game->kind == LG_SMALL_COLLECT) {
        lg_play(&game->position, LG_NULL_MOVE);
        judge_collecting(game);
    } else if (lg_move_promotion(move) != LG_NO_PIECE) {
        end(game, lg_win_for(mover), "last-rank");
    } else {
        judge_race(game);
    }
}
