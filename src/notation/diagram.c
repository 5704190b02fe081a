#include "notation/diagram.h"

#include "rules/bitboard.h"

#include <largesse/fen.h>

enum { SQUARE = 48, MARGIN = 24, BOARD = 8 * SQUARE, SIZE = BOARD + 2 * MARGIN };

/* Each man is an outline and some strokes inside it, on a square of 48. */
static const struct {
    const char *outline, *detail;
} drawings[] = {
    [LG_PAWN] = {"M13 41v-3q7-4 8-13h-4v-3l3.5-1.5a6 6 0 1 1 7 0l3.5 1.5v3h-4q1 9 8 13v3z",
                 "M17 37.5h14"},
    [LG_KNIGHT] = {"M13 41v-4h2q0-6 9-14l-1-2q-3 3-6 3l-3 4q-5 0-6-4l8-11 1-6 4 4q16 0 15 26h1v4z",
                   "M17 37h17M17.5 17v.5M26 15q6 5 6 17"},
    [LG_BISHOP] = {"M11 41v-3q8 0 8-5l-2-2v-2c-5-6 0-12 6-17a2.7 2.7 0 1 1 2 0c6 5 11 11 6 "
                   "17v2l-2 2q0 5 8 5v3z",
                   "M19 29h10M21 33h6M27 17.5l-3.5 5.5"},
    [LG_ROOK] = {"M11 41v-4l4-3 1.5-14-3.5-3v-8h5v3.5h3.5v-3.5h5v3.5h3.5v-3.5h5v8"
                 "l-3.5 3 1.5 14 4 3v4z",
                 "M18 20h12M17 34h14"},
    [LG_QUEEN] = {"M12 41v-3l2-5-5-16a2.2 2.2 0 1 1 1.5-.7l6.5 9.7-.5-13.5a2.2 "
                  "2.2 0 1 1 1.7-.2l5.8 12.7 5.8-12.7a2.2 2.2 0 1 1 1.7.2"
                  "l-.5 13.5 6.5-9.7a2.2 2.2 0 1 1 1.5.7l-5 16 2 5v3z",
                  "M16 33h16M15 37.5h18"},
    [LG_KING] = {"M12 41v-3l2-5c-11-11-2-19 6-13l2.5-4v-4h-3.5v-3h3.5v-3.5h3v3.5h3.5v3"
                 "h-3.5v4l2.5 4c8-6 17 2 6 13l2 5v3z",
                 "M16 33h16M15 37.5h18M21 22l3 8 3-8"},
};

static const char *const paper = "#fdfbf5", *const ink = "#22201c";

typedef struct point {
    int x, y;
} point;

static point corner_of(lg_square square, lg_color viewer)
{
    lg_square seen = viewer == LG_WHITE ? square : 63 - square;
    return (point){MARGIN + SQUARE * lg_file_of(seen), MARGIN + SQUARE * (7 - lg_rank_of(seen))};
}

static void draw_squares(lg_bitboard squares, lg_color viewer, const char *style, FILE *stream)
{
    fprintf(stream, "<path %s d=\"", style);
    LG_EACH_SQUARE (square, squares) {
        point at = corner_of((lg_square)square, viewer);
        fprintf(stream, "M%d %dh%dv%dh-%dz", at.x, at.y, SQUARE, SQUARE, SQUARE);
    }
    fputs("\"/>\n", stream);
}

static void draw_coordinates(lg_color viewer, FILE *stream)
{
    fprintf(stream,
            "<g fill=\"%s\" font-family=\"sans-serif\" font-size=\"13\" "
            "text-anchor=\"middle\">\n",
            ink);
    for (int i = 0; i < 8; i++) {
        point at = corner_of(lg_square_at(i, i), viewer);
        fprintf(stream, "<text x=\"%d\" y=\"%d\">%c</text><text x=\"%d\" y=\"%d\">%c</text>\n",
                at.x + SQUARE / 2, SIZE - 8, 'a' + i, MARGIN / 2, at.y + SQUARE / 2 + 5, '1' + i);
    }
    fputs("</g>\n", stream);
}

static void draw_men(const lg_position *position, lg_color viewer, FILE *stream)
{
    fprintf(stream,
            "<g stroke=\"%s\" stroke-width=\"1.5\" stroke-linejoin=\"round\" "
            "stroke-linecap=\"round\">\n",
            ink);
    LG_EACH_SQUARE (square, lg_occupied(position)) {
        lg_color color = lg_has(position->by_color[LG_BLACK], (lg_square)square);
        lg_piece piece = lg_man_on(position, (lg_square)square);
        point at = corner_of((lg_square)square, viewer);
        fprintf(stream,
                "<g class=\"%s %s\" transform=\"translate(%d %d)\"><path fill=\"%s\" d=\"%s\"/>"
                "<path fill=\"none\" stroke=\"%s\" d=\"%s\"/></g>\n",
                lg_color_name(color), lg_piece_name(piece), at.x, at.y,
                color == LG_WHITE ? paper : ink, drawings[piece].outline,
                color == LG_WHITE ? ink : paper, drawings[piece].detail);
    }
    fputs("</g>\n", stream);
}

/* A disc beside the side that is to move. */
static void draw_turn(lg_color turn, lg_color viewer, FILE *stream)
{
    fprintf(stream, "<circle cx=\"%d\" cy=\"%d\" r=\"6\" fill=\"%s\" stroke=\"%s\"/>\n",
            SIZE - MARGIN / 2, turn == viewer ? SIZE - MARGIN - 8 : MARGIN + 8,
            turn == LG_WHITE ? paper : ink, ink);
}

void lg_diagram_write(const lg_position *position, lg_color viewer, lg_move last_move, FILE *stream)
{
    char fen[LG_FEN_SIZE];
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>%s, %s to move</title>\n<desc>%s</desc>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/>\n",
            SIZE, SIZE, SIZE, SIZE, lg_variant_name(position->rules.variant),
            lg_color_name(position->turn), lg_position_to_fen(position, fen), paper);
    draw_squares(~LG_DARK_SQUARES, viewer, "fill=\"#eee3cb\"", stream);
    draw_squares(LG_DARK_SQUARES, viewer, "fill=\"#a98c68\"", stream);
    if (last_move != LG_NO_MOVE && last_move != LG_NULL_MOVE)
        draw_squares(lg_bit(lg_move_from(last_move)) | lg_bit(lg_move_to(last_move)), viewer,
                     "fill=\"#e8c832\" fill-opacity=\"0.5\"", stream);
    draw_coordinates(viewer, stream);
    draw_men(position, viewer, stream);
    draw_turn(position->turn, viewer, stream);
    fputs("</svg>\n", stream);
}
