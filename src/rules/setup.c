/* The one place where men on a board become a checked position. */
#include "base/error.h"
#include "rules/names.h"
#include "rules/play.h"

/*
 * Chess has neither limit, as on lichess, and still at most 430 moves: there are 420 ways into a
 * square from next door, each open to one man; a knight closes as many as it has moves; and
 * promotions and castling add no more than ten.
 */
enum { MAX_MEN = 16, MAX_PAWNS = 8 };

#define refuse(fault, error, ...) (lg_fail(error, LG_ERROR_ILLEGAL, __VA_ARGS__), fault)

static lg_setup_fault place_men(lg_position *position, const lg_setup *setup, lg_error *error)
{
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            LG_EACH_SQUARE (square, setup->men[color][piece]) {
                const char *name = lg_square_name(square);
                if (lg_has(lg_occupied(position), square))
                    return refuse(LG_SETUP_OVERLAP, error, "two men stand on %s", name);
                if (piece == LG_PAWN && lg_has(LG_BACK_RANKS, square))
                    return refuse(LG_SETUP_PAWN_ON_BACK_RANK, error, "a pawn cannot stand on %s",
                                  name);
                lg_toggle_man(position, color, piece, square);
            }
    return lg_occupied(position) ? LG_SETUP_OK
                                 : refuse(LG_SETUP_EMPTY, error, "the board is empty");
}

static lg_setup_fault check_army(const lg_position *position, lg_color color, lg_error *error)
{
    lg_variant variant = position->rules.variant;
    const char *side = lg_side_title(color);
    int men = lg_count(position->by_color[color]);
    int pawns = lg_count(lg_men(position, color, LG_PAWN));
    int kings = lg_count(lg_men(position, color, LG_KING));
    if (pawns > MAX_PAWNS && variant != LG_CHESS)
        return refuse(LG_SETUP_TOO_MANY_PAWNS, error, "%s has %d pawns, and the most is %d", side,
                      pawns, MAX_PAWNS);
    if (men > MAX_MEN && variant != LG_CHESS)
        return refuse(LG_SETUP_TOO_MANY_MEN, error, "%s has %d men, and the most is %d", side, men,
                      MAX_MEN);
    if (kings > 1 && (variant == LG_CHESS || variant == LG_CODRUS))
        return refuse(LG_SETUP_TOO_MANY_KINGS, error, "%s has %d kings", side, kings);
    if (kings == 0 && variant == LG_CHESS)
        return refuse(LG_SETUP_MISSING_KING, error, "%s has no king", side);
    if (variant == LG_CODRUS && !position->by_piece[LG_KING])
        return refuse(LG_SETUP_MISSING_KING, error, "neither side has a king");
    return LG_SETUP_OK;
}

static unsigned supported_castling(const lg_position *position)
{
    if (!lg_has_castling(position->rules.variant))
        return 0;
    lg_bitboard at_home = 0;
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        at_home |= (lg_men(position, color, LG_KING) & lg_bit(lg_relative(color, 4))) |
                   (lg_men(position, color, LG_ROOK) & lg_relative_rank(color, 0) &
                    (LG_FILE_A | LG_FILE_H));
    return 15 & ~lg_castling_lost(~at_home);
}

static void grant_chess960_castling(lg_position *position, const lg_setup *setup)
{
    LG_EACH_SQUARE (right, setup->castling & 15) {
        lg_color color = (lg_color)(right / 2);
        bool is_short = right % 2 == 0;
        lg_bitboard home = lg_relative_rank(color, 0),
                    king = lg_men(position, color, LG_KING) & home;
        lg_bitboard rooks = lg_men(position, color, LG_ROOK) & home & (is_short ? -king : king - 1);
        lg_bitboard named = setup->castling_rooks & home & (is_short ? -king : king - 1);
        rooks &= named ? named : rooks;
        if (!king || !rooks)
            continue;
        lg_square rook = is_short ? 63 - __builtin_clzll(rooks) : lg_first(rooks);
        position->castling |= (uint8_t)(1U << right);
        position->castling_rooks[right] = (uint8_t)rook;
        position->chess960 |=
            king != lg_bit(lg_relative(color, 4)) || lg_file_of(rook) != (is_short ? 7 : 0);
    }
}

static bool can_capture_en_passant(const lg_position *position, lg_square passed)
{
    lg_color us = position->turn;
    if (passed < 0 || passed >= LG_NO_SQUARE || !lg_has(lg_relative_rank(us, 5), passed))
        return false;
    lg_bitboard path = lg_bit(passed) | lg_forward(us, lg_bit(passed));
    return !(lg_occupied(position) & path) && lg_has(lg_men(position, !us, LG_PAWN), passed ^ 8) &&
           lg_en_passant_capturers(position, position->rules.variant, us, passed);
}

static uint16_t saturated(unsigned number)
{
    return number > UINT16_MAX ? UINT16_MAX : (uint16_t)number;
}

lg_setup_fault lg_position_from_setup(lg_position *position, lg_rules rules, const lg_setup *setup,
                                      lg_error *error)
{
    lg_color us = setup->turn;
    lg_position built = {
        .halfmove_clock = saturated(setup->halfmove_clock),
        .fullmove_number = setup->fullmove_number ? saturated(setup->fullmove_number) : 1,
        .turn = (uint8_t)us,
        .rules = rules.variant == LG_CHESS ? lg_rules_of(LG_CHESS) : rules,
    };
    lg_setup_fault fault = place_men(&built, setup, error);
    for (int color = LG_WHITE; color <= LG_BLACK && !fault; color++)
        fault = check_army(&built, color, error);
    if (fault)
        return fault;
    if (rules.variant == LG_CHESS &&
        lg_attackers(&built, us, lg_first(lg_men(&built, !us, LG_KING)), lg_occupied(&built)))
        return refuse(LG_SETUP_OPPOSITE_CHECK, error, "%s is in check, but it is %s's move",
                      lg_side_title(!us), lg_side_title(us));

    if (setup->chess960 && rules.variant == LG_CHESS)
        grant_chess960_castling(&built, setup);
    else
        built.castling = (uint8_t)(setup->castling & supported_castling(&built));
    built.en_passant =
        can_capture_en_passant(&built, setup->en_passant) ? setup->en_passant : LG_NO_SQUARE;
    built.key ^= lg_castling_keys[built.castling] ^ lg_en_passant_keys[built.en_passant] ^
                 (us == LG_BLACK ? LG_BLACK_TO_MOVE_KEY : 0);
    *position = built;
    return LG_SETUP_OK;
}

lg_setup lg_position_setup(const lg_position *position)
{
    lg_setup setup = {
        .turn = position->turn,
        .castling = position->castling,
        .chess960 = position->chess960,
        .en_passant = position->en_passant,
        .halfmove_clock = position->halfmove_clock,
        .fullmove_number = position->fullmove_number,
    };
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            setup.men[color][piece] = lg_men(position, color, piece);
    LG_EACH_SQUARE (right, position->chess960 ? position->castling : 0)
        setup.castling_rooks |= lg_bit(position->castling_rooks[right]);
    return setup;
}
