/* Orthodox chess by rules of thumb, blended between the middlegame and the ending. */
#include "eval/chess_geometry.h"
#include "eval/evaluator.h"

#include <stdlib.h>

enum { FULL_PHASE = 24, TEMPO = 15 };

typedef struct {
    int middle, end;
} blend;

static const blend material[] = {{80, 110}, {340, 320}, {350, 340}, {470, 570}, {1000, 1040}};
static const blend per_move[] = {{0, 0}, {5, 5}, {5, 5}, {3, 4}, {1, 3}};
static const blend per_step_to_centre[] = {{0, 0}, {9, 7}, {3, 3}, {1, 0}, {0, 5}, {-10, 13}};
static const int usual_moves[] = {0, 4, 6, 6, 12};
static const int king_threat[] = {0, 3, 2, 3, 4};
static const blend passed_by_rank[] = {{0, 0},   {0, 8},   {0, 12},  {8, 28},
                                       {22, 52}, {45, 95}, {90, 150}};
static const blend bishop_pair = {28, 50}, isolated = {-9, -11}, doubled = {-8, -18};
static const blend supported = {7, 6}, open_file = {16, 5}, harried = {-35, -25};
static const blend shelter = {13, 0}, bare_king_file = {-18, 0}, central_pawn = {9, 0};
static const blend outpost = {20, 12};

static void add(blend *total, blend term, int times)
{
    total->middle += term.middle * times;
    total->end += term.end * times;
}

/* 0 in a corner, 6 in the centre. */
static int centrality(lg_square square)
{
    int file = lg_file_of(square), rank = lg_rank_of(square);
    return lg_min(file, 7 - file) + lg_min(rank, 7 - rank);
}

static void judge_pawns(blend *total, const lg_position *position, lg_color us)
{
    const lg_bitboard centre = UINT64_C(0x0000001818000000);
    const lg_bitboard wide_centre = centre | beside(centre);
    lg_bitboard pawns = lg_men(position, us, LG_PAWN);
    add(total, material[LG_PAWN], lg_count(pawns));
    add(total, isolated, lg_count(pawns & ~beside(files_of(pawns))));
    add(total, doubled, lg_count(pawns & ahead_of(us, pawns)));
    add(total, supported, lg_count(pawns & (lg_attacked_by_pawns(us, pawns) | lg_west(pawns))));
    add(total, central_pawn, lg_count(pawns & centre) + lg_count(pawns & wide_centre));
    LG_EACH_SQUARE (pawn, passed_pawns(position, us)) {
        int rank = lg_rank_of(lg_relative(us, pawn));
        lg_square next = (lg_square)pawn + lg_pawn_step(us);
        int escort =
            2 * distance(king_of(position, !us), next) - distance(king_of(position, us), next);
        add(total, passed_by_rank[rank], 1);
        total->end += lg_max(0, rank - 2) * (3 * escort - 12 * lg_has(lg_occupied(position), next));
    }
}

static void judge_pieces(blend *total, const lg_position *position, lg_color us)
{
    lg_bitboard pawns = lg_men(position, us, LG_PAWN), enemy_pawns = lg_men(position, !us, LG_PAWN);
    lg_bitboard unsafe = lg_attacked_by_pawns(!us, enemy_pawns);
    lg_bitboard king_zone = lg_king_attacks[king_of(position, !us)];
    king_zone |= lg_forward(!us, king_zone);
    int pressure = 0, attackers = 0;
    for (int piece = LG_KNIGHT; piece <= LG_QUEEN; piece++)
        LG_EACH_SQUARE (from, lg_men(position, us, piece)) {
            lg_bitboard attacks = lg_piece_attacks(piece, from, lg_occupied(position));
            add(total, material[piece], 1);
            add(total, per_step_to_centre[piece], centrality(from) - 3);
            add(total, per_move[piece], lg_count(attacks & ~unsafe & ~pawns) - usual_moves[piece]);
            pressure += king_threat[piece] * lg_count(attacks & king_zone & ~unsafe);
            attackers += (attacks & king_zone) != 0;
        }
    if (attackers > 1 && lg_men(position, us, LG_QUEEN))
        total->middle += lg_min(pressure * (pressure + 4 * attackers) / 6, 450);

    lg_bitboard rooks = lg_men(position, us, LG_ROOK) & ~files_of(pawns);
    lg_bitboard minors = lg_men(position, us, LG_KNIGHT) | lg_men(position, us, LG_BISHOP);
    add(total, open_file, lg_count(rooks) + lg_count(rooks & ~files_of(enemy_pawns)));
    add(total, bishop_pair, lg_several(lg_men(position, us, LG_BISHOP)));
    add(total, harried, lg_count(position->by_color[us] & ~pawns & unsafe));
    add(total, outpost,
        lg_count(lg_men(position, us, LG_KNIGHT) & lg_attacked_by_pawns(us, pawns) &
                 ~beside(ahead_of(!us, enemy_pawns))));
    total->middle -= 12 * lg_count(minors & lg_relative_rank(us, 0));
}

static void judge_king(blend *total, const lg_position *position, lg_color us)
{
    lg_square king = king_of(position, us);
    lg_bitboard pawns = lg_men(position, us, LG_PAWN), row = lg_bit(king) | beside(lg_bit(king));
    lg_bitboard front = lg_forward(us, row);
    add(total, per_step_to_centre[LG_KING], centrality(king));
    add(total, shelter,
        lg_count(pawns & front) + lg_count(pawns & (front | lg_forward(us, front))));
    add(total, bare_king_file, lg_count(row & ~files_of(pawns)));
    total->middle -= 15 * lg_rank_of(lg_relative(us, king));
}

/* What the leader's advantage comes to in endings that are known to be drawn, or to need mating. */
static int adjust_ending(const lg_position *position, lg_color leader, int lead)
{
    int force = force_of(position, leader), resistance = force_of(position, !leader);
    lg_bitboard bishops = position->by_piece[LG_BISHOP];
    if (lacks_winning_force(position, leader))
        return lead / 8;
    if (!lg_several(position->by_color[!leader]) && force >= 5) {
        lg_square prey = king_of(position, !leader);
        /* Bishop and knight mate only in a corner of the bishop's colour. */
        lg_square corner_view = bishops & LG_DARK_SQUARES ? prey : prey ^ 7;
        int cornered = force == 6 ? abs(7 - lg_file_of(corner_view) - lg_rank_of(corner_view)) : 0;
        return lead + 400 + 40 * cornered - 15 * centrality(prey) -
               15 * distance(prey, king_of(position, leader));
    }
    if (force == 3 && resistance == 3 && bishops & LG_DARK_SQUARES && bishops & ~LG_DARK_SQUARES)
        return lead / 2;
    return lead;
}

int lg_evaluate_chess_plainly(lg_evaluator *evaluator, const lg_position *position)
{
    (void)evaluator;
    blend sides[2] = {{0, 0}, {0, 0}};
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        judge_pawns(&sides[color], position, color);
        judge_pieces(&sides[color], position, color);
        judge_king(&sides[color], position, color);
    }
    const lg_bitboard *by = position->by_piece;
    int phase = lg_min(FULL_PHASE, lg_count(by[LG_KNIGHT] | by[LG_BISHOP]) +
                                       2 * lg_count(by[LG_ROOK]) + 4 * lg_count(by[LG_QUEEN]));
    lg_color us = position->turn;
    add(&sides[us], sides[!us], -1);
    int score = (sides[us].middle * phase + sides[us].end * (FULL_PHASE - phase)) / FULL_PHASE;
    score = score >= 0 ? adjust_ending(position, us, score) : -adjust_ending(position, !us, -score);
    return lg_clamp(score + TEMPO, -LG_MAX_EVAL, LG_MAX_EVAL);
}
