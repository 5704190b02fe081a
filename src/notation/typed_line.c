/* A typed list of moves, which is a line of PGN with nothing else to it. */
#include "base/error.h"
#include "notation/pgn_lexer.h"
#include "notation/san_read.h"

#include <string.h>

static bool play_tokens(lg_game *game, lg_lexer *lexer, lg_language language, lg_error *error)
{
    for (;;) {
        lg_buffer_clear(&lexer->words);
        lg_token token = lg_lexer_next(lexer);
        if (lexer->words.failed || lexer->source.failure)
            return lg_fail_memory(error);
        const char *text = lg_token_text(lexer, &token);
        lg_move move;
        switch (token.kind) {
        case LG_TOKEN_END: return true;
        case LG_TOKEN_WORD:
            if (!lg_read_recorded_move(lg_game_position(game), text, language, true, &move,
                                       error) ||
                !lg_game_play(game, move, error))
                return false;
            break;
        case LG_TOKEN_TAG:
        case LG_TOKEN_BAD_TAG:
        case LG_TOKEN_OPEN:
        case LG_TOKEN_CLOSE:
            return lg_fail(error, LG_ERROR_SYNTAX, "a list of moves has no tags or variations");
        case LG_TOKEN_CUT_COMMENT: return lg_fail(error, LG_ERROR_SYNTAX, "%s", text);
        case LG_TOKEN_TOO_LONG: return lg_fail(error, LG_ERROR_LIMIT, "%s", text);
        default: break;
        }
    }
}

bool lg_game_play_text(lg_game *game, const char *moves, lg_language language, lg_error *error)
{
    lg_lexer lexer = {
        .source = {.bytes = (const unsigned char *)moves, .bytes_left = strlen(moves)}};
    int plies = game->plies;
    bool played = play_tokens(game, &lexer, language, error);
    lg_lexer_destroy(&lexer);
    while (!played && game->plies > plies)
        lg_game_undo(game);
    return played;
}
