/*
 * What the solver's guide sees, from the side of the player to move. A win is mostly a string of
 * offers, so each man is described by its square and by its part in the fight.
 */
#pragma once

#include "nnue/nnue.h"
#include "rules/attacks.h"

enum {
    /* side, piece, attacked, attacking, square */
    PLACE_FEATURES = 0,
    /* exposure, side, piece, attacked, attacking, guarded, kind of offer, mobility */
    ROLE_FEATURES = PLACE_FEATURES + 2 * 6 * 4 * 64,
    /* the men of each side */
    MEN_FEATURES = ROLE_FEATURES + 3 * 2 * 6 * 4 * 2 * 3 * 4,
    /* whether a capture is due, and the legal moves */
    MOVE_FEATURES = MEN_FEATURES + 16 * 16,
    /* whether a capture is due, and each side's men that have a clean offer */
    OFFER_FEATURES = MOVE_FEATURES + 2 * 32,
    /* side, and its moves to squares that are not attacked */
    TEMPO_FEATURES = OFFER_FEATURES + 2 * 8 * 8,
    /* each side's attacked squares that it can move to */
    LURE_FEATURES = TEMPO_FEATURES + 2 * 32,
    ALL_FEATURES = LURE_FEATURES + 8 * 8,

    MAX_GUIDE_FEATURES = 2 * 32 + 6,
};
_Static_assert((int)ALL_FEATURES == LG_GUIDE_INPUTS, "a row for each feature");

typedef struct lg_army {
    lg_bitboard once, twice;   /* the squares that it attacks so often */
    lg_bitboard pushes, steps; /* the empty squares that its pawns, and any man, can move to */
    int count;
    lg_bitboard attacks[16];
    uint8_t squares[16], pieces[16];
} lg_army;

LG_INLINE void add_pieces(lg_army *army, const lg_position *position, lg_color color,
                          lg_piece piece)
{
#pragma GCC unroll 1
    for (lg_bitboard men = lg_men(position, color, piece); men; men &= men - 1) {
        lg_square square = lg_first(men);
        lg_bitboard attacks = lg_piece_attacks(piece, square, lg_occupied(position));
        army->twice |= army->once & attacks;
        army->once |= attacks;
        army->steps |= attacks;
        army->attacks[army->count] = attacks;
        army->squares[army->count] = (uint8_t)square;
        army->pieces[army->count++] = piece;
    }
}

LG_INLINE void find_army(lg_army *army, const lg_position *position, lg_color color)
{
    lg_bitboard ahead = lg_forward(color, lg_men(position, color, LG_PAWN));
    army->once = lg_west(ahead) | lg_east(ahead);
    army->twice = lg_west(ahead) & lg_east(ahead);
    lg_bitboard empty = ~lg_occupied(position), single = ahead & empty;
    army->pushes = single | (lg_forward(color, single & lg_relative_rank(color, 2)) & empty);
    army->steps = army->pushes;
    army->count = 0;
    add_pieces(army, position, color, LG_KNIGHT);
    add_pieces(army, position, color, LG_BISHOP);
    add_pieces(army, position, color, LG_ROOK);
    add_pieces(army, position, color, LG_QUEEN);
    add_pieces(army, position, color, LG_KING);
    army->steps &= empty;
}

/*
 * An offer is a move to a square that the enemy attacks: clean if there is no need to take back.
 * A piece is exposed by the squares on which it could be made to capture. A pawn is most exposed if
 * it has one, and least if an enemy pawn bars its file.
 */
typedef struct lg_role {
    unsigned attacked, attacking, guarded, offers, offers_cleanly, mobility, exposure;
} lg_role;

LG_INLINE uint16_t *add_man(uint16_t *features, unsigned side, unsigned piece, unsigned square,
                            lg_role role)
{
    unsigned kind = (side * 6 + piece) * 4 + role.attacked * 2 + role.attacking;
    unsigned part = role.guarded * 3 + role.offers + role.offers_cleanly;
    features[0] = (uint16_t)(PLACE_FEATURES + kind * 64 + square);
    features[1] =
        (uint16_t)(ROLE_FEATURES + (role.exposure * 48 + kind) * 24 + part * 4 + role.mobility);
    return features + 2;
}

/* The pawns of `color` that can step to one of these squares. */
LG_INLINE lg_bitboard pawns_stepping_to(const lg_position *position, lg_color color,
                                        lg_bitboard squares)
{
    lg_bitboard empty = ~lg_occupied(position), targets = squares & empty;
    lg_bitboard passed = lg_forward(!color, targets & lg_relative_rank(color, 3)) & empty;
    return lg_forward(!color, targets | passed) & lg_men(position, color, LG_PAWN);
}

/* The pawns of `color` that have an enemy pawn ahead on their file. */
LG_INLINE lg_bitboard barred_pawns(const lg_position *position, lg_color color)
{
    lg_bitboard behind = lg_men(position, !color, LG_PAWN);
    for (int shift = 8; shift <= 32; shift *= 2)
        behind |= color == LG_WHITE ? behind >> shift : behind << shift;
    return behind & lg_men(position, color, LG_PAWN);
}

/* Adds to `clean_offers` the men that have one. */
LG_INLINE uint16_t *add_army(uint16_t *features, const lg_position *position, lg_color color,
                             const lg_army armies[2], int *clean_offers)
{
    const lg_army *own = &armies[color], *other = &armies[!color];
    lg_bitboard enemies = position->by_color[!color], empty = ~lg_occupied(position);
    unsigned side = color != position->turn, flip = position->turn * 56u;
    int tempi = lg_count(own->pushes & ~other->once);

#pragma GCC unroll 1
    for (int i = 0; i < own->count; i++) {
        lg_bitboard victims = own->attacks[i] & enemies, steps = own->attacks[i] & empty;
        lg_bitboard offers = (victims ? victims : steps) & other->once;
        int moves = lg_count(steps), square = own->squares[i];
        int lures = lg_count(steps & other->steps);
        lg_role role = {lg_has(other->once, square), victims != 0,
                        lg_has(own->once, square),   offers != 0,
                        (offers & ~own->twice) != 0, (moves > 0) + (moves > 3) + (moves > 7),
                        (lures > 0) + (lures > 2)};
        tempi += lg_count(steps & ~other->once);
        *clean_offers += (int)role.offers_cleanly;
        features = add_man(features, side, own->pieces[i], square ^ flip, role);
    }

    lg_bitboard pawns = lg_men(position, color, LG_PAWN), guarded = enemies & other->once;
    lg_bitboard takers = lg_attacked_by_pawns(!color, enemies);
    lg_bitboard offering = lg_attacked_by_pawns(!color, guarded) |
                           (pawns_stepping_to(position, color, other->once) & ~takers);
    lg_bitboard clean = lg_attacked_by_pawns(!color, guarded & ~own->twice) |
                        (pawns_stepping_to(position, color, other->once & ~own->once) & ~takers);
    lg_bitboard mobile = lg_forward(!color, empty);
    lg_bitboard lurable = lg_attacked_by_pawns(!color, other->steps);
    lg_bitboard exposed = lurable | ~barred_pawns(position, color);
    *clean_offers += lg_count(clean & pawns);
    LG_EACH_SQUARE (square, pawns) {
        lg_role role = {lg_has(other->once, square),
                        lg_has(takers, square),
                        lg_has(own->once, square),
                        lg_has(offering, square),
                        lg_has(clean, square),
                        lg_has(mobile, square),
                        lg_has(exposed, square) + lg_has(lurable, square)};
        features = add_man(features, side, LG_PAWN, (unsigned)square ^ flip, role);
    }
    *features++ = (uint16_t)(TEMPO_FEATURES + side * 32 + lg_min(tempi, 31));
    return features;
}

/* A position as the guide sees it. */
typedef struct lg_scene {
    lg_army armies[2];
    bool is_capture_due, is_ahead; /* ahead is with fewer men */
    int count;
    uint16_t features[MAX_GUIDE_FEATURES];
} lg_scene;

/* Both sides must have men. */
LG_INLINE void find_scene(lg_scene *scene, const lg_position *position, int move_count)
{
    lg_army *armies = scene->armies;
    int offers[2] = {0, 0};
    find_army(&armies[LG_WHITE], position, LG_WHITE);
    find_army(&armies[LG_BLACK], position, LG_BLACK);
    uint16_t *next = add_army(scene->features, position, LG_WHITE, armies, &offers[LG_WHITE]);
    next = add_army(next, position, LG_BLACK, armies, &offers[LG_BLACK]);

    lg_color us = position->turn;
    int capturing = (armies[us].once & position->by_color[!us]) != 0;
    int ours = lg_count(position->by_color[us]), theirs = lg_count(position->by_color[!us]);
    *next++ = (uint16_t)(MEN_FEATURES + (ours - 1) * 16 + theirs - 1);
    *next++ = (uint16_t)(MOVE_FEATURES + capturing * 32 + lg_min(move_count, 31));
    *next++ = (uint16_t)(OFFER_FEATURES + capturing * 64 + lg_min(offers[us], 7) * 8 +
                         lg_min(offers[!us], 7));
    *next++ =
        (uint16_t)(LURE_FEATURES + lg_min(lg_count(armies[us].steps & armies[!us].once), 7) * 8 +
                   lg_min(lg_count(armies[!us].steps & armies[us].once), 7));
    scene->count = (int)(next - scene->features);
    scene->is_capture_due = capturing;
    scene->is_ahead = ours < theirs;
}

LG_INLINE int guide_head(const lg_scene *scene)
{
    return 2 * scene->is_capture_due + scene->is_ahead;
}
