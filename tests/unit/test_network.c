#include "base/embedded.h"
#include "eval/evaluator.h"
#include "solver/guide.h"
#include "support/kernels.h"
#include "support/random_play.h"
#include "support/support.h"

#include <largesse/starts.h>

#include <stdlib.h>

/* The twin in plain C that each instruction set is tested against. */
#define LG_PLAIN_VECTORS
#define LG_KERNEL plain_kernel
#include "eval/kernel.inc"

enum { POSITIONS = 600 };

/* Weights far larger than training gives, so that sums wrap and every clamp is reached. */
static lg_nnue *random_network(lg_nnue_kind kind, int width, lg_random *random)
{
    lg_nnue_shape shape = lg_nnue_shape_of(kind, width);
    lg_nnue *network = lg_nnue_create(shape, NULL);
    int16_t *rows = lg_nnue_at(network, shape, 0, LG_ROWS);
    for (int i = 0; i < (shape.inputs + 1) * width; i++)
        rows[i] = (int16_t)(i % 5 ? lg_random_below(random, 81) - 40 : (int)lg_random_next(random));
    for (int head = 0; head < shape.heads; head++) {
        int32_t *biases = lg_nnue_at(network, shape, head, LG_HIDDEN_BIASES);
        int32_t *outputs = lg_nnue_at(network, shape, head, LG_OUTPUT_WEIGHTS);
        int16_t *weights = lg_nnue_at(network, shape, head, LG_HIDDEN_WEIGHTS);
        for (int i = 0; i < shape.hidden; i++)
            biases[i] = lg_random_below(random, 100000);
        for (int i = 0; i < shape.hidden * shape.outputs; i++)
            outputs[i] = lg_random_below(random, 1001) - 500;
        for (int i = 0; i < shape.hidden * LG_NNUE_MAX_WIDTH; i++)
            weights[i] = (int16_t)(lg_random_below(random, 301) - 150);
    }
    return network;
}

static int from_scratch(const lg_nnue *network, const lg_position *position)
{
    lg_evaluator fresh;
    lg_evaluator_init(&fresh, position->rules.variant, network);
    return plain_kernel.evaluate(&fresh, position);
}

static void check_kernels(const lg_nnue *network, lg_variant variant)
{
    const lg_kernel *kernels[MAX_KERNELS];
    lg_evaluator evaluators[MAX_KERNELS];
    int count = list_kernels(kernels), changes = 0, last = 0;
    for (int i = 0; i < count; i++)
        lg_evaluator_init(&evaluators[i], variant, network);
    lg_random random = {1};
    lg_position position = position_of(variant, NULL);
    for (int n = 0; n < POSITIONS; n++, wander(&position, &random)) {
        int expected = from_scratch(network, &position);
        for (int i = 0; i < count; i++)
            if (kernels[i]->evaluate(&evaluators[i], &position) != expected)
                fail_msg("kernel %d differs at width %u", i, network->width);
        changes += expected != last;
        last = expected;
    }
    assert_true(changes > POSITIONS / 2);
}

static void every_kernel_updating_equals_the_scalar_one_afresh(void **state)
{
    (void)state;
    lg_random random = {2};
    const lg_variant variants[] = {LG_ANTICHESS, LG_CHESS, LG_CODRUS};
    for (int i = 0; i < LG_COUNT_OF(variants); i++) {
        const lg_nnue *builtin = lg_network_builtin(variants[i], false);
        for (int width = 64; width <= LG_NNUE_MAX_WIDTH; width *= 2) {
            lg_nnue *network = random_network(builtin->kind, width, &random);
            check_kernels(network, variants[i]);
            free(network);
        }
        check_kernels(builtin, variants[i]);
    }
}

static void the_trainer_is_shown_the_rows_of_the_heads_bucket(void **state)
{
    (void)state;
    lg_random random = {4};
    lg_position position = position_of(LG_ANTICHESS, NULL);
    unsigned heads = 0;
    for (int n = 0; n < POSITIONS; n++, wander(&position, &random)) {
        lg_nnue_features bucketed, plain;
        plain_kernel.list_features(&bucketed, LG_NNUE_ANTICHESS, &position, 0);
        plain_kernel.list_features(&plain, LG_NNUE_UNBUCKETED, &position, 0);
        assert_int_equal(bucketed.count, plain.count);
        for (int i = 0; i < plain.count; i++)
            assert_int_equal(bucketed.inputs[0][i],
                             plain.inputs[0][i] + plain.head * LG_BUCKET_INPUTS);
        heads |= 1U << plain.head;
    }
    assert_int_equal(heads, 15);
}

static void every_path_of_the_guide_guesses_alike(void **state)
{
    (void)state;
    const lg_kernel *kernels[MAX_KERNELS];
    lg_random random = {7};
    lg_nnue *wild = random_network(LG_NNUE_GUIDE, LG_NNUE_MAX_WIDTH, &random);
    lg_position position = position_of(LG_ANTICHESS, NULL);
    for (int n = 0, count = list_kernels(kernels); n < POSITIONS; n++, wander(&position, &random)) {
        if (!position.by_color[LG_WHITE] || !position.by_color[LG_BLACK])
            continue;
        const lg_nnue *guide = n % 4 ? lg_built_in_guide(NULL) : wild;
        float expected[2], found[2];
        plain_kernel.run_guide(guide, &position, 1 + n % 40, expected);
        for (int i = 0; i < count; i++) {
            kernels[i]->run_guide(guide, &position, 1 + n % 40, found);
            assert_memory_equal(found, expected, sizeof found);
        }
    }
    free(wild);
}

static void every_path_of_the_policy_guesses_alike(void **state)
{
    (void)state;
    const lg_kernel *kernels[MAX_KERNELS];
    lg_random random = {8};
    lg_nnue *wild = random_network(LG_NNUE_POLICY, LG_NNUE_MAX_WIDTH, &random);
    lg_position position = position_of(LG_ANTICHESS, NULL);
    int quiet = 0;
    for (int n = 0, count = list_kernels(kernels); n < POSITIONS; n++, wander(&position, &random)) {
        lg_move_list list;
        lg_legal_moves(&position, &list);
        if (!list.count || !position.by_color[!position.turn] ||
            lg_is_capture(&position, list.moves[0]))
            continue;
        const lg_nnue *policy = quiet++ % 4 ? lg_built_in_policy(NULL) : wild;
        lg_pn sizes[2] = {(lg_pn)lg_random_next(&random), (lg_pn)lg_random_next(&random)};
        lg_candidates candidates = lg_candidates_of(&position, list.moves, list.count, sizes);
        float expected[LG_MAX_MOVES][2], found[LG_MAX_MOVES][2];
        plain_kernel.run_policy(policy, &candidates, expected);
        for (int i = 0; i < count; i++) {
            kernels[i]->run_policy(policy, &candidates, found);
            assert_memory_equal(found, expected, (size_t)list.count * sizeof *found);
        }
    }
    assert_true(quiet > POSITIONS / 10);
    free(wild);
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
        lg_evaluator_init(&evaluator, variant, lg_network_builtin(variant, false));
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
    lg_evaluator_init(&evaluator, LG_CHESS, lg_network_builtin(LG_CHESS, false));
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
    lg_evaluator_init(&evaluator, LG_CHESS, lg_network_builtin(LG_CHESS, false));
    assert_int_equal(evaluator.network->kind, LG_NNUE_CHESS);
    const lg_odds rungs[] = {LG_ODDS_PAWN, LG_ODDS_KNIGHT, LG_ODDS_QUEEN, LG_ODDS_QUEEN_AND_ROOK};
    for (int i = 0, last = 100; i < LG_COUNT_OF(rungs); i++) {
        lg_position start = lg_odds_start(rungs[i], LG_WHITE);
        int score = lg_evaluate(&evaluator, &start);
        assert_true(score < last - 100);
        last = score;
    }
}

extern const lg_embedded_file lg_network_files[], lg_guide_files[];

/* Reading it also checks its checksum. */
static lg_nnue *copy_of(const lg_nnue *builtin)
{
    bool is_solvers = builtin->kind == LG_NNUE_GUIDE || builtin->kind == LG_NNUE_POLICY;
    const lg_embedded_file *file = is_solvers ? lg_guide_files : lg_network_files;
    while (file->bytes != (const unsigned char *)builtin)
        file++;
    lg_error error;
    lg_nnue *copy = lg_nnue_read(file->bytes, file->size, &error);
    assert_succeeds(copy, error);
    return copy;
}

static void save_copy(const lg_nnue *builtin, void **state, char path[LG_PATH_SIZE])
{
    lg_error error;
    lg_nnue *copy = copy_of(builtin);
    assert_true(lg_path_format(path, NULL, "%s/copy.lgnet", (char *)*state));
    assert_succeeds(lg_nnue_save(copy, path, &error), error);
    free(copy);
}

static void a_saved_network_loads_and_a_damaged_one_does_not(void **state)
{
    char path[LG_PATH_SIZE];
    lg_error error;
    size_t size;
    const lg_nnue *builtin = lg_network_builtin(LG_ANTICHESS, false);
    lg_position start = position_of(LG_ANTICHESS, NULL);
    save_copy(builtin, state, path);
    lg_nnue *loaded = lg_network_load(path, &error);
    assert_succeeds(loaded, error);
    assert_int_equal(from_scratch(loaded, &start), from_scratch(builtin, &start));
    free(loaded);

    unsigned char *bytes = lg_file_read(path, 1 << 24, &size, NULL);
    assert_false(lg_nnue_read(bytes, size - 1, &error));
    bytes[size / 2] ^= 1;
    assert_false(lg_nnue_read(bytes, size, &error));
    assert_contains(error.message, "cut or damaged");
    bytes[8] = 9;
    assert_false(lg_nnue_read(bytes, size, &error));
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
        size_t size;
        save_copy(lg_network_builtin(variants[i], true), state, path);
        unsigned char *bytes = lg_file_read(path, 1 << 24, &size, NULL);
        assert_int_equal(bytes[VERSION_AT], 2);
        bytes[VERSION_AT] = 1;
        lg_nnue *loaded = lg_nnue_read(bytes, size, &error);
        assert_int_equal(loaded != NULL, variants[i] != LG_CHESS);
        if (variants[i] == LG_CHESS)
            assert_contains(error.message, "a chess network of version 1");
        free(loaded);
        free(bytes);
    }
}

static void quantising_gives_back_each_built_in_network(void **state)
{
    (void)state;
    const lg_nnue *builtins[] = {
        lg_network_builtin(LG_ANTICHESS, false), lg_network_builtin(LG_CODRUS, false),
        lg_network_builtin(LG_CHESS, false), lg_built_in_guide(NULL), lg_built_in_policy(NULL)};
    for (int i = 0; i < LG_COUNT_OF(builtins); i++) {
        lg_nnue_shape shape = lg_nnue_shape_of(builtins[i]->kind, (int)builtins[i]->width);
        lg_nnue_tensor rows = lg_nnue_tensor_of(shape, 0, LG_ROWS);
        float *weights = malloc((rows.first + rows.count) * sizeof *weights);
        lg_nnue *copy = copy_of(builtins[i]), *again = lg_nnue_create(shape, NULL);
        assert_true(lg_nnue_dequantise(copy, shape, weights));
        lg_nnue_quantise(again, shape, weights);
        assert_memory_equal(again + 1, copy + 1, rows.offset + 2 * rows.count - sizeof *copy);
        free(weights);
        free(copy);
        free(again);
    }
}

static void a_guide_and_an_evaluation_are_not_taken_for_each_other(void **state)
{
    char path[LG_PATH_SIZE];
    lg_error error;
    save_copy(lg_built_in_guide(NULL), state, path);
    assert_null(lg_network_load(path, &error));
    assert_contains(error.message, "a network of another kind");
    save_copy(lg_network_builtin(LG_ANTICHESS, false), state, path);
    assert_null(lg_guide_load(path, &error));
    assert_contains(error.message, "a network of another kind");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_updating_equals_the_scalar_one_afresh),
        cmocka_unit_test(the_trainer_is_shown_the_rows_of_the_heads_bucket),
        cmocka_unit_test(every_path_of_the_guide_guesses_alike),
        cmocka_unit_test(every_path_of_the_policy_guesses_alike),
        cmocka_unit_test(quantising_gives_back_each_built_in_network),
        cmocka_unit_test_setup_teardown(a_guide_and_an_evaluation_are_not_taken_for_each_other,
                                        make_scratch_folder, remove_scratch_folder),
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
