#include "base/compiler.h"
#include "support/support.h"

#include <largesse/fen.h>
#include <largesse/starts.h>

static void a_refusal_names_the_place_and_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *fen, *message;
        lg_variant variant;
    } cases[] = {
        {"", "FEN: it is empty", LG_ANTICHESS},
        {"8/8/8/8/8/9/8/K6k w - -", "FEN, rank 3: nine squares", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K5k w - -", "FEN, rank 1: seven squares", LG_ANTICHESS},
        {"8/8/8/8/8/8/K6k w - -", "only 7 of the eight ranks", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/8/K6k w - -", "more than eight ranks", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6x w - -", "rank 1: 'x' is not a piece", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k", "followed by the turn", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k x - -", "field 2", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k w Z -", "field 3", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k w - e4", "field 4", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k w - - -1 1", "field 5", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k w - - 0 99999999999", "field 6", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/K6k w - - 0 1 x", "more than six fields", LG_ANTICHESS},
        {"8/8/8/8/8/8/8/8 w - -", "the board is empty", LG_ANTICHESS},
        {"P7/8/8/8/8/8/8/k7 w - -", "a pawn cannot stand on a8", LG_ANTICHESS},
        {"k7/8/8/8/8/P7/PPPPPPPP/8 w - -", "White has 9 pawns", LG_ANTICHESS},
        {"nnnnnnnn/nnnnnnnn/n7/8/8/8/8/K7 w - -", "Black has 17 men", LG_ANTICHESS},
        {"k7/8/8/8/8/8/8/R7 b - -", "White has no king", LG_CHESS},
        {"k7/8/8/8/8/8/8/KK6 w - -", "White has 2 kings", LG_CODRUS},
        {"r7/8/8/8/8/8/8/R7 w - -", "neither side has a king", LG_CODRUS},
        {"k7/8/8/8/8/8/8/RK6 w - -", "Black is in check, but it is White's move", LG_CHESS},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_position position;
        lg_error error;
        assert_false(
            lg_position_from_fen(&position, lg_rules_of(cases[i].variant), cases[i].fen, &error));
        assert_contains(error.message, cases[i].message);
    }
}

static void assert_fen(lg_position position, const char *expected)
{
    char fen[LG_FEN_SIZE];
    assert_string_equal(lg_position_to_fen(&position, fen), expected);
}

static void what_the_men_cannot_support_is_dropped(void **state)
{
    (void)state;
    assert_fen(position_of(LG_CHESS, " r3k3/8/8/8/4P3/8/8/R2K3R\u00A0b\tKQkq e3 0 0\r\n"),
               "r3k3/8/8/8/4P3/8/8/R2K3R b q - 0 1");
    assert_fen(position_of(LG_CHESS, "r3k2r/8/8/8/8/8/8/R3K2R w Ha -"),
               "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 1");
    assert_fen(position_of(LG_SUICIDE, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 7"),
               "r3k2r/8/8/8/8/8/8/R3K2R w - - 7 1");
}

static void chess960_rights_name_their_rooks(void **state)
{
    (void)state;
    lg_position position = position_of(LG_CHESS, "rk5r/8/8/8/8/8/8/RK2R2R w EAha -");
    assert_fen(position, "rk5r/8/8/8/8/8/8/RK2R2R w EAha - 0 1");
    lg_play(&position, move_of(&position, "O-O-O"));
    assert_fen(position, "rk5r/8/8/8/8/8/8/2KRR2R b ha - 1 1");
    lg_play(&position, move_of(&position, "b8a8"));
    assert_fen(position, "2kr3r/8/8/8/8/8/8/2KRR2R w - - 2 2");
}

static void every_rung_is_recognised(void **state)
{
    (void)state;
    for (int rung = LG_ODDS_PAWN; rung < LG_ODDS_COUNT; rung++)
        for (int color = LG_WHITE; color <= LG_BLACK; color++) {
            lg_position start = lg_odds_start(rung, color);
            lg_odds odds, named;
            lg_color giver;
            assert_true(lg_odds_of(&start, &odds, &giver));
            assert_true(lg_odds_from_name(lg_odds_name(odds), &named, NULL));
            assert_int_equal(named, rung);
            assert_int_equal(giver, color);
        }
    assert_fen(lg_odds_start(LG_ODDS_PAWN_AND_TWO, LG_BLACK),
               "rnbqkbnr/ppppp1pp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1");
}

static void antichess_odds_take_men_from_the_receiver(void **state)
{
    (void)state;
    for (int i = 2; i < 2 * lg_odds_rungs(LG_ANTICHESS); i++) {
        lg_odds odds = lg_odds_at(LG_ANTICHESS, i / 2), found;
        lg_color giver;
        lg_position start = lg_odds_start(odds, i % 2);
        assert_int_equal(start.rules.variant, LG_ANTICHESS);
        assert_int_equal(lg_odds_rung(odds), i / 2);
        assert_true(lg_odds_identify(&start, &found, &giver));
        assert_int_equal(found, odds);
        assert_int_equal(giver, i % 2);
        assert_int_equal(__builtin_popcountll(start.by_color[giver]), 16);
        assert_true(lg_odds_find(lg_odds_name(odds), &found, NULL));
        assert_int_equal(found, odds);

        /* Callers from before this ladder index arrays of LG_ODDS_COUNT with these answers. */
        assert_false(lg_odds_of(&start, &found, &giver));
        assert_false(lg_odds_from_name(lg_odds_name(odds), &found, NULL));
        assert_false(lg_odds_start_in(&start, lg_rules_of(LG_CODRUS), odds, LG_WHITE, NULL));
    }
    assert_fen(lg_odds_start(LG_ODDS_FOUR_PAWNS, LG_WHITE),
               "8/2pppp2/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
    assert_fen(lg_odds_start(LG_ODDS_KING_AND_KNIGHT, LG_BLACK),
               "rnbqkbnr/pppppppp/8/8/8/8/8/4K1N1 w - - 0 1");
}

static void shuffled_starts_have_their_usual_numbers(void **state)
{
    (void)state;
    lg_position start;
    lg_rules rules = lg_rules_of(LG_ANTICHESS);
    assert_true(lg_shuffled_start(&start, rules, 0, NULL));
    assert_fen(start, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w - - 0 1");
    assert_true(lg_shuffled_start(&start, rules, 518, NULL));
    assert_fen(start, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
    assert_true(lg_shuffled_start(&start, rules, 959, NULL));
    assert_fen(start, "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w - - 0 1");
    assert_false(lg_shuffled_start(&start, rules, 960, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_names_the_place_and_the_cause),
        cmocka_unit_test(what_the_men_cannot_support_is_dropped),
        cmocka_unit_test(chess960_rights_name_their_rooks),
        cmocka_unit_test(every_rung_is_recognised),
        cmocka_unit_test(antichess_odds_take_men_from_the_receiver),
        cmocka_unit_test(shuffled_starts_have_their_usual_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
