#include "support/support.h"

#include "proof/book.h"
#include "proof/extract.h"
#include "proof/strategy.h"
#include "proof/verify.h"

#include <largesse/solver.h>

#include <limits.h>
#include <xxhash.h>

static lg_error error;

/* NULL if the position is not decided within the nodes. */
static lg_proof *solved(const lg_position *position, uint64_t nodes)
{
    lg_solver_options options = {.threads = 1, .hash_mb = 32};
    lg_solver *solver = lg_solver_create(&options, &error);
    lg_solution solution = {0};
    lg_solve_request request = {.nodes = nodes, .keep_proof = true};
    assert_succeeds(solver && lg_solve(solver, position, &request, &solution, &error), error);
    lg_solver_destroy(solver);
    return solution.proof;
}

static lg_proof *solved_after(const char *moves)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    lg_proof *proof = solved(lg_game_position(&game), 0);
    lg_game_destroy(&game);
    assert_non_null(proof);
    return proof;
}

static char *text_of(const lg_proof *proof)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_succeeds(lg_proof_write_text(proof, stream, &error), error);
    fclose(stream);
    return text;
}

static void assert_reads_back(const void *bytes, size_t size, const char *expected)
{
    lg_proof *copy = lg_proof_from_bytes(bytes, size, &error);
    assert_succeeds(copy && lg_proof_verify(copy, NULL, NULL, &error), error);
    char *text = text_of(copy);
    assert_string_equal(text, expected);
    free(text);
    lg_proof_destroy(copy);
}

static void assert_survives_both_forms(const lg_proof *proof)
{
    char *text = text_of(proof);
    lg_bytes bytes = {0};
    assert_succeeds(lg_proof_to_binary(proof, LG_INDEX_POSITIONS, &bytes, &error), error);
    assert_reads_back(bytes.items, bytes.count, text);
    assert_reads_back(text, strlen(text), text);
    free(bytes.items);
    free(text);
}

static void proofs_of_every_form_survive_storing_and_shrinking(void **state)
{
    (void)state;
    lg_random random = {1};
    int proofs = 0;
    for (int round = 0; round < 100; round++) {
        lg_position position = lg_position_start((lg_rules){round % LG_CHESS, round / 5 % 4});
        lg_move move;
        for (int ply = 0; ply < 24 && (move = random_move(&position, &random)); ply++)
            lg_play(&position, move);
        lg_proof *proof = solved(&position, 10000);
        if (!proof)
            continue;
        proofs++;
        assert_survives_both_forms(proof);
        uint64_t size = lg_proof_size(proof);
        assert_succeeds(lg_proof_shrink(proof, NULL, &error), error);
        assert_succeeds(lg_proof_verify(proof, NULL, NULL, &error), error);
        assert_in_range(lg_proof_size(proof), 0, size);
        lg_proof_destroy(proof);
    }
    assert_in_range(proofs, 30, 100);
}

/* Opposite bishops and a pawn that could move: the walk is many plies deep, and many chunks. */
static void a_deep_hold_survives_storing(void **state)
{
    (void)state;
    lg_position root = position_of(LG_ANTICHESS, "5b1b/8/8/8/8/8/P7/7B w - - 0 1");
    lg_proof *proof = lg_proof_create(&root, LG_CLAIM_HOLD, LG_WHITE, &error);
    lg_setup setup = lg_position_setup(&root);
    for (int squares = 0; squares < 2 * 64 * 64; squares++) {
        lg_square own = squares & 1 ? 7 : 14;
        setup.men[LG_WHITE][LG_BISHOP] = 1ULL << own;
        setup.men[LG_BLACK][LG_BISHOP] = 1ULL << (squares >> 1 & 63) | 1ULL << (squares >> 7);
        lg_position position;
        if (lg_position_from_setup(&position, root.rules, &setup, NULL) == LG_SETUP_OK)
            assert_true(lg_proof_set_move(proof, &position, lg_move_of(own, 21 - own, 0), NULL));
    }
    assert_succeeds(lg_proof_verify(proof, NULL, NULL, &error), error);
    assert_int_equal(lg_proof_size(proof), 2 * (32 * 31 / 2));
    assert_survives_both_forms(proof);
    lg_proof_destroy(proof);
}

static void positions_with_one_hash_are_still_told_apart(void **state)
{
    (void)state;
    static const char *const fens[] = {
        "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq -",
        "r3k3/8/8/3pP3/8/8/8/4K2R w K -",   "r3k3/8/8/3pP3/8/8/8/4K2R w q -",
        "r3k3/8/8/3pP3/8/8/8/4K2R b q -",   "r3k3/8/8/3PP3/8/8/8/4K2R b q -",
    };
    lg_position start = position_of(LG_GIVEAWAY, NULL);
    lg_proof *proof = lg_proof_create(&start, LG_CLAIM_WIN, LG_WHITE, &error);
    for (size_t i = 0; i < sizeof fens / sizeof *fens; i++) {
        lg_position position = position_of(LG_GIVEAWAY, fens[i]);
        position.key = 1;
        assert_false(lg_proof_has(proof, &position));
        assert_true(lg_proof_set_move(proof, &position, 1, NULL));
        assert_true(lg_proof_has(proof, &position));
    }
    lg_proof_destroy(proof);
}

static lg_proof *verified_from_book(const char *moves)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    lg_book *book = lg_book_open(&error);
    lg_proof *proof =
        lg_book_gather(book, lg_game_position(&game), &(lg_verify_options){0}, &error);
    assert_succeeds(
        lg_proof_verify_with(proof, &(lg_verify_options){.endings_checked = true}, &error), error);
    lg_book_close(book);
    lg_game_destroy(&game);
    return proof;
}

static bool stop_when_spent(void *polls_left) { return (*(int *)polls_left)-- <= 0; }

static void every_walk_of_a_large_proof_can_be_stopped(void **state)
{
    (void)state;
    lg_proof *proof = verified_from_book("e3 Nf6");
    int left = INT_MAX;
    lg_verify_options options = {.hooks.cancel = {stop_when_spent, &left}, .endings_checked = true};
    assert_succeeds(lg_proof_verify_with(proof, &options, &error), error);
    int one_walk = INT_MAX - left;
    assert_true(one_walk >= 2);

    /* Each is stopped in the last of its walks, which it reaches only if the others poll too. */
    left = one_walk;
    assert_null(lg_proof_extract(proof, lg_proof_root(proof), &options, &error));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    left = 3 * one_walk;
    assert_false(lg_proof_shrink(proof, &options.hooks.cancel, &error));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    assert_true(lg_proof_size(proof) > 0);

    lg_book *book = lg_book_open(&error);
    assert_null(lg_book_gather(book, lg_proof_root(proof),
                               &(lg_verify_options){.hooks.cancel = {stop_at_once, NULL}}, &error));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    lg_book_close(book);
    lg_proof_destroy(proof);
}

static void a_shrink_that_is_stopped_leaves_the_proof_as_it_was(void **state)
{
    (void)state;
    lg_proof *proof = verified_from_book("e3 Nf6");
    lg_bytes before = {0}, after = {0};
    assert_succeeds(lg_proof_to_binary(proof, LG_INDEX_POSITIONS, &before, &error), error);
    assert_false(lg_proof_shrink(proof, &(lg_cancel){stop_at_once, NULL}, &error));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    assert_succeeds(lg_proof_to_binary(proof, LG_INDEX_POSITIONS, &after, &error), error);
    assert_int_equal(before.count, after.count);
    assert_memory_equal(before.items, after.items, before.count);
    free(before.items);
    free(after.items);
    lg_proof_destroy(proof);
}

/* With the checksum mended too, so that the reader itself has to cope. */
static void no_altered_byte_makes_a_false_claim_pass(void **state)
{
    (void)state;
    lg_proof *proof = solved_after("e4 b5 Bxb5 Nf6");
    lg_bytes bytes = {0};
    assert_succeeds(lg_proof_to_binary(proof, LG_NO_INDEX, &bytes, &error), error);
    size_t summed = bytes.count - 8;
    int refused = 0;
    for (size_t at = 0; at < summed; at++) {
        bytes.items[at] ^= 1;
        assert_null(lg_proof_from_bytes(bytes.items, bytes.count, NULL));
        for (int i = 0; i < 8; i++)
            bytes.items[summed + i] = (uint8_t)(XXH3_64bits(bytes.items, summed) >> 8 * i);
        lg_proof *altered = lg_proof_from_bytes(bytes.items, bytes.count, NULL);
        if (!altered || !lg_proof_verify(altered, NULL, NULL, NULL))
            refused++;
        else
            assert_int_equal(lg_proof_prover(altered), LG_BLACK);
        lg_proof_destroy(altered);
        bytes.items[at] ^= 1;
    }
    assert_true(refused > 30);
    free(bytes.items);
    lg_proof_destroy(proof);
}

static void the_most_stubborn_defence_lasts_as_long_as_promised(void **state)
{
    (void)state;
    lg_proof *proof = solved_after("d3");
    lg_game game;
    assert_true(lg_game_init(&game, lg_proof_root(proof), NULL));
    assert_true(lg_proof_play_out(proof, &game, NULL, NULL));
    assert_int_equal(game.plies, lg_proof_plies(proof, lg_proof_root(proof)));
    assert_int_equal(lg_game_outcome(&game).result, LG_BLACK_WINS);

    lg_proof *part = lg_proof_extract(proof, &game.positions[5], &(lg_verify_options){0}, &error);
    assert_succeeds(part, error);
    assert_int_equal(lg_proof_plies(part, &game.positions[5]), game.plies - 5);
    assert_true(lg_proof_size(part) < lg_proof_size(proof));
    lg_proof_destroy(part);
    lg_game_destroy(&game);
    lg_proof_destroy(proof);
}

enum { MAX_VOLUMES = 4 };

typedef struct book_files {
    int count;
    char names[MAX_VOLUMES][LG_LINE_NAME_SIZE];
    lg_embedded_file files[MAX_VOLUMES + 1];
} book_files;

static void add_file(book_files *books, const char *moves)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    lg_proof *proof = solved_after(moves);
    lg_bytes bytes = {0};
    char *name = books->names[books->count];
    assert_true(lg_line_name(game.moves, game.plies, name, NULL) &&
                lg_proof_to_binary(proof, LG_INDEX_POSITIONS, &bytes, NULL));
    books->files[books->count++] = (lg_embedded_file){name, bytes.items, .size = bytes.count};
    lg_proof_destroy(proof);
    lg_game_destroy(&game);
}

static lg_value value_after(const book_files *books, const char *moves, int clock)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    lg_position position = *lg_game_position(&game);
    position.halfmove_clock = (uint16_t)clock;
    lg_book *book = lg_book_open_files(books->files, NULL, &error);
    assert_succeeds(book, error);
    lg_value value = lg_book_probe(book, &position, NULL);
    lg_proof *proof = lg_book_proof(book, &position, NULL, NULL, &error);
    assert_int_equal(proof != NULL, value != LG_UNKNOWN);
    lg_proof_destroy(proof);
    lg_book_close(book);
    lg_game_destroy(&game);
    return value;
}

static void a_book_combines_upward_only_where_every_defence_is_covered(void **state)
{
    (void)state;
    const char *fork = "e4 b5 Bxb5 Nf6 Bxd7 Nxe4";
    book_files books = {0};
    add_file(&books, "e4 b5 Bxb5 Nf6 Bxd7 Nxe4 Bxc8");
    assert_int_equal(value_after(&books, fork, 0), LG_UNKNOWN);
    assert_int_equal(value_after(&books, "e4", 0), LG_UNKNOWN);
    add_file(&books, "e4 b5 Bxb5 Nf6 Bxd7 Nxe4 Bxe8");
    assert_int_equal(value_after(&books, fork, 0), LG_LOSS);
    assert_int_equal(value_after(&books, "e4", 99), LG_WIN);
    assert_int_equal(value_after(&books, "e4 b5 Bxb5", 98), LG_WIN);
    assert_int_equal(value_after(&books, "e4 b5 Bxb5", 99), LG_UNKNOWN);
    assert_int_equal(value_after(&books, "", 0), LG_UNKNOWN);
    for (int i = 0; i < books.count; i++)
        free((void *)books.files[i].bytes);
}

/* Each move is asked of a freshly opened book. An outline needs the game: test_outline.c. */
static void the_built_in_book_wins_from_bare_positions(void **state)
{
    (void)state;
    lg_book *catalogue = lg_book_open(&error);
    assert_succeeds(catalogue, error);
    const lg_book_section *section = lg_book_section_for(catalogue, lg_rules_of(LG_ANTICHESS));
    assert_true(section->files.count > 0);
    lg_random random = {2};
    for (int round = 0; round < 30; round++) {
        const lg_proof_file *file =
            &section->files.items[lg_random_below(&random, (int)section->files.count)].header;
        round -= lg_is_outline(file);
        if (lg_is_outline(file))
            continue;
        lg_position position = file->root;
        while (lg_position_outcome(&position).result == LG_ONGOING &&
               !lg_proof_is_ending(&position)) {
            lg_book *book = lg_book_open(NULL);
            lg_move move;
            bool proving = position.turn == file->prover;
            assert_int_equal(lg_book_probe(book, &position, &move), proving ? LG_WIN : LG_LOSS);
            lg_play(&position, proving ? move : random_move(&position, &random));
            lg_book_close(book);
        }
        lg_result result = lg_position_outcome(&position).result;
        assert_true(result == LG_ONGOING || result == lg_win_for(file->prover));
    }
    lg_book_close(catalogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proofs_of_every_form_survive_storing_and_shrinking),
        cmocka_unit_test(a_deep_hold_survives_storing),
        cmocka_unit_test(positions_with_one_hash_are_still_told_apart),
        cmocka_unit_test(every_walk_of_a_large_proof_can_be_stopped),
        cmocka_unit_test(a_shrink_that_is_stopped_leaves_the_proof_as_it_was),
        cmocka_unit_test(no_altered_byte_makes_a_false_claim_pass),
        cmocka_unit_test(the_most_stubborn_defence_lasts_as_long_as_promised),
        cmocka_unit_test(a_book_combines_upward_only_where_every_defence_is_covered),
        cmocka_unit_test(the_built_in_book_wins_from_bare_positions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
