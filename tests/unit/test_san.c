#include "base/random.h"
#include "notation/san_read.h"
#include "support/support.h"

#include <largesse/fen.h>
#include <largesse/san.h>

static const char *const busy = "r3k2r/1P6/8/3pP3/8/2p5/1B6/RN2KN1R w KQkq d6 0 1";

typedef struct reading {
    const char *text;
    const char *expected; /* a move in UCI, or the reason for a refusal */
} reading;

static void check_readings(lg_variant variant, const char *fen, lg_language language,
                           const reading *readings)
{
    lg_position position = position_of(variant, fen);
    for (; readings->text; readings++) {
        lg_move move;
        lg_error error;
        char uci[LG_UCI_SIZE];
        bool read = lg_move_from_text(&position, readings->text, language, &move, &error);
        assert_string_equal(read ? lg_move_to_uci(move, uci) : error.message, readings->expected);
    }
}

static void reads_moves_as_people_type_them(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"Nbd2", "b1d2"},   {" nbd2!? ", "b1d2"}, {"NBD2", "b1d2"},   {"♞bd2", "b1d2"},
        {"Nb1–d2", "b1d2"}, {"B1D2", "b1d2"},     {"b1 d2", "b1d2"},  {"Nc3", "b1c3"},
        {"N:c3", "b1c3"},   {"bxc3", "b2c3"},     {"B×c3", "b2c3"},   {"exd6 e.p.", "e5d6"},
        {"ed", "e5d6"},     {"E6", "e5e6"},       {"Pe6", "e5e6"},    {"b8=Q+", "b7b8q"},
        {"b8N", "b7b8n"},   {"ba8(R)", "b7a8r"},  {"b7a8b", "b7a8b"}, {"b8=♕", "b7b8q"},

        {NULL, NULL},
    };
    check_readings(LG_CHESS, busy, LG_ENGLISH, readings);

    static const reading castlings[] = {
        {"0-0", "e1g1"}, {"o-o-o+", "e1c1"}, {"e1g1", "e1g1"}, {"e1a1", "e1c1"}, {NULL, NULL},
    };
    check_readings(LG_GIVEAWAY, "4k3/8/8/8/8/8/8/R3K2R w KQ -", LG_ENGLISH, castlings);
    check_readings(LG_CHESS, "4k3/8/8/8/8/8/8/RK6 w A -", LG_ENGLISH,
                   (reading[]){{"O-O-O", "b1a1"}, {"b1c1", "b1c1"}, {NULL, NULL}});
    check_readings(LG_CHESS, "4k3/8/8/8/8/8/8/1KR5 w C -", LG_ENGLISH,
                   (reading[]){{"b1h1", "the king on b1 cannot go to h1"}, {NULL, NULL}});
}

static void r_is_the_italian_king_except_in_uci(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"Rb1", "a1b1"},
        {"g8=R", "g7g8k"},
        {"g7g8r", "g7g8r"},
        {"g8=T", "g7g8r"},
        {"Kb1", "that piece letter is English, not Italian"},
        {NULL, NULL},
    };
    check_readings(LG_ANTICHESS, "8/6P1/8/7p/8/8/8/K7 w - -", LG_ITALIAN, readings);
}

static void says_why_a_chess_move_is_refused(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"Nd2", "that is ambiguous: Nbd2 or Nfd2"},
        {"b8=K", "a pawn cannot promote to a king in chess"},
        {"e6=Q", "only a pawn that reaches the last rank promotes"},
        {"Kd2", "that leaves the king in check"},
        {"Qd2", "no white queen can go to d2"},
        {"d6", "no white pawn can go to d6"},
        {"Kg1", "no white king can go to g1"},
        {"d2d4", "there is no white man on d2"},
        {"b1b3", "the knight on b1 cannot go to b3"},
        {"O-O-O", "a piece stands between the king and the rook"},
        {"--", "that is not a move"},
        {"0000", "that is not a move"},
        {"", "that is not a move"},
        {NULL, NULL},
    };
    check_readings(LG_CHESS, busy, LG_ENGLISH, readings);
}

static void says_why_an_antichess_move_is_refused(void **state)
{
    (void)state;
    check_readings(LG_ANTICHESS, "8/8/8/2p1p3/3P4/8/P7/8 w - -", LG_ENGLISH,
                   (reading[]){{"a3", "a capture is compulsory: dxc5 or dxe5"}, {NULL, NULL}});
    check_readings(LG_ANTICHESS, NULL, LG_ENGLISH,
                   (reading[]){{"O-O", "there is no castling in antichess"}, {NULL, NULL}});
    check_readings(LG_ANTICHESS, "8/8/8/8/8/5p2/8/8 w - -", LG_ENGLISH,
                   (reading[]){{"a3", "the game is over"}, {NULL, NULL}});

    lg_position position = position_of(LG_ANTICHESS, "8/6P1/8/p7/8/8/8/8 w - -");
    lg_move move;
    lg_error error;
    assert_false(lg_move_from_text(&position, "g8", LG_ENGLISH, &move, &error));
    assert_contains(error.message, "the pawn must promote: g8=");
}

static void check_faults(lg_variant variant, const char *fen, const reading *readings)
{
    lg_position position = position_of(variant, fen);
    for (; readings->text; readings++) {
        lg_move move;
        lg_move_fault fault =
            lg_read_typed_move(&position, readings->text, LG_ENGLISH, &move, NULL);
        assert_int_not_equal(fault, LG_NO_FAULT);
        assert_string_equal(lg_move_fault_name(fault), readings->expected);
    }
}

static void a_compulsory_capture_hides_no_other_fault(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"Nxf3", "ambiguous"},
        {"xg8=Q", "ambiguous"},
        {"fxg8", "no-promotion"},
        {"xg8", "no-promotion"},
        {"Nexf3=Q", "bad-promotion"},
        {"a5b5", "en-passant"},
        {"axb5", "en-passant"},
        {"Nxg8", "unreachable"},
        {"Cxf3", "foreign-letter"},
        {"zork", "not-a-move"},
        {"a6", "must-capture"},
        {"O-O", "must-capture"},
        {NULL, NULL},
    };
    check_faults(LG_ANTICHESS, "6r1/5P1P/8/Pp6/8/5p2/8/4N1N1 w - b6", readings);
    check_faults(LG_CHESS, busy,
                 (reading[]){{"Kd2", "king-in-check"},
                             {"O-O-O", "cannot-castle"},
                             {"exd5", "en-passant"},
                             {NULL, NULL}});
}

static void check_round_trips(const lg_position *position, const lg_move_list *legal,
                              lg_language language)
{
    for (int i = 0; i < legal->count; i++) {
        char san[LG_SAN_SIZE];
        lg_move move;
        lg_error error;
        lg_move_to_san(position, legal->moves[i], language, san);
        assert_succeeds(lg_move_from_text(position, san, language, &move, &error), error);
        assert_int_equal(move, legal->moves[i]);
    }
}

static void every_move_reads_back_in_every_language(void **state)
{
    (void)state;
    lg_random random = {1};
    for (int game = 0; game < 120; game++) {
        lg_position position = position_of(game % (LG_CHESS + 1), NULL);
        lg_move_list legal;
        for (int ply = 0; ply < 150 && (lg_legal_moves(&position, &legal), legal.count); ply++) {
            check_round_trips(&position, &legal, lg_random_below(&random, LG_FIGURINES + 1));
            lg_play(&position, legal.moves[lg_random_below(&random, legal.count)]);
        }
    }
}

static void a_refused_list_leaves_the_game_alone(void **state)
{
    (void)state;
    lg_game game = game_of(LG_ANTICHESS, NULL, "1.e3");
    lg_error error;
    assert_false(lg_game_play_text(&game, "1... b7b5 2. a3", LG_ENGLISH, &error));
    assert_string_equal(error.message, "2. a3: a capture is compulsory: Bxb5");
    assert_int_equal(game.plies, 1);
    lg_game_destroy(&game);
}

static void a_line_stops_at_the_last_move_that_fits(void **state)
{
    (void)state;
    lg_game game = game_of(LG_ANTICHESS, NULL, "e3 b5 Bxb5 Bb7");
    char text[64];
    assert_string_equal(
        lg_line_to_san(&game.positions[1], game.moves + 1, 3, LG_NORWEGIAN, text, sizeof text),
        "1... b5 2. Lxb5 Lb7");
    assert_string_equal(lg_line_to_san(game.positions, game.moves, 4, LG_ENGLISH, text, 16),
                        "1. e3 b5");
    assert_string_equal(lg_line_to_san(game.positions, game.moves, 4, LG_ENGLISH, text, 17),
                        "1. e3 b5 2. Bxb5");
    lg_game_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_moves_as_people_type_them),
        cmocka_unit_test(r_is_the_italian_king_except_in_uci),
        cmocka_unit_test(says_why_a_chess_move_is_refused),
        cmocka_unit_test(a_compulsory_capture_hides_no_other_fault),
        cmocka_unit_test(says_why_an_antichess_move_is_refused),
        cmocka_unit_test(every_move_reads_back_in_every_language),
        cmocka_unit_test(a_refused_list_leaves_the_game_alone),
        cmocka_unit_test(a_line_stops_at_the_last_move_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
