#include "cli/play/board.h"

#include "rules/captures.h"

#include <langinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From the 256-colour palette: dark squares, then light. White and black men show on them all. */
static const int plain_squares[] = {137, 180}, moved_squares[] = {100, 143},
                 urgent_squares[] = {131, 174}, men[] = {231, 16};

/* Solid shapes for both sides. The pawn is followed by a request for text, not an emoji. */
static const char *const solid_figurines[] = {"♟\uFE0E", "♞", "♝", "♜", "♛", "♚"};

board_style board_style_detect(bool plain)
{
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    bool has_color = !plain && isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0 &&
                     !(refusal && *refusal);
    return (board_style){has_color, has_color && strcmp(nl_langinfo(CODESET), "UTF-8") == 0,
                         LG_WHITE};
}

static void print_square(const lg_position *position, lg_square square, const board_style *style,
                         bool is_moved, bool is_urgent)
{
    lg_piece piece = lg_piece_at(position, square);
    lg_color color = position->by_color[LG_BLACK] >> square & 1;
    const char letter[] = {(color == LG_WHITE ? "PNBRQK" : "pnbrqk")[piece], '\0'};
    if (!style->has_color) {
        printf(is_urgent ? "(%s)" : " %s ", piece == LG_NO_PIECE ? "." : letter);
        return;
    }
    const int *shades = is_urgent ? urgent_squares : is_moved ? moved_squares : plain_squares;
    const char *man = piece == LG_NO_PIECE   ? " "
                      : style->has_figurines ? solid_figurines[piece]
                                             : letter;
    printf("\033[48;5;%d;38;5;%dm %s ", shades[(lg_file_of(square) + lg_rank_of(square)) % 2],
           men[color], man);
}

void board_print(const lg_game *game, const board_style *style)
{
    const lg_position *position = lg_game_position(game);
    lg_move last = game->plies ? game->moves[game->plies - 1] : LG_NULL_MOVE;
    lg_bitboard moved =
        last == LG_NULL_MOVE ? 0 : 1ULL << lg_move_from(last) | 1ULL << lg_move_to(last);
    lg_bitboard urgent = lg_in_check(position)
                             ? position->by_piece[LG_KING] & position->by_color[position->turn]
                             : lg_compulsory_victims(position);
    bool is_flipped = style->bottom == LG_BLACK;
    putchar('\n');
    for (int row = 0; row < 8; row++) {
        int rank = is_flipped ? row : 7 - row;
        printf(" %d ", rank + 1);
        for (int column = 0; column < 8; column++) {
            lg_square square = lg_square_at(is_flipped ? 7 - column : column, rank);
            print_square(position, square, style, moved >> square & 1, urgent >> square & 1);
        }
        puts(style->has_color ? "\033[0m" : "");
    }
    puts(is_flipped ? "    h  g  f  e  d  c  b  a\n" : "    a  b  c  d  e  f  g  h\n");
}
