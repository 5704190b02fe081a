/* The legal moves of every form of antichess. */
#pragma once

#include "rules/move_sink.h"

/* Pieces only, or for a queen one of its two ways of moving. */
typedef struct reach {
    lg_square from;
    lg_bitboard attacks;
} reach;

enum { MAX_REACHES = 32 };

/*
 * Most pieces have no capture, and which one has is hard to predict. So the attacks are looked up
 * once, with the capturers sifted out by arithmetic, before any move is written.
 */
typedef struct survey {
    lg_bitboard victims;
    reach all[MAX_REACHES], capturing[MAX_REACHES + 1];
    int all_count, capturing_count;
    int captures, quiets;
} survey;

LG_INLINE void note_reach(survey *found, bool listing, lg_square from, lg_bitboard attacks,
                          lg_bitboard empty)
{
    lg_bitboard victims = attacks & found->victims;
    if (listing) {
        found->all[found->all_count++] = (reach){from, attacks & empty};
        found->capturing[found->capturing_count] = (reach){from, victims};
        found->capturing_count += victims != 0;
    } else {
        found->captures += lg_count(victims);
        found->quiets += lg_count(attacks & empty);
    }
}

LG_INLINE void survey_pieces(survey *found, bool listing, lg_color us, const lg_position *position)
{
    lg_bitboard own = position->by_color[us], occupied = lg_occupied(position);
    found->victims = position->by_color[!us];
    found->all_count = found->capturing_count = found->captures = found->quiets = 0;
    LG_EACH_SQUARE (from, own & position->by_piece[LG_KNIGHT])
        note_reach(found, listing, from, lg_knight_attacks[from], ~occupied);
    LG_EACH_SQUARE (from, own & lg_diagonal_sliders(position))
        note_reach(found, listing, from, lg_bishop_attacks(from, occupied), ~occupied);
    LG_EACH_SQUARE (from, own & lg_straight_sliders(position))
        note_reach(found, listing, from, lg_rook_attacks(from, occupied), ~occupied);
    LG_EACH_SQUARE (from, own & position->by_piece[LG_KING])
        note_reach(found, listing, from, lg_king_attacks[from], ~occupied);
}

LG_INLINE int antichess_moves(move_sink sink, lg_variant variant, lg_color us, bool captures_only,
                              const lg_position *position)
{
    if (variant == LG_CODRUS && !lg_men(position, us, LG_KING))
        return 0;
    lg_bitboard pawns = lg_men(position, us, LG_PAWN);
    survey found;
    survey_pieces(&found, sink.listing, us, position);

    move_sink captures = sink;
    add_pawn_captures(&captures, variant, us, pawns, found.victims);
    add_en_passant(&captures, variant, us, position);
    for (int i = 0; i < found.capturing_count; i++)
        add_moves(&captures, found.capturing[i].from, found.capturing[i].attacks);
    captures.count += found.captures;
    /* A count goes on regardless: finishing it costs less than a mispredicted branch. */
    if (captures_only || (sink.listing && captures.count))
        return captures.count;

    lg_bitboard empty = ~lg_occupied(position);
    add_pawn_pushes(&sink, variant, us, pawns, empty, empty);
    for (int i = 0; i < found.all_count; i++)
        add_moves(&sink, found.all[i].from, found.all[i].attacks);
    if (lg_has_castling(variant) && position->castling)
        add_castling(&sink, us, position, 0);
    return captures.count + ((sink.count + found.quiets) & -(captures.count == 0));
}
