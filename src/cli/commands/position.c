#include "cli/cli.h"
#include "cli/help.h"
#include "notation/diagram.h"
#include "notation/language.h"
#include "rules/bitboard.h"

#include <ctype.h>
#include <string.h>

enum { AS_BOARD, AS_FEN, AS_EPD };

static lg_color viewer_of(const cli_args *args)
{
    return cli_given(args, "flip") ? LG_BLACK : LG_WHITE;
}

static void print_board(const lg_position *position, lg_color viewer)
{
    int turned = viewer == LG_WHITE ? 0 : 7;
    for (int row = 7; row >= 0; row--) {
        printf("%d ", (row ^ turned) + 1);
        for (int column = 0; column < 8; column++) {
            lg_square square = lg_square_at(column ^ turned, row ^ turned);
            lg_piece piece = lg_piece_at(position, square);
            int letter = piece == LG_NO_PIECE ? '.' : *lg_piece_symbol(piece, LG_ENGLISH);
            printf(" %c", lg_has(position->by_color[LG_BLACK], square) ? tolower(letter) : letter);
        }
        putchar('\n');
    }
    puts(viewer == LG_WHITE ? "   a b c d e f g h" : "   h g f e d c b a");
}

static void print_moves(const lg_position *position, lg_language language)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    if (legal.count == 0)
        return;
    char text[LG_MAX_MOVES * LG_SAN_SIZE], *end = text;
    for (int i = 0; i < legal.count; i++) {
        char san[LG_SAN_SIZE];
        end = stpcpy(stpcpy(end, lg_move_to_san(position, legal.moves[i], language, san)), " ");
    }
    int indent = printf("Moves:  ");
    cli_print_wrapped(text, indent, indent);
}

static void describe(const cli_args *args, const lg_game *game)
{
    const lg_position *position = lg_game_position(game);
    lg_outcome outcome = lg_game_outcome(game);
    char fen[LG_FEN_SIZE];
    print_board(position, viewer_of(args));
    printf("\nFEN:    %s\n", lg_position_to_fen(position, fen));
    if (outcome.result == LG_ONGOING)
        printf("Turn:   %s%s\n", lg_color_name(position->turn),
               lg_in_check(position) ? ", in check" : "");
    else
        printf("Result: %s (%s)\n", lg_result_name(outcome.result), lg_reason_name(outcome.reason));
    print_moves(position, cli_language(args));
    if (args->operand_count > 0)
        putchar('\n');
}

/* `epd` holds the game's latest position. A failed write is reported as the program ends. */
static void show(const cli_args *args, const lg_game *game, const lg_epd *epd)
{
    char fen[LG_FEN_SIZE];
    if (cli_given(args, "json"))
        cli_print_json(position_to_json(game, cli_language(args)));
    else if (cli_choice(args, "format") == AS_FEN)
        puts(lg_position_to_fen(&epd->position, fen));
    else if (cli_choice(args, "format") == AS_EPD)
        lg_epd_write(epd, stdout, NULL);
    else
        describe(args, game);
}

static bool show_line(void *context, const lg_epd *epd, lg_error *error)
{
    lg_game game;
    if (!lg_game_init(&game, &epd->position, error))
        return false;
    show(context, &game, epd);
    lg_game_destroy(&game);
    return true;
}

static bool save_diagram(const cli_args *args, const lg_game *game, lg_error *error)
{
    const char *path = cli_text(args, "svg");
    bool piped = strcmp(path, "-") == 0;
    lg_draft draft = {.stream = stdout};
    if (!piped && !lg_draft_open(&draft, path, error))
        return false;
    lg_diagram_write(lg_game_position(game), viewer_of(args),
                     game->plies > 0 ? game->moves[game->plies - 1] : LG_NO_MOVE, draft.stream);
    return piped || lg_draft_commit(&draft, error);
}

static int run(const cli_args *args)
{
    const char *svg = cli_text(args, "svg");
    if (args->operand_count > 0) {
        if (cli_position_given(args) || svg)
            return cli_misuse(args, "a FILE goes with no other position, and no --svg");
        return cli_each_position(args, show_line, (void *)args);
    }
    lg_game game;
    lg_error error;
    bool done = cli_game(args, &game, &error) && (!svg || save_diagram(args, &game, &error));
    if (done && (!svg || strcmp(svg, "-") != 0))
        show(args, &game, &(lg_epd){.position = *lg_game_position(&game)});
    lg_game_destroy(&game);
    return done ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"format", CLI_CHOICE, "NAME", "how to write it", "board", .choices = "board fen epd"},
    {"svg", CLI_PATH, "FILE", "also save it as a diagram; - writes only that, to standard output"},
    {"flip", CLI_FLAG, .help = "show it from Black's side"},
    {0},
};

const cli_command position_command = {
    .name = "position",
    .operands = "[FILE]",
    .summary = "show a position, its legal moves and its result",
    .description = "With a FEN or EPD file (- is standard input), it shows each position in it. A "
                   "bad line is reported, and the next is still read.",
    .example = "--moves \"1. e3 b5\"\n--odds rook --giver black --svg rook-odds.svg",
    .shared = CLI_POSITION | CLI_ENCODING | CLI_JSON,
    .options = options,
    .run = run,
};
