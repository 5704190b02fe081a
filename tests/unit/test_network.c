#include "eval/evaluator.h"
#include "support/random_play.h"
#include "support/support.h"

#include <largesse/starts.h>

#include <stdlib.h>

enum { POSITIONS = 600 };

/* Weights far larger than training gives, so that sums wrap and every clamp is reached. */
static lg_network random_network(lg_variant variant, int width, lg_random *random)
{
    size_t count = (size_t)(lg_input_count(variant == LG_CHESS) + 1) * (size_t)width;
    lg_head *heads = aligned_alloc(64, LG_HEADS * sizeof *heads + count * sizeof(int16_t));
    int16_t *rows = (int16_t *)(heads + LG_HEADS);
    for (size_t i = 0; i < count; i++)
        rows[i] = (int16_t)(i % 5 ? lg_random_below(random, 81) - 40 : (int)lg_random_next(random));
    for (lg_head *head = heads; head < heads + LG_HEADS; head++)
        for (int unit = 0; unit < LG_HIDDEN; unit++) {
            head->bias[unit] = lg_random_below(random, 100000);
            head->output[unit] = lg_random_below(random, 1001) - 500;
            for (int i = 0; i < LG_MAX_WIDTH; i++)
                head->weights[i / 2][unit][i % 2] = (int16_t)(lg_random_below(random, 301) - 150);
        }
    return (lg_network){.width = width,
                        .heads = heads,
                        .rows = rows,
                        .owned = heads,
                        .plays_chess = variant == LG_CHESS};
}

static int from_scratch(lg_network network, const lg_position *position)
{
    lg_evaluator fresh;
    lg_evaluator_init(&fresh, position->rules.variant, network);
    return lg_evaluate_scalar(&fresh, position);
}

static void check_kernels(lg_network network, lg_variant variant)
{
    lg_kernel kernels[LG_MAX_KERNELS];
    lg_evaluator evaluators[LG_MAX_KERNELS];
    int count = lg_kernels(kernels), changes = 0, last = 0;
    for (int i = 0; i < count; i++)
        lg_evaluator_init(&evaluators[i], variant, network);
    lg_random random = {1};
    lg_position position = position_of(variant, NULL);
    for (int n = 0; n < POSITIONS; n++, wander(&position, &random)) {
        int expected = from_scratch(network, &position);
        for (int i = 0; i < count; i++)
            if (kernels[i].evaluate(&evaluators[i], &position) != expected)
                fail_msg("the %s kernel differs at width %d", kernels[i].name, network.width);
        changes += expected != last;
        last = expected;
    }
    assert_true(changes > POSITIONS / 2);
}

static void every_kernel_updating_equals_the_scalar_one_afresh(void **state)
{
    (void)state;
    lg_kernel kernels[LG_MAX_KERNELS];
    for (int i = 0, count = lg_kernels(kernels); i < count; i++)
        print_message("kernel: %s\n", kernels[i].name);
    lg_random random = {2};
    const lg_variant variants[] = {LG_ANTICHESS, LG_CHESS};
    for (int i = 0; i < LG_COUNT_OF(variants); i++) {
        for (int width = 64; width <= LG_MAX_WIDTH; width *= 2) {
            lg_network network = random_network(variants[i], width, &random);
            check_kernels(network, variants[i]);
            lg_network_destroy(&network);
        }
        check_kernels(lg_network_builtin(variants[i]), variants[i]);
    }
}

static lg_position with_colors_swapped(const lg_position *position)
{
    lg_setup setup = {.turn = !position->turn, .en_passant = LG_NO_SQUARE};
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            setup.men[!color][piece] = __builtin_bswap64(lg_men(position, color, piece));
    lg_position swapped;
    assert_int_equal(lg_position_from_setup(&swapped, position->rules, &setup, NULL), LG_SETUP_OK);
    return swapped;
}

static void no_evaluation_prefers_a_colour(void **state)
{
    (void)state;
    for (int variant = LG_ANTICHESS; variant <= LG_CHESS; variant++) {
        lg_evaluator evaluator;
        lg_evaluator_init(&evaluator, variant, lg_network_builtin(variant));
        lg_random random = {3};
        lg_position position = position_of(variant, NULL);
        for (int n = 0; n < POSITIONS; n++, wander(&position, &random)) {
            lg_position swapped = with_colors_swapped(&position);
            assert_int_equal(lg_evaluate(&evaluator, &position), lg_evaluate(&evaluator, &swapped));
        }
    }
}

static int chess_score(const char *fen)
{
    lg_position position = position_of(LG_CHESS, fen);
    lg_evaluator evaluator;
    lg_evaluator_init(&evaluator, LG_CHESS, lg_network_builtin(LG_CHESS));
    return lg_evaluate(&evaluator, &position);
}

static void the_chess_network_prefers_neither_wing(void **state)
{
    (void)state;
    assert_int_equal(chess_score("2kr3r/pp1q1ppp/2n1pn2/2bp4/5B2/2P1PN2/PP1N1PPP/R2Q1RK1 w - -"),
                     chess_score("r3rk2/ppp1q1pp/2np1n2/4pb2/2B5/2NP1P2/PPP1N1PP/1KR1Q2R w - -"));
    assert_int_equal(chess_score("8/5pk1/6p1/P7/8/r5P1/5PK1/R7 b - -"),
                     chess_score("8/1kp5/1p6/7P/8/1P5r/1KP5/7R b - -"));
}

static void a_lead_that_cannot_mate_counts_for_little(void **state)
{
    (void)state;
    assert_true(abs(chess_score("8/8/3k4/3p4/8/8/4B3/4K3 w - -")) < 100);
    assert_true(abs(chess_score("3r4/8/3k4/8/8/8/4BR2/4K3 w - -")) < 100);
    assert_true(chess_score("8/8/3k4/3p4/8/8/4BP2/4K3 w - -") > 200);
}

static void the_chess_network_tells_great_odds_apart(void **state)
{
    (void)state;
    lg_evaluator evaluator;
    lg_evaluator_init(&evaluator, LG_CHESS, lg_network_builtin(LG_CHESS));
    assert_true(evaluator.network.plays_chess);
    const lg_odds rungs[] = {LG_ODDS_PAWN, LG_ODDS_KNIGHT, LG_ODDS_QUEEN, LG_ODDS_QUEEN_AND_ROOK};
    for (int i = 0, last = 100; i < LG_COUNT_OF(rungs); i++) {
        lg_position start = lg_odds_start(rungs[i], LG_WHITE);
        int score = lg_evaluate(&evaluator, &start);
        assert_true(score < last - 100);
        last = score;
    }
}

static void a_saved_network_loads_and_a_damaged_one_does_not(void **state)
{
    char path[LG_PATH_SIZE];
    lg_error error;
    uint64_t checksum;
    size_t size;
    lg_network builtin = lg_network_builtin(LG_ANTICHESS), loaded;
    lg_position start = position_of(LG_ANTICHESS, NULL);
    assert_true(lg_path_format(path, NULL, "%s/copy.lgnet", (char *)*state));
    assert_succeeds(lg_network_save(&builtin, path, &checksum, &error), error);
    assert_succeeds(lg_network_load(&loaded, path, &error), error);
    assert_int_equal(from_scratch(loaded, &start), from_scratch(builtin, &start));
    lg_network_destroy(&loaded);

    unsigned char *bytes = lg_file_read(path, 1 << 24, &size, NULL);
    assert_false(lg_network_read(&loaded, bytes, size - 1, &error));
    bytes[size / 2] ^= 1;
    assert_false(lg_network_read(&loaded, bytes, size, &error));
    assert_contains(error.message, "cut or damaged");
    bytes[8] = 9;
    assert_false(lg_network_read(&loaded, bytes, size, &error));
    assert_contains(error.message, "version 9");
    free(bytes);
}

static void version_1_is_read_unless_it_plays_chess(void **state)
{
    enum { VERSION_AT = 8 };
    const lg_variant variants[] = {LG_ANTICHESS, LG_CHESS};
    for (int i = 0; i < LG_COUNT_OF(variants); i++) {
        char path[LG_PATH_SIZE];
        lg_error error;
        uint64_t checksum;
        size_t size;
        lg_network builtin = lg_network_builtin(variants[i]), loaded = {0};
        assert_true(lg_path_format(path, NULL, "%s/copy.lgnet", (char *)*state));
        assert_succeeds(lg_network_save(&builtin, path, &checksum, &error), error);
        unsigned char *bytes = lg_file_read(path, 1 << 24, &size, NULL);
        assert_int_equal(bytes[VERSION_AT], 2);
        bytes[VERSION_AT] = 1;
        assert_int_equal(lg_network_read(&loaded, bytes, size, &error), variants[i] != LG_CHESS);
        if (variants[i] == LG_CHESS)
            assert_contains(error.message, "a chess network of version 1");
        lg_network_destroy(&loaded);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_updating_equals_the_scalar_one_afresh),
        cmocka_unit_test(no_evaluation_prefers_a_colour),
        cmocka_unit_test(the_chess_network_prefers_neither_wing),
        cmocka_unit_test(a_lead_that_cannot_mate_counts_for_little),
        cmocka_unit_test_setup_teardown(version_1_is_read_unless_it_plays_chess,
                                        make_scratch_folder, remove_scratch_folder),
        cmocka_unit_test(the_chess_network_tells_great_odds_apart),
        cmocka_unit_test_setup_teardown(a_saved_network_loads_and_a_damaged_one_does_not,
                                        make_scratch_folder, remove_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
