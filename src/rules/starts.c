#include "base/compiler.h"
#include "base/error.h"
#include "rules/bitboard.h"
#include "rules/names.h"

#include <largesse/starts.h>

enum { A1 = 1 << 0, B1 = 1 << 1, D1 = 1 << 3, E1 = 1 << 4, G1 = 1 << 6, H1 = 1 << 7, F2 = 1 << 13 };
enum { PAWNS = 0xff00, CENTRE_PAWNS = 0x3c00, ARMY = 0xffff };
enum { ALL_ODDS = LG_ODDS_LONE_KING + 1, BEFORE_ANTICHESS = LG_ODDS_NO_ROOKS - 1 };

/* The men that White starts without, as giver in chess and as receiver in antichess. */
static const struct {
    const char *name;
    lg_bitboard absent;
} ladder[ALL_ODDS] = {
    {"none", 0},
    {"pawn", F2},
    {"pawn-and-two", F2},
    {"knight", B1},
    {"rook", A1},
    {"two-knights", B1 | G1},
    {"rook-and-knight", A1 | B1},
    {"queen", D1},
    {"queen-and-knight", D1 | B1},
    {"queen-and-rook", D1 | A1},
    {"queen-and-rooks", D1 | A1 | H1},
    {"all-pieces", LG_RANK_1 ^ E1},

    {"no-rooks", A1 | H1},
    {"no-rooks-or-knights", A1 | B1 | G1 | H1},
    {"king-and-pawns", ARMY ^ (E1 | PAWNS)},
    {"four-pawns", ARMY ^ CENTRE_PAWNS},
    {"king-and-knights", ARMY ^ (E1 | B1 | G1)},
    {"king-and-knight", ARMY ^ (E1 | G1)},
    {"lone-king", ARMY ^ E1},
};

static const lg_piece usual_rank[8] = {LG_ROOK, LG_KNIGHT, LG_BISHOP, LG_QUEEN,
                                       LG_KING, LG_BISHOP, LG_KNIGHT, LG_ROOK};

lg_rules lg_rules_of(lg_variant variant)
{
    lg_stalemate stalemate = variant == LG_CHESS     ? LG_STALEMATE_DRAW
                             : variant == LG_SUICIDE ? LG_STALEMATE_FEWER
                                                     : LG_STALEMATE_WIN;
    return (lg_rules){(uint8_t)variant, (uint8_t)stalemate};
}

static lg_setup full_armies(const lg_piece back_rank[8], unsigned castling)
{
    lg_setup setup = {.castling = castling, .en_passant = LG_NO_SQUARE};
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        setup.men[color][LG_PAWN] = lg_relative_rank(color, 1);
        for (int file = 0; file < 8; file++)
            setup.men[color][back_rank[file]] |= lg_bit(lg_relative(color, file));
    }
    return setup;
}

static lg_setup usual_setup(void)
{
    return full_armies(usual_rank, LG_WHITE_SHORT | LG_WHITE_LONG | LG_BLACK_SHORT | LG_BLACK_LONG);
}

static lg_position checked(lg_rules rules, lg_setup setup)
{
    lg_position position = {0};
    lg_position_from_setup(&position, rules, &setup, NULL);
    return position;
}

lg_position lg_position_start(lg_rules rules) { return checked(rules, usual_setup()); }

int lg_odds_rungs(lg_variant variant)
{
    return variant == LG_CHESS       ? LG_ODDS_COUNT
           : variant == LG_ANTICHESS ? ALL_ODDS - BEFORE_ANTICHESS
                                     : 1;
}

lg_odds lg_odds_at(lg_variant variant, int rung)
{
    rung = lg_clamp(rung, 0, lg_odds_rungs(variant) - 1);
    return (lg_odds)(variant == LG_CHESS || rung == 0 ? rung : BEFORE_ANTICHESS + rung);
}

int lg_odds_rung(lg_odds odds) { return (int)odds - (odds < LG_ODDS_COUNT ? 0 : BEFORE_ANTICHESS); }

lg_variant lg_odds_variant(lg_odds odds) { return odds < LG_ODDS_COUNT ? LG_CHESS : LG_ANTICHESS; }

const char *lg_odds_name(lg_odds odds) { return ladder[odds].name; }

static bool find_among(int count, const char *name, lg_odds *odds, lg_error *error)
{
    const char *names[ALL_ODDS];
    for (int i = 0; i < count; i++)
        names[i] = ladder[i].name;
    int index = lg_find_name("odds", name, names, count, error);
    if (index >= 0)
        *odds = (lg_odds)index;
    return index >= 0;
}

bool lg_odds_find(const char *name, lg_odds *odds, lg_error *error)
{
    return find_among(ALL_ODDS, name, odds, error);
}

bool lg_odds_from_name(const char *name, lg_odds *odds, lg_error *error)
{
    return find_among(LG_ODDS_COUNT, name, odds, error);
}

static void advance_pawn(lg_setup *setup, lg_color color, int file)
{
    setup->men[color][LG_PAWN] ^= lg_bit(lg_relative(color, lg_square_at(file, 1))) |
                                  lg_bit(lg_relative(color, lg_square_at(file, 3)));
}

static lg_position start_at(lg_rules rules, lg_odds odds, lg_color giver)
{
    lg_setup setup = usual_setup();
    lg_bitboard absent = ladder[odds].absent;
    lg_color reduced = lg_odds_variant(odds) == LG_CHESS ? giver : lg_opponent(giver);
    for (int piece = LG_PAWN; piece <= LG_KING; piece++)
        setup.men[reduced][piece] &= ~(reduced == LG_WHITE ? absent : __builtin_bswap64(absent));
    if (odds == LG_ODDS_PAWN_AND_TWO) {
        advance_pawn(&setup, !giver, 'e' - 'a');
        /* White always moves first, so Black must have had both free moves already. */
        if (giver == LG_WHITE)
            advance_pawn(&setup, LG_BLACK, 'd' - 'a');
    }
    return checked(rules, setup);
}

lg_position lg_odds_start(lg_odds odds, lg_color giver)
{
    return start_at(lg_rules_of(lg_odds_variant(odds)), odds, giver);
}

bool lg_odds_start_in(lg_position *position, lg_rules rules, lg_odds odds, lg_color giver,
                      lg_error *error)
{
    if (lg_odds_at(rules.variant, lg_odds_rung(odds)) != odds)
        return lg_fail(error, LG_ERROR_SYNTAX, "%s odds are given in %s, not in %s",
                       lg_odds_name(odds), lg_variant_name(lg_odds_variant(odds)),
                       lg_variant_name(rules.variant));
    *position = start_at(rules, odds, giver);
    return true;
}

bool lg_odds_identify(const lg_position *position, lg_odds *odds, lg_color *giver)
{
    for (int rung = 0; rung < lg_odds_rungs(position->rules.variant); rung++)
        for (int color = LG_WHITE; color <= LG_BLACK; color++) {
            lg_odds each = lg_odds_at(position->rules.variant, rung);
            lg_position start = start_at(position->rules, each, color);
            if (lg_position_same(position, &start)) {
                *odds = each;
                *giver = (lg_color)color;
                return true;
            }
        }
    return false;
}

bool lg_odds_of(const lg_position *position, lg_odds *odds, lg_color *giver)
{
    lg_position even = lg_position_start(position->rules);
    return position->rules.variant == LG_CHESS && !lg_position_same(position, &even) &&
           lg_odds_identify(position, odds, giver);
}

/* Pawns mark the files that are still free. */
static void put_on_free_file(lg_piece rank[8], int skipped, lg_piece piece)
{
    for (int file = 0; file < 8; file++)
        if (rank[file] == LG_PAWN && skipped-- == 0)
            rank[file] = piece;
}

bool lg_shuffled_start(lg_position *position, lg_rules rules, int number, lg_error *error)
{
    /* Scharnagl's numbering: the bishops, the queen, the knights, then rook, king and rook. */
    static const int knights[10][2] = {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2},
                                       {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}};
    if (number < 0 || number >= LG_SHUFFLED_STARTS)
        return lg_fail(error, LG_ERROR_LIMIT, "shuffled starts are numbered 0 to 959, not %d",
                       number);
    lg_piece rank[8] = {LG_PAWN};
    int light_file = number % 4 * 2 + 1, dark_file = number / 4 % 4 * 2;
    rank[light_file] = rank[dark_file] = LG_BISHOP;
    put_on_free_file(rank, number / 16 % 6, LG_QUEEN);
    put_on_free_file(rank, knights[number / 96][1], LG_KNIGHT);
    put_on_free_file(rank, knights[number / 96][0], LG_KNIGHT);
    put_on_free_file(rank, 1, LG_KING);
    put_on_free_file(rank, 0, LG_ROOK);
    put_on_free_file(rank, 0, LG_ROOK);
    *position = checked(rules, full_armies(rank, 0));
    return true;
}
