#include "cli/status/naming.h"

#include "base/error.h"

#include <inttypes.h>

bool search_stem(const cli_args *args, const lg_position *position, char stem[LG_PATH_SIZE],
                 lg_error *error)
{
    char folder[LG_PATH_SIZE];
    return cli_data_path(args, SEARCHES_FOLDER, folder, error) &&
           lg_path_format(stem, error, "%s/%s-%s-%016" PRIx64 "-%d", folder,
                          lg_variant_name(position->rules.variant),
                          lg_stalemate_name(position->rules.stalemate), position->key,
                          position->halfmove_clock);
}

bool search_named(const cli_args *args, char path[LG_PATH_SIZE], lg_error *error)
{
    char stem[LG_PATH_SIZE];
    lg_position position;
    if (args->operand_count && cli_position_given(args))
        return lg_fail(error, LG_ERROR_SYNTAX, "name a search by its path or by its position");
    if (args->operand_count)
        return lg_path_format(path, error, "%s", args->operands[0]);
    return cli_position(args, &position, error) && search_stem(args, &position, stem, error) &&
           lg_path_format(path, error, "%s.checkpoint", stem);
}

const char *search_title(const cli_args *args, char text[SEARCH_TITLE_SIZE])
{
    lg_game game = {0};
    lg_error error;
    bool has_title = cli_given(args, "moves") && !cli_given(args, "fen") &&
                     cli_game(args, &game, &error) && game.plies > 0;
    if (has_title)
        lg_line_to_san(&game.positions[0], game.moves, game.plies, LG_ENGLISH, text,
                       SEARCH_TITLE_SIZE);
    lg_game_destroy(&game);
    return has_title ? text : NULL;
}
