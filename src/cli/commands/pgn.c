#include "cli/cli.h"

static json_t *game_to_json(const lg_pgn *pgn, const lg_game *game)
{
    json_t *tags = json_object();
    for (int i = 0; i < pgn->tag_count; i++)
        json_object_set_new(tags, pgn->tags[i].name, json_string(pgn->tags[i].value));
    const lg_position *start = &pgn->root->position;
    lg_outcome outcome = lg_game_outcome(game);
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:s, s:s?, s:o}", "variant",
                     lg_variant_name(start->rules.variant), "stalemate",
                     lg_stalemate_name(start->rules.stalemate), "start", fen_to_json(start),
                     "moves", line_to_json(game->moves, game->plies), "fen",
                     fen_to_json(lg_game_position(game)), "result", lg_result_name(outcome.result),
                     "reason", lg_reason_name(outcome.reason), "tags", tags);
}

static bool print_json(void *context, const lg_pgn *pgn, lg_error *error)
{
    (void)context;
    lg_game game;
    if (!lg_pgn_main_line(pgn, &game, error))
        return false;
    cli_print_json(game_to_json(pgn, &game));
    lg_game_destroy(&game);
    return true;
}

static bool print_pgn(void *context, const lg_pgn *pgn, lg_error *error)
{
    const lg_language *language = context;
    return lg_pgn_write(pgn, *language, stdout, error);
}

static int run(const cli_args *args)
{
    lg_language language = LG_ENGLISH;
    lg_language_from_name(cli_text(args, "to-lang"), &language, NULL);
    return cli_each_game(args, cli_given(args, "json") ? print_json : print_pgn, &language);
}

static const cli_option options[] = {
    {"to-lang", CLI_CHOICE, "CODE", "the piece letters to write", "en",
     .choices = "en it no figurine"},
    {0},
};

const cli_command pgn_command = {
    .name = "pgn",
    .operands = "FILE...",
    .summary = "check games and write them as clean PGN",
    .description = "A game that names no variant is chess, unless --variant is given. Its piece "
                   "letters are worked out, unless --lang is given. A bad game is reported with "
                   "its line and move, and the next is still read. - is standard input.",
    .example = "club.pgn > clean.pgn\n--variant antichess --to-lang it pasted.txt",
    .shared = CLI_RULES | CLI_LANG | CLI_ENCODING | CLI_JSON,
    .options = options,
    .run = run,
};
