#include "tablebase/layout.h"

#include <string.h>

/* A leader's moves cross the lines of symmetry, which is costly, so short steppers lead. */
static const lg_piece piece_order[] = {LG_PAWN, LG_KING, LG_KNIGHT, LG_BISHOP, LG_ROOK, LG_QUEEN};

static void order_men(lg_layout *layout)
{
    for (int i = 0; i < LG_COUNT_OF(piece_order); i++)
        for (int color = LG_BLACK; color >= LG_WHITE; color--)
            for (int left = lg_class_count(layout->key, color, piece_order[i]); left > 0; left--)
                layout->man[layout->men++] = (lg_man){(uint8_t)color, (uint8_t)piece_order[i]};
}

/* Into the triangle a1-d1-d4, or with pawns the queen's side. Two men are too few to fold. */
static lg_symmetry way_home(const lg_layout *layout, lg_square square)
{
    if (layout->men == 2)
        return 0;
    lg_symmetry symmetry = lg_file_of(square) > 3 ? LG_FLIP_FILES : 0;
    if (layout->pawns)
        return symmetry;
    symmetry |= lg_rank_of(square) > 3 ? LG_FLIP_RANKS : 0;
    square = lg_square_mapped(symmetry, square);
    return symmetry | (lg_rank_of(square) > lg_file_of(square) ? LG_FLIP_DIAGONAL : 0);
}

void lg_layout_init(lg_layout *layout, lg_class key)
{
    memset(layout, 0, sizeof *layout);
    layout->key = key;
    layout->pawns = lg_class_pawns(key);
    layout->sides = lg_class_army(key, LG_WHITE) == lg_class_army(key, LG_BLACK) ? 1 : 2;
    order_men(layout);

    lg_bitboard squares = layout->men == 2 ? ~(lg_bitboard)0 : lg_man_squares(layout->man[0]);
    uint8_t slots = 0;
    LG_EACH_SQUARE (square, squares) {
        layout->symmetry[square] = (uint8_t)way_home(layout, square);
        if (layout->symmetry[square] == 0) {
            layout->home[slots] = (uint8_t)square;
            layout->slot[square] = slots++;
        }
    }
    LG_EACH_SQUARE (square, squares)
        layout->slot[square] = layout->slot[lg_square_mapped(layout->symmetry[square], square)];
    const lg_bitboard long_diagonals = 0x8142241818244281;
    layout->mirrored = layout->men > 2 && !layout->pawns ? long_diagonals : 0;
    layout->words = (uint32_t)slots << 6 * (layout->men - 2);
}

lg_position lg_placed(const lg_layout *layout, const lg_placement *at, lg_color turn,
                      lg_stalemate stalemate, bool reversed)
{
    lg_position position = {.turn = (uint8_t)(turn ^ reversed),
                            .en_passant = LG_NO_SQUARE,
                            .fullmove_number = 1,
                            .rules = {LG_ANTICHESS, (uint8_t)stalemate}};
    for (int i = 0; i < layout->men; i++) {
        lg_bitboard square = lg_bit(lg_relative(reversed, at->of[i]));
        position.by_color[layout->man[i].color ^ reversed] |= square;
        position.by_piece[layout->man[i].piece] |= square;
    }
    return position;
}
