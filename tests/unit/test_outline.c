#include "support/support.h"

#include "base/file.h"
#include "proof/book.h"
#include "proof/strategy.h"
#include "proof/verdicts.h"
#include "solver/stubs.h"

#include <limits.h>

static lg_error error;

/* The tablebases are the other tests' business. */
static const lg_verify_options but_for_endings = {.endings_checked = true};

static const char opening[] = "e3 Nf6";
static lg_embedded_file sample[2] = {{.name = "e2e3-g8f6.lgo"}};

static int read_sample(void **state)
{
    size_t size = 0;
    char path[LG_PATH_SIZE];
    sample->bytes = lg_file_read(source_path(*state, path), 1 << 20, &size, &error);
    sample->size = size;
    return sample->bytes ? 0 : 1;
}

static int free_sample(void **state)
{
    (void)state;
    free((void *)sample->bytes);
    return 0;
}

static lg_book *book_of_sample(void)
{
    lg_book *book = lg_book_open_files(sample, lg_solve_stub, &error);
    assert_succeeds(book, error);
    return book;
}

static lg_position position_after(const char *moves)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    lg_position position = *lg_game_position(&game);
    lg_game_destroy(&game);
    return position;
}

static lg_proof *whole_proof(lg_book *book, const lg_position *position)
{
    lg_proof *proof = lg_book_gather(book, position, &(lg_verify_options){0}, &error);
    assert_succeeds(proof && lg_proof_verify_with(proof, &but_for_endings, &error), error);
    return proof;
}

static lg_proof *built_in_proof(const char *moves)
{
    lg_position root = position_after(moves);
    lg_book *book = lg_book_open(&error);
    lg_proof *whole = whole_proof(book, &root);
    lg_book_close(book);
    return whole;
}

static void an_outline_is_a_small_part_of_its_proof_and_verifies(void **state)
{
    (void)state;
    lg_proof *whole = built_in_proof(opening);
    lg_proof *outline =
        lg_outline_cut(whole, &(lg_cut_options){.solve = lg_solve_stub}, &but_for_endings, &error);
    assert_succeeds(outline, error);
    assert_true(outline->count < whole->size / 20);
    assert_int_equal(outline->size, whole->size);

    lg_stub_check all = {.solve = lg_solve_stub, .threads = 2},
                  some = {.solve = lg_solve_stub, .one_in = 4, .seed = 1};
    assert_succeeds(lg_outline_verify(outline, &but_for_endings, &all, &error), error);
    assert_succeeds(lg_outline_verify(outline, &but_for_endings, &some, &error), error);
    assert_true(all.stubs > 20 && all.finished == all.stubs && some.stubs == all.stubs);
    assert_in_range(some.finished, 1, all.stubs / 2);
    assert_false(lg_proof_verify_with(outline, &but_for_endings, &error));
    lg_proof_destroy(outline);
    lg_proof_destroy(whole);
}

static _Atomic int searches;
static int most_searches;

static lg_proof *solve_counting(const lg_position *position, lg_tables *tables, uint64_t nodes,
                                const lg_cancel *cancel, lg_error *failure)
{
    if (searches++ < most_searches)
        return lg_solve_stub(position, tables, nodes, cancel, failure);
    *failure = (lg_error){.code = LG_ERROR_CANCELLED};
    return NULL;
}

static lg_proof *cut_within(int most, lg_proof *whole, int threads, const char *checkpoint)
{
    searches = 0;
    most_searches = most;
    return lg_outline_cut(whole, &(lg_cut_options){solve_counting, threads, checkpoint, false},
                          &but_for_endings, &error);
}

static void assert_cut_as(const lg_proof *expected, lg_proof *outline)
{
    assert_succeeds(outline, error);
    assert_int_equal(outline->count, expected->count);
    assert_memory_equal(outline->entries, expected->entries,
                        expected->count * sizeof *expected->entries);
    lg_proof_destroy(outline);
}

static void a_cut_that_was_stopped_goes_on_to_the_same_outline(void **state)
{
    char path[LG_PATH_SIZE];
    assert_true(lg_path_format(path, NULL, "%s/line.cut", (char *)*state));
    lg_proof *whole = built_in_proof("e3 Na6"), *other = built_in_proof("e3 d5");
    lg_proof *expected = cut_within(INT_MAX, whole, 1, NULL);
    int all = searches;
    assert_true(all > 10);

    assert_null(cut_within(all - 1, whole, 1, path));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    assert_cut_as(expected, cut_within(INT_MAX, whole, 3, path));
    assert_in_range(searches, 1, all / 2);

    lg_proof_destroy(cut_within(INT_MAX, other, 1, path));
    assert_true(searches > 0);
    assert_cut_as(expected, cut_within(INT_MAX, whole, 3, path));
    assert_int_equal(searches, all);

    assert_true(lg_file_write(path, "LGCUT\r\n\0\1\0\0\0", 12, NULL));
    assert_cut_as(expected, cut_within(INT_MAX, whole, 1, path));
    assert_true(lg_file_write(path, "LGCUT\r\n\0\2\0\0\0", 12, NULL));
    assert_null(cut_within(INT_MAX, whole, 1, path));
    assert_contains(error.message, "later Largesse");
    lg_proof_destroy(expected);
    lg_proof_destroy(other);
    lg_proof_destroy(whole);
}

static void a_stored_cut_keeps_its_verdicts(void **state)
{
    (void)state;
    char path[LG_PATH_SIZE];
    lg_proof *whole = built_in_proof("e4");
    lg_verdicts verdicts;
    assert_succeeds(lg_verdicts_load(&verdicts, source_path("tests/samples/e4-1.cut", path), whole,
                                     false, &error),
                    error);
    assert_int_equal(verdicts.found.count, 44);
    free(verdicts.found.items);
    lg_proof_destroy(whole);
}

static bool stub_holds(const char *moves, int clock)
{
    lg_position root = position_after(moves);
    root.halfmove_clock = (uint16_t)clock;
    lg_proof *outline = lg_proof_create(&root, LG_CLAIM_WIN, root.turn, &error);
    assert_succeeds(outline && lg_proof_set_move(outline, &root, LG_STUB_MOVE, &error), error);
    bool holds = lg_outline_verify(outline, &but_for_endings,
                                   &(lg_stub_check){.solve = lg_solve_stub}, &error);
    lg_proof_destroy(outline);
    return holds;
}

static void a_stub_that_is_not_won_or_lacks_the_time_is_refused(void **state)
{
    (void)state;
    assert_true(stub_holds("e4", LG_LAST_LIVE_CLOCK - LG_STUB_RUN));
    assert_false(stub_holds("e4", LG_LAST_LIVE_CLOCK - LG_STUB_RUN + 1));
    assert_contains(error.message, "fifty-move");
    assert_false(stub_holds("e4 b5 Bxb5 Nf6 Bxd7 Nxe4", 0));
    assert_contains(error.message, "finds no win");
}

static void a_stored_outline_verifies_and_is_not_taken_for_a_proof(void **state)
{
    (void)state;
    lg_book_file file;
    lg_stub_check check = {.solve = lg_solve_stub};
    assert_succeeds(lg_book_file_open(&file, sample, &error) &&
                        lg_book_file_verify(&file, &but_for_endings, &check, &error),
                    error);
    assert_true(check.finished > 0);
    assert_false(lg_book_file_verify(&file, &but_for_endings, NULL, &error));
    assert_null(lg_proof_from_bytes(sample->bytes, sample->size, &error));
    assert_contains(error.message, "outline");
}

static void the_book_expands_an_outline_to_a_whole_proof(void **state)
{
    (void)state;
    lg_position root = position_after(opening);
    lg_book *book = book_of_sample();
    lg_proof *proof = whole_proof(book, &root);
    assert_false(lg_proof_has_stubs(proof));
    assert_true(lg_proof_size(proof) > 5000);
    lg_proof_destroy(proof);
    lg_book_close(book);
    book = book_of_sample();
    assert_null(lg_book_gather(book, &root,
                               &(lg_verify_options){.hooks.cancel = {stop_at_once, NULL}}, &error));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    lg_book_close(book);
}

/* One book plays the game through. A new one, as in a new process, needs the game's moves. */
static void the_book_plays_an_outline_to_the_end(void **state)
{
    (void)state;
    lg_random random = {3};
    int past_stubs = 0;
    for (int round = 0; round < 12; round++) {
        lg_game game = game_of(LG_ANTICHESS, NULL, opening);
        lg_book *book = book_of_sample();
        const lg_position *position;
        while (position = lg_game_position(&game),
               lg_game_outcome(&game).result == LG_ONGOING && !lg_proof_is_ending(position)) {
            lg_value value = position->turn == LG_WHITE ? LG_WIN : LG_LOSS;
            lg_book *fresh = book_of_sample();
            past_stubs += lg_book_probe(fresh, position, NULL) == LG_UNKNOWN;
            lg_book_follow(fresh, &game);
            assert_int_equal(lg_book_probe(fresh, position, NULL), value);
            lg_book_close(fresh);
            lg_move move;
            assert_int_equal(lg_book_probe(book, position, &move), value);
            move = value == LG_WIN ? move : random_move(position, &random);
            assert_succeeds(lg_game_play(&game, move, &error), error);
        }
        assert_true(lg_proof_is_ending(position) || lg_game_outcome(&game).result == LG_WHITE_WINS);
        lg_book_close(book);
        lg_game_destroy(&game);
    }
    assert_true(past_stubs > 0);
}

static void without_the_tablebases_a_leaning_stub_has_a_value_but_no_move(void **state)
{
    (void)state;
    lg_embedded_file files[2] = {{LG_NO_LINE, sample->bytes, .size = sample->size}};
    lg_book_file file;
    assert_succeeds(lg_book_file_open(&file, files, &error), error);
    assert_false(lg_book_file_verify(&file, &but_for_endings,
                                     &(lg_stub_check){.solve = lg_solve_stub}, &error));
    assert_contains(error.message, "need the tablebases");

    lg_book *book = lg_book_open_files(files, solve_counting, &error);
    lg_tables *unbuilt = lg_tables_open(NULL, &error);
    lg_book_use_tables(book, unbuilt);
    lg_random random = {1};
    lg_position position = file.header.root;
    searches = 0;
    for (lg_move move; lg_book_probe(book, &position, &move) != LG_UNKNOWN;)
        lg_play(&position, position.turn == LG_WHITE ? move : random_move(&position, &random));
    assert_int_equal(lg_book_probe(book, &position, NULL), LG_WIN);
    assert_int_equal(searches, 0);
    assert_null(lg_book_proof(book, &position, NULL, NULL, &error));
    assert_int_equal(error.code, LG_ERROR_UNSUPPORTED);
    lg_book_close(book);
    lg_tables_close(unbuilt);
}

#define SAMPLE_TEST(test, version)                                                                 \
    cmocka_unit_test_prestate_setup_teardown(test, read_sample, free_sample,                       \
                                             "tests/samples/outline-" version ".lgo")

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_is_a_small_part_of_its_proof_and_verifies),
        cmocka_unit_test_setup_teardown(a_cut_that_was_stopped_goes_on_to_the_same_outline,
                                        make_scratch_folder, remove_scratch_folder),
        cmocka_unit_test(a_stored_cut_keeps_its_verdicts),
        cmocka_unit_test(a_stub_that_is_not_won_or_lacks_the_time_is_refused),
        SAMPLE_TEST(a_stored_outline_verifies_and_is_not_taken_for_a_proof, "1"),
        SAMPLE_TEST(a_stored_outline_verifies_and_is_not_taken_for_a_proof, "2"),
        SAMPLE_TEST(the_book_expands_an_outline_to_a_whole_proof, "2"),
        SAMPLE_TEST(the_book_plays_an_outline_to_the_end, "1"),
        SAMPLE_TEST(the_book_plays_an_outline_to_the_end, "2"),
        SAMPLE_TEST(without_the_tablebases_a_leaning_stub_has_a_value_but_no_move, "2-leaning"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
