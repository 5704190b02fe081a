#include "base/compiler.h"
#include "support/support.h"

static void stalemate_follows_the_rule(void **state)
{
    (void)state;
    static const struct {
        const char *fen;
        lg_result by_rule[4];
    } cases[] = {
        {"8/7p/8/p7/P7/8/8/8 w - -", {LG_WHITE_WINS, LG_WHITE_WINS, LG_WHITE_WINS, LG_DRAWN}},
        {"8/8/8/p7/P7/8/8/8 w - -", {LG_WHITE_WINS, LG_DRAWN, LG_DRAWN, LG_DRAWN}},
        {"8/8/8/p7/P7/P7/8/8 w - -", {LG_WHITE_WINS, LG_BLACK_WINS, LG_DRAWN, LG_DRAWN}},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++)
        for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_DRAW; rule++) {
            lg_position position = position_of(LG_ANTICHESS, cases[i].fen);
            position.rules.stalemate = (uint8_t)rule;
            assert_int_equal(lg_position_outcome(&position).result, cases[i].by_rule[rule]);
            assert_int_equal(lg_position_outcome(&position).reason, LG_REASON_STALEMATE);
        }
}

static void each_ending_has_its_reason(void **state)
{
    (void)state;
    static const struct {
        const char *fen;
        lg_variant variant;
        lg_reason reason;
    } cases[] = {
        {"8/8/8/8/8/5p2/8/8 w - - 100 90", LG_ANTICHESS, LG_REASON_NO_PIECES},
        {"8/8/8/8/8/5p2/8/8 b - -", LG_ANTICHESS, LG_REASON_NO_PIECES},
        {"4k3/8/8/8/8/8/P7/8 w - -", LG_CODRUS, LG_REASON_KING_CAPTURED},
        {"2b5/8/8/8/8/8/8/2B5 w - - 100 90", LG_ANTICHESS, LG_REASON_DEAD},
        {"2b5/8/8/1p6/1P6/8/8/2B5 w - -", LG_ANTICHESS, LG_REASON_DEAD},
        /* Bishops on one colour; a pawn that a bishop can reach; a free pawn; a shut-in bishop. */
        {"1b6/8/8/8/8/8/8/2B5 w - -", LG_ANTICHESS, LG_REASON_NONE},
        {"2b5/8/1p6/1P6/8/8/8/2B5 w - -", LG_ANTICHESS, LG_REASON_NONE},
        {"2b5/8/8/8/1P6/8/8/2B5 w - -", LG_ANTICHESS, LG_REASON_NONE},
        {"2b5/8/8/8/8/1p6/1P6/B7 b - -", LG_ANTICHESS, LG_REASON_NONE},
        {"7k/8/8/8/8/8/8/K7 w - - 100 90", LG_ANTICHESS, LG_REASON_FIFTY_MOVES},
        {"k6R/8/1K6/8/8/8/8/8 b - - 100 90", LG_CHESS, LG_REASON_CHECKMATE},
        {"k7/2Q5/1K6/8/8/8/8/8 b - -", LG_CHESS, LG_REASON_STALEMATE},
        {"k7/8/1K6/8/8/8/8/7N b - -", LG_CHESS, LG_REASON_DEAD},
        {"k1b5/8/1K6/8/8/8/8/5B2 b - -", LG_CHESS, LG_REASON_DEAD},
        {"kb6/8/1K6/8/8/8/8/5B2 b - -", LG_CHESS, LG_REASON_NONE},
        {"kn6/8/1K6/8/8/8/8/7N b - -", LG_CHESS, LG_REASON_NONE},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_position position = position_of(cases[i].variant, cases[i].fen);
        if (lg_position_outcome(&position).reason != cases[i].reason)
            fail_msg("%s ends by reason %d", cases[i].fen, lg_position_outcome(&position).reason);
    }
}

static void a_flag_draws_only_against_one_who_could_never_win(void **state)
{
    (void)state;
    static const struct {
        const char *fen;
        lg_variant variant;
        bool white, black;
    } cases[] = {
        {"2b5/8/8/8/8/8/8/2B5 w - -", LG_ANTICHESS, false, false},
        {"2b5/8/8/8/8/8/8/1BB5 w - -", LG_ANTICHESS, false, true},
        {"7n/8/8/8/8/8/8/N7 w - -", LG_ANTICHESS, true, false},
        {"7n/8/8/8/8/8/8/N7 b - -", LG_ANTICHESS, false, true},
        {"6n1/8/8/8/8/8/8/N7 w - -", LG_ANTICHESS, false, true},
        {"7k/8/8/8/8/8/8/K7 w - -", LG_ANTICHESS, true, true},
        {"7k/8/8/8/8/8/P7/K7 w - -", LG_CHESS, true, false},
        {"6qk/8/8/8/8/8/8/KN6 w - -", LG_CHESS, false, true},
        {"6rk/8/8/8/8/8/8/KN6 w - -", LG_CHESS, true, true},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_position position = position_of(cases[i].variant, cases[i].fen);
        if (lg_could_win(&position, LG_WHITE) != cases[i].white ||
            lg_could_win(&position, LG_BLACK) != cases[i].black)
            fail_msg("%s", cases[i].fen);
    }
}

static void the_third_occurrence_draws(void **state)
{
    (void)state;
    lg_game game = game_of(LG_ANTICHESS, NULL, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_int_equal(lg_game_outcome(&game).reason, LG_REASON_REPETITION);
    assert_true(lg_game_undo(&game));
    assert_int_equal(lg_game_outcome(&game).result, LG_ONGOING);
    lg_game_destroy(&game);

    /* The start had castling rights, so it is another position. */
    game = game_of(LG_CHESS, "4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8");
    assert_int_equal(lg_game_outcome(&game).result, LG_ONGOING);
    lg_game_destroy(&game);
}

static void a_game_refuses_bad_moves_and_endless_length(void **state)
{
    (void)state;
    lg_error error;
    lg_game game = game_of(LG_CHESS, NULL, "e4 f5 Qh5");
    assert_false(lg_game_play(&game, LG_NULL_MOVE, &error));
    assert_false(lg_game_play(&game, lg_move_of(48, 40, LG_MOVE_PLAIN), &error));
    assert_int_equal(error.code, LG_ERROR_ILLEGAL);
    assert_true(lg_game_undo(&game));
    while (lg_game_play(&game, LG_NULL_MOVE, &error))
        continue;
    assert_int_equal(error.code, LG_ERROR_LIMIT);
    assert_int_equal(game.plies, LG_MAX_GAME_PLIES);
    lg_game_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stalemate_follows_the_rule),
        cmocka_unit_test(each_ending_has_its_reason),
        cmocka_unit_test(a_flag_draws_only_against_one_who_could_never_win),
        cmocka_unit_test(the_third_occurrence_draws),
        cmocka_unit_test(a_game_refuses_bad_moves_and_endless_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
