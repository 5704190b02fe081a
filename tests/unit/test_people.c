/* The model of people, its lookahead, and the games that it learns from. */
#include "base/random.h"
#include "people/policy.h"
#include "people/rated_games.h"
#include "support/support.h"

#include <largesse/starts.h>

static lg_people *people;

static double chance_of(const char *fen, const char *played, int rating, const char *san)
{
    lg_game game = game_of(LG_CHESS, fen, played);
    lg_move wanted = move_of(lg_game_position(&game), san);
    lg_prediction moves[LG_MAX_MOVES];
    int rank = 0, count = lg_people_predict(people, &game, rating, moves);
    while (rank < count && moves[rank].move != wanted)
        rank++;
    assert_true(rank < count);
    lg_game_destroy(&game);
    return moves[rank].probability;
}

static const char start[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

static void people_open_as_people_do(void **state)
{
    (void)state;
    assert_true(chance_of(start, "", 1500, "e4") + chance_of(start, "", 1500, "d4") > 0.7);
    assert_true(chance_of(start, "", 1500, "Nh3") < 0.005);
    assert_true(chance_of(start, "e4", 2200, "c5") > 2 * chance_of(start, "e4", 900, "c5"));
}

static void the_strong_see_more(void **state)
{
    (void)state;
    const char *threat = "e4 e5 Qh5 Nc6 Bc4";
    assert_true(chance_of(start, threat, 800, "Nf6") > 2 * chance_of(start, threat, 2000, "Nf6"));
    assert_float_equal(chance_of(start, threat, 0, "g6"), chance_of(start, threat, 800, "g6"), 0);
    assert_float_equal(chance_of(start, threat, 4000, "g6"), chance_of(start, threat, 2400, "g6"),
                       0);
}

static void mates_are_mostly_found_however_early(void **state)
{
    (void)state;
    assert_true(chance_of(start, "f3 e5 g4", 1500, "Qh4#") > 0.7);
    assert_true(chance_of(start, "e4 e5 Qh5 Nc6 Bc4 Nf6", 1500, "Qxf7#") > 0.7);
    assert_true(chance_of("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30", "", 1500, "Rd8#") > 0.7);
}

static void the_last_move_draws_the_eye(void **state)
{
    (void)state;
    const char *after = "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2";
    assert_true(chance_of(after, "", 1500, "Qxd5") > 0.5);
    assert_true(chance_of(after, "", 1500, "Qxd5") != chance_of(start, "e4 d5 exd5", 1500, "Qxd5"));
}

static void assert_distribution(const lg_game *game, const lg_prediction *moves, int count)
{
    lg_move_list legal;
    lg_legal_moves(lg_game_position(game), &legal);
    assert_int_equal(count, legal.count);
    double total = 0;
    for (int i = 0; i < count; i++) {
        assert_true(lg_is_legal(lg_game_position(game), moves[i].move));
        assert_true(i == 0 || (moves[i].probability <= moves[i - 1].probability &&
                               moves[i].move != moves[i - 1].move));
        total += moves[i].probability;
    }
    assert_float_equal(total, count > 0, 1e-4);
}

static void assert_kernels_agree(const lg_game *game, int rating)
{
    static lookahead search;
    lg_move_list moves;
    foresight seen[LG_MAX_MOVES];
    float fastest[LG_MAX_MOVES], portable[LG_MAX_MOVES];
    lg_legal_moves(lg_game_position(game), &moves);
    assert_true(lg_lookahead_init(&search, NULL));
    lg_glance_ahead(&search, lg_game_position(game), &moves, seen);
    decision due = lg_decision_in(game, game->plies, rating, &moves, seen);
    LG_FASTEST(lg_policy)->run(lg_network_named("people", NULL), &due, fastest);
    lg_policy_portable.run(lg_network_named("people", NULL), &due, portable);
    for (int i = 0; i < moves.count; i++)
        assert_float_equal(fastest[i], portable[i], 1e-6);
}

/* From shuffled starts and with passes, since the model must answer for any game at all. */
static void every_position_gets_a_distribution(void **state)
{
    (void)state;
    lg_random random = {17};
    for (int round = 0; round < 4; round++) {
        lg_position first;
        lg_game game;
        assert_true(lg_shuffled_start(&first, lg_rules_of(LG_CHESS), 239 * round, NULL));
        assert_true(lg_game_init(&game, &first, NULL));
        for (int count = 1; count && game.plies < 120;) {
            lg_prediction moves[LG_MAX_MOVES];
            int rating = lg_random_below(&random, 3000);
            count = (game.plies % 16 ? lg_people_glance : lg_people_predict)(people, &game, rating,
                                                                             moves);
            assert_distribution(&game, moves, count);
            assert_kernels_agree(&game, rating);
            bool passes = game.plies % 23 == 5 && !lg_in_check(lg_game_position(&game));
            if (count)
                lg_game_play(&game,
                             passes ? LG_NULL_MOVE : moves[lg_random_below(&random, count)].move,
                             NULL);
        }
        lg_game_destroy(&game);
    }
}

static void a_board_full_of_queens_is_answered(void **state)
{
    (void)state;
    lg_game game =
        game_of(LG_CHESS, "knqqqqqq/nnqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - -", "");
    lg_prediction moves[LG_MAX_MOVES];
    assert_distribution(&game, moves, lg_people_predict(people, &game, 1500, moves));
    lg_game_destroy(&game);
}

static void an_answer_owes_nothing_to_earlier_questions(void **state)
{
    (void)state;
    const char *line = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5";
    double first = chance_of(start, line, 1400, "Nxd5");
    chance_of(start, "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", 2000, "Bg5");
    assert_float_equal(chance_of(start, line, 1400, "Nxd5"), first, 0);
}

static void other_games_get_no_answer(void **state)
{
    (void)state;
    lg_position position = lg_position_start(lg_rules_of(LG_ANTICHESS));
    lg_prediction moves[LG_MAX_MOVES];
    assert_int_equal(lg_people_predict(people, &(lg_game){.positions = &position}, 1500, moves), 0);
}

static foresight foresight_of(const char *fen, const char *san)
{
    static lookahead search;
    lg_game game = game_of(LG_CHESS, fen, "");
    const lg_position *position = lg_game_position(&game);
    lg_move_list moves;
    foresight seen[LG_MAX_MOVES];
    float probabilities[LG_MAX_MOVES] = {0};
    lg_legal_moves(position, &moves);
    int index = 0;
    while (moves.moves[index] != move_of(position, san))
        index++;
    probabilities[index] = 1;
    assert_true(lg_lookahead_init(&search, NULL));
    lg_glance_ahead(&search, position, &moves, seen);
    lg_look_ahead(&search, position, &moves, probabilities, seen);
    lg_game_destroy(&game);
    return seen[index];
}

static void each_horizon_sees_farther(void **state)
{
    (void)state;
    const char *back_rank = "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -";
    foresight mates = foresight_of(back_rank, "Re8+");
    assert_true(mates.scores[AT_SIGHT] < LG_MAX_EVAL);
    assert_int_equal(mates.scores[AT_DEPTH], FORESIGHT_MATE - 3);
    assert_int_equal(foresight_of(back_rank, "Rd2").hangs, 3);

    const char *fork = "4k3/pp6/8/8/1n6/8/PP3P2/R3K3 w - -";
    foresight forked = foresight_of(fork, "f3");
    assert_int_equal(forked.hangs, 0);
    assert_true(forked.scores[AT_DEPTH] < forked.scores[AFTER_CAPTURES] - 100);
    assert_int_equal(lg_move_to(forked.reply), 10);

    assert_int_equal(foresight_of("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7").scores[AFTER_CAPTURES], 0);
    assert_int_equal(foresight_of("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf2").threatens, PRIZES - 1);
}

static size_t kept_of(rated_part part, const char *tags, int copies, int *first_rating)
{
    rated_games games = {.part = part};
    for (int i = 0; i < copies; i++) {
        char text[200];
        snprintf(text, sizeof text, "[WhiteElo \"%d\"]\n%s\n\n1. e4 *\n", 1000 + i, tags);
        lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), "", NULL, NULL);
        lg_pgn *pgn = lg_pgn_read(reader, NULL);
        assert_true(lg_rated_games_offer(&games, pgn, NULL));
        lg_pgn_destroy(pgn);
        lg_pgn_reader_destroy(reader);
    }
    size_t count = games.kept.count;
    *first_rating = count ? games.kept.items[0].ratings[LG_WHITE] : 0;
    lg_rated_games_destroy(&games);
    return count;
}

static void the_parts_share_no_game(void **state)
{
    (void)state;
    int first;
    const char *rated = "[BlackElo \"1500\"] [TimeControl \"120+2\"]";
    assert_true(kept_of(RATED_HELD_OUT, rated, 40, &first) == 2 && first == 1000);
    assert_true(kept_of(RATED_JUDGE, rated, 40, &first) == 4 && first == 1001);
    assert_true(kept_of(RATED_TRAINING, rated, 40, &first) == 34 && first == 1003);
    assert_int_equal(kept_of(RATED_ALL, rated, 40, &first), 40);
    assert_int_equal(kept_of(RATED_ALL, "[BlackElo \"?\"]", 1, &first), 0);
    assert_int_equal(kept_of(RATED_ALL, "[BlackElo \"1500\"] [TimeControl \"120+1\"]", 1, &first),
                     0);
    assert_int_equal(kept_of(RATED_ALL, "[BlackElo \"1500\"] [Variant \"Antichess\"]", 1, &first),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_open_as_people_do),
        cmocka_unit_test(the_strong_see_more),
        cmocka_unit_test(mates_are_mostly_found_however_early),
        cmocka_unit_test(the_last_move_draws_the_eye),
        cmocka_unit_test(every_position_gets_a_distribution),
        cmocka_unit_test(a_board_full_of_queens_is_answered),
        cmocka_unit_test(an_answer_owes_nothing_to_earlier_questions),
        cmocka_unit_test(other_games_get_no_answer),
        cmocka_unit_test(each_horizon_sees_farther),
        cmocka_unit_test(the_parts_share_no_game),
    };
    people = lg_people_create(NULL, NULL);
    int failures = people ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    lg_people_destroy(people);
    return failures;
}
