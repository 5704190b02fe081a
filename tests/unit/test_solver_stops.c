/* A search that forgets, is stopped or is resumed must come to the same proved answer. */
#include "proof/build.h"
#include "rules/bitboard.h"
#include "solver/internal.h"
#include "support/random_play.h"
#include "support/support.h"

#include <largesse/fen.h>
#include <largesse/solver.h>

/* Black wins, in some tens of thousands of nodes. */
static const char HARD_ENOUGH[] = "rnbqkb1r/pppppppp/7n/8/8/2N4P/PPPPPPP1/R1BQKBNR b - - 2 2";

static lg_solution solved_in(size_t hash_mb, const lg_position *position, lg_solve_request request)
{
    lg_error error;
    lg_solution solution;
    char fen[LG_FEN_SIZE];
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, hash_mb, NULL, false}, NULL);
    if (!lg_solve(solver, position, &request, &solution, &error))
        fail_msg("%s: %s", lg_position_to_fen(position, fen), error.message);
    lg_solver_destroy(solver);
    return solution;
}

/* Few men make for the long runs of quiet moves in which a strategy can come round again. */
static lg_position late_position(lg_random *random)
{
    lg_position position = lg_position_start(lg_rules_of(LG_ANTICHESS));
    int men = 4 + lg_random_below(random, 6);
    while (lg_count_men(&position) > men || lg_position_outcome(&position).result != LG_ONGOING)
        wander(&position, random);
    return position;
}

static void stopping_and_resuming_in_tiny_memory_changes_no_value(void **state)
{
    enum { SEARCHES = 12, LEAST_NODES = 5000, MOST_NODES = 60000, MOST_STOPS = 6 };
    char path[LG_PATH_SIZE];
    lg_path_format(path, NULL, "%s/search", (const char *)*state);
    lg_random random = {1};
    int stops = 0;
    for (int searches = 0; searches < SEARCHES;) {
        lg_position position = late_position(&random);
        lg_solution whole = solved_in(8, &position, (lg_solve_request){.nodes = MOST_NODES});
        if ((whole.value != LG_WIN && whole.value != LG_LOSS) || whole.nodes < LEAST_NODES)
            continue;
        lg_solution resumed = {.value = LG_UNKNOWN};
        for (int i = 0; resumed.value == LG_UNKNOWN; i++) {
            uint64_t nodes = i < MOST_STOPS ? 1 + lg_random_below(&random, (int)whole.nodes) : 0;
            resumed =
                solved_in(1, &position, (lg_solve_request){.nodes = nodes, .checkpoint = path});
            stops += resumed.value == LG_UNKNOWN;
        }
        assert_int_equal(resumed.value, whole.value);
        assert_true(lg_checkpoint_remove(path, NULL));
        searches++;
    }
    assert_true(stops >= SEARCHES / 2);
}

static bool is_past_searching(void *context)
{
    return *(const lg_solve_stage *)context == LG_STAGE_SHRINKING;
}

static void note_stage(void *context, const lg_solve_progress *progress)
{
    lg_solve_stage *stage = context;
    *stage = is_past_searching(stage) ? *stage : progress->stage;
}

static void stopping_the_search_for_a_better_proof_keeps_the_win(void **state)
{
    (void)state;
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    for (int shortest = 0; shortest < 2; shortest++) {
        lg_solve_stage stage = LG_STAGE_SEARCHING;
        lg_solution solution = solved_in(64, &position,
                                         (lg_solve_request){.keep_proof = true,
                                                            .shortest = shortest,
                                                            .shrink_nodes = shortest ? 0 : 1000000,
                                                            .on_progress = note_stage,
                                                            .context = &stage,
                                                            .cancel = {is_past_searching, &stage}});
        assert_int_equal(stage, LG_STAGE_SHRINKING);
        assert_int_equal(solution.value, LG_WIN);
        assert_int_equal(solution.plies, 0);
        assert_true(lg_proof_verify(solution.proof, NULL, NULL, NULL));
        lg_proof_destroy(solution.proof);
    }
}

typedef struct {
    lg_solver *solver;
    uint32_t written;
} onlooker;

static void note_written(void *context, const lg_solve_progress *progress)
{
    onlooker *self = context;
    const lg_proof *writing = self->solver->writing;
    assert_true(progress->stage == LG_STAGE_VERIFYING || !writing);
    self->written = writing ? writing->count : 0;
}

static void progress_counts_the_choices_that_go_to_the_verifier(void **state)
{
    (void)state;
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 64, NULL, false}, NULL);
    onlooker seen = {solver, 0};
    lg_solve_request request = {.keep_proof = true, .on_progress = note_written, .context = &seen};
    lg_solution solution;
    assert_true(lg_solve(solver, &position, &request, &solution, NULL));
    /* The size counts forced moves too. */
    uint64_t size = lg_proof_size(solution.proof);
    assert_in_range(seen.written, size / 2, size);
    lg_proof_destroy(solution.proof);
    lg_solver_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(stopping_and_resuming_in_tiny_memory_changes_no_value,
                                        make_scratch_folder, remove_scratch_folder),
        cmocka_unit_test(stopping_the_search_for_a_better_proof_keeps_the_win),
        cmocka_unit_test(progress_counts_the_choices_that_go_to_the_verifier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
