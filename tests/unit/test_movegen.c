#include "rules/bitboard.h"
#include "rules/movegen.h"
#include "support/random_play.h"
#include "support/support.h"

#include <largesse/fen.h>

enum { POSITIONS = 4000 };

static void check_path(const lg_movegen *movegen, const lg_position *position,
                       const lg_move_list *legal)
{
    lg_move moves[LG_MAX_MOVES];
    assert_int_equal(movegen->count(position), legal->count);
    assert_int_equal(movegen->moves(position, moves), legal->count);
    assert_memory_equal(moves, legal->moves, (size_t)legal->count * sizeof *moves);

    int noisy = 0;
    for (int i = 0; i < legal->count; i++) {
        bool promotes = lg_move_promotion(moves[i]) != LG_NO_PIECE;
        noisy +=
            lg_is_capture(position, moves[i]) || (promotes && position->rules.variant == LG_CHESS);
    }
    assert_int_equal(movegen->captures(position, moves), noisy);
    for (int i = 0; i < noisy; i++)
        assert_true(lg_is_legal(position, moves[i]));
}

static void every_path_gives_the_same_moves(void **state)
{
    (void)state;
    for (int variant = LG_ANTICHESS; variant <= LG_CHESS; variant++) {
        lg_random random = {(uint64_t)variant};
        lg_position position = position_of(variant, NULL);
        for (int i = 0; i < POSITIONS; i++, wander(&position, &random)) {
            lg_move_list legal;
            lg_legal_moves(&position, &legal);
            for (int path = 0; path < LG_MOVEGEN_PATHS; path++)
                if (lg_movegen_on(path, variant))
                    check_path(lg_movegen_on(path, variant), &position, &legal);
        }
    }
}

static void a_played_position_equals_its_own_fen(void **state)
{
    (void)state;
    for (int variant = LG_ANTICHESS; variant <= LG_CHESS; variant++) {
        lg_random random = {100 + (uint64_t)variant};
        lg_position position = position_of(variant, NULL);
        for (int i = 0; i < POSITIONS; i++, wander(&position, &random)) {
            char fen[LG_FEN_SIZE];
            lg_position read = position_of(variant, lg_position_to_fen(&position, fen));
            assert_true(lg_position_same(&read, &position));
            assert_int_equal(read.halfmove_clock, position.halfmove_clock);
            assert_int_equal(read.fullmove_number, position.fullmove_number);
        }
    }
}

static void every_path_counts_the_known_perfts(void **state)
{
    (void)state;
    lg_position antichess = position_of(LG_ANTICHESS, NULL), chess = position_of(LG_CHESS, NULL);
    for (int path = 0; path < LG_MOVEGEN_PATHS; path++)
        if (lg_movegen_on(path, LG_CHESS)) {
            assert_int_equal(lg_movegen_on(path, LG_ANTICHESS)->perft(&antichess, 5), 2732672);
            assert_int_equal(lg_movegen_on(path, LG_CHESS)->perft(&chess, 5), 4865609);
        }
}

static void sixteen_queens_fit(void **state)
{
    (void)state;
    lg_position position = position_of(LG_ANTICHESS, "QQQQQQQQ/8/8/8/3k4/8/8/QQQQQQQQ w - -");
    assert_int_equal(lg_perft(&position, 1), 5);
}

static void en_passant_may_not_uncover_the_king(void **state)
{
    (void)state;
    const char *fen = "8/8/8/KPp4r/8/8/8/4k3 w - c6";
    assert_int_equal(position_of(LG_CHESS, fen).en_passant, LG_NO_SQUARE);
    assert_int_equal(position_of(LG_ANTICHESS, fen).en_passant, lg_square_at(2, 5));
}

static void giveaway_castles_through_attacks(void **state)
{
    (void)state;
    const char *fen = "4kr2/7p/8/8/8/8/7P/4K2R w K -";
    lg_move castle = lg_move_of(4, 6, LG_MOVE_CASTLE);
    lg_position giveaway = position_of(LG_GIVEAWAY, fen), chess = position_of(LG_CHESS, fen);
    assert_true(lg_is_legal(&giveaway, castle));
    assert_false(lg_is_legal(&chess, castle));
}

static void a_pawn_taken_either_way_is_one_victim(void **state)
{
    (void)state;
    lg_position position = position_of(LG_TAKEME, "8/8/8/3pP3/8/8/8/3R4 w - d6");
    lg_move_list captures;
    lg_captures_of(&position, lg_square_at(3, 4), &captures);
    assert_int_equal(captures.count, 2);
    lg_captures_of(&position, lg_square_at(3, 5), &captures);
    assert_int_equal(captures.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_the_same_moves),
        cmocka_unit_test(a_played_position_equals_its_own_fen),
        cmocka_unit_test(every_path_counts_the_known_perfts),
        cmocka_unit_test(sixteen_queens_fit),
        cmocka_unit_test(en_passant_may_not_uncover_the_king),
        cmocka_unit_test(giveaway_castles_through_attacks),
        cmocka_unit_test(a_pawn_taken_either_way_is_one_victim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
