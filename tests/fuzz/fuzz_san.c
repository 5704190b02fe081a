/* A FEN, a line of moves, and one typed move: whatever is accepted is legal and reads back. */
#include "fuzz/fuzz.h"

#include <largesse/fen.h>
#include <largesse/san.h>

static void check_move(const lg_position *position, lg_move move, lg_language language)
{
    char san[LG_SAN_SIZE], uci[LG_UCI_SIZE];
    lg_move by_san, by_uci;
    require(lg_move_from_text(position, lg_move_to_san(position, move, language, san), language,
                              &by_san, NULL));
    require(lg_move_from_text(position, lg_move_to_uci(move, uci), language, &by_uci, NULL));
    require(by_san == move && by_uci == move && lg_is_legal(position, move));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size), *rest = text;
    const char *fen = strsep(&rest, "\n"), *moves = strsep(&rest, "\n");
    lg_language language = size / (LG_CHESS + 1) % (LG_FIGURINES + 1);
    lg_position start;
    if (!lg_position_from_fen(&start, rules_for(size), fen, NULL))
        start = lg_position_start(rules_for(size));

    lg_game game;
    lg_error error;
    require(lg_game_init(&game, &start, NULL));
    require(lg_game_play_text(&game, moves ? moves : "", language, &error) || game.plies == 0);
    for (int ply = 0; ply < game.plies; ply++)
        if (game.moves[ply] != LG_NULL_MOVE)
            check_move(&game.positions[ply], game.moves[ply], language);
    lg_move move;
    if (rest && lg_move_from_text(lg_game_position(&game), rest, language, &move, &error))
        check_move(lg_game_position(&game), move, language);
    lg_game_destroy(&game);
    free(text);
    return 0;
}
