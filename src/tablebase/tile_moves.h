/*
 * Quiet moves for the 4,096 positions of a tile at once. Each function adds to `reached` the
 * positions from which a man can move into `targets`, with noise on impossible positions. They are
 * plain loops, which the compiler vectorises for whatever instruction set includes them.
 */
#pragma once

#include "rules/attacks.h"
#include "tablebase/group.h"

#define EACH_ROW(name) for (int name = 0; (name) < LG_TILE_WORDS; (name)++)

LG_INLINE bool is_blank(const lg_tile *tile)
{
    lg_bitboard any = 0;
    EACH_ROW (row)
        any |= tile->row[row];
    return !any;
}

LG_INLINE lg_bitboard shifted(lg_bitboard set, int distance)
{
    return distance > 0 ? set << distance : set >> -distance;
}

/* The squares that a slider reaches in one direction from any of `from`: a Kogge-Stone fill. */
LG_INLINE lg_bitboard slid(lg_bitboard from, lg_bitboard empty, int files, int ranks)
{
    int step = 8 * ranks + files;
    lg_bitboard landing = files > 0 ? ~LG_FILE_A : files < 0 ? ~LG_FILE_H : ~(lg_bitboard)0;
    empty &= landing;
    from |= empty & shifted(from, step);
    empty &= shifted(empty, step);
    from |= empty & shifted(from, 2 * step);
    empty &= shifted(empty, 2 * step);
    from |= empty & shifted(from, 4 * step);
    return shifted(from, step) & landing;
}

LG_INLINE lg_bitboard king_stepped(lg_bitboard from)
{
    lg_bitboard sideways = lg_west(from) | lg_east(from), rank = sideways | from;
    return sideways | rank << 8 | rank >> 8;
}

LG_INLINE lg_bitboard knight_jumped(lg_bitboard from)
{
    lg_bitboard one = lg_west(from) | lg_east(from);
    lg_bitboard two = lg_west(lg_west(from)) | lg_east(lg_east(from));
    return one << 16 | one >> 16 | two << 8 | two >> 8;
}

LG_INLINE bool moves_straight(lg_piece piece) { return piece == LG_ROOK || piece == LG_QUEEN; }
LG_INLINE bool moves_diagonally(lg_piece piece) { return piece == LG_BISHOP || piece == LG_QUEEN; }

/* The last man moves within each word. `empty` is the tile's possible positions. */
LG_INLINE void move_last_man(lg_piece piece, const lg_tile *restrict targets,
                             const lg_tile *restrict empty, lg_tile *restrict reached)
{
    if (piece == LG_KING)
        EACH_ROW (row)
            reached->row[row] |= king_stepped(targets->row[row]);
    if (piece == LG_KNIGHT)
        EACH_ROW (row)
            reached->row[row] |= knight_jumped(targets->row[row]);
    if (moves_straight(piece))
        EACH_ROW (row) {
            lg_bitboard from = targets->row[row], open = empty->row[row];
            reached->row[row] |= slid(from, open, 1, 0) | slid(from, open, -1, 0) |
                                 slid(from, open, 0, 1) | slid(from, open, 0, -1);
        }
    if (moves_diagonally(piece))
        EACH_ROW (row) {
            lg_bitboard from = targets->row[row], open = empty->row[row];
            reached->row[row] |= slid(from, open, 1, 1) | slid(from, open, -1, 1) |
                                 slid(from, open, 1, -1) | slid(from, open, -1, -1);
        }
}

LG_INLINE bool is_on_board(int file, int rank) { return !((file | rank) & ~7); }

/* Unrolled, so that the board's edges are constants. */
LG_INLINE void leap_rows(const lg_tile *restrict targets, lg_tile *restrict reached, int files,
                         int ranks)
{
#pragma GCC unroll 64
    EACH_ROW (row)
        if (is_on_board(lg_file_of(row) + files, lg_rank_of(row) + ranks))
            reached->row[row] |= targets->row[row + 8 * ranks + files];
}

/* Walks each line against the direction of the move, carrying the targets that are in view. */
LG_INLINE void slide_rows(const lg_tile *restrict targets, const lg_tile *restrict empty,
                          lg_tile *restrict reached, int files, int ranks)
{
    int step = 8 * ranks + files;
    lg_bitboard in_view[LG_TILE_WORDS] = {0};
#pragma GCC unroll 64
    EACH_ROW (i) {
        int row = step > 0 ? LG_TILE_WORDS - 1 - i : i, next = row + step;
        in_view[row] = is_on_board(lg_file_of(row) + files, lg_rank_of(row) + ranks)
                           ? targets->row[next] | (in_view[next] & empty->row[next])
                           : 0;
        reached->row[row] |= in_view[row];
    }
}

/* The last man but one moves from row to row. */
LG_INLINE void move_row_man(lg_piece piece, const lg_tile *restrict targets,
                            const lg_tile *restrict empty, lg_tile *restrict reached)
{
#define BOTH_WAYS(walk, files, ranks, ...)                                                         \
    (walk(__VA_ARGS__, reached, files, ranks), walk(__VA_ARGS__, reached, -(files), -(ranks)))
    if (piece == LG_KING) {
        BOTH_WAYS(leap_rows, 1, 0, targets);
        BOTH_WAYS(leap_rows, 0, 1, targets);
        BOTH_WAYS(leap_rows, 1, 1, targets);
        BOTH_WAYS(leap_rows, 1, -1, targets);
    }
    if (piece == LG_KNIGHT) {
        BOTH_WAYS(leap_rows, 1, 2, targets);
        BOTH_WAYS(leap_rows, 2, 1, targets);
        BOTH_WAYS(leap_rows, 1, -2, targets);
        BOTH_WAYS(leap_rows, 2, -1, targets);
    }
    if (moves_straight(piece)) {
        BOTH_WAYS(slide_rows, 1, 0, targets, empty);
        BOTH_WAYS(slide_rows, 0, 1, targets, empty);
    }
    if (moves_diagonally(piece)) {
        BOTH_WAYS(slide_rows, 1, 1, targets, empty);
        BOTH_WAYS(slide_rows, 1, -1, targets, empty);
    }
#undef BOTH_WAYS
}

/* An outer man moves to the tile of `targets`, unless an inner man stands on `path`. */
LG_INLINE void move_outer_man(lg_bitboard path, const lg_tile *restrict targets,
                              lg_tile *restrict reached)
{
    if (!path) {
        EACH_ROW (row)
            reached->row[row] |= targets->row[row];
        return;
    }
    for (lg_bitboard row = 0; row < LG_TILE_WORDS; row++)
        reached->row[row] |= targets->row[row] & ~path & ((path >> row & 1) - 1);
}

/* Adds what was reached on a mirrored board. It spoils `mirrored`. */
LG_INLINE void add_unmapped(lg_symmetry symmetry, lg_tile *restrict mirrored,
                            lg_tile *restrict reached)
{
    lg_sets_unmap(symmetry, mirrored->row, LG_TILE_WORDS);
    EACH_ROW (row)
        reached->row[row] |= mirrored->row[lg_square_mapped(symmetry, row)];
}
