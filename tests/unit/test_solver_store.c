/* What a long search keeps on disk: the wins that memory forgets, and a checkpoint in each stage.
 */
#include "base/random.h"
#include "cli/solving/sqlite_wins.h"
#include "solver/checkpoint.h"
#include "solver/solve_run.h"
#include "support/support.h"

#include <sys/stat.h>

/* Black wins, in some tens of thousands of nodes. */
static const char HARD_ENOUGH[] = "rnbqkb1r/pppppppp/7n/8/8/2N4P/PPPPPPP1/R1BQKBNR b - - 2 2";

static lg_solver *tiny_solver(lg_win_store *store)
{
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 1, NULL, false}, NULL);
    assert_true(solver && lg_solver_use_store(solver, solver->rules, store, NULL));
    return solver;
}

static lg_win_store *store_in(const char *folder)
{
    char path[LG_PATH_SIZE];
    lg_path_format(path, NULL, "%s/wins.sqlite", folder);
    return sqlite_wins_open(path);
}

/* Whether a kill would undo some of what the store has been given. */
static bool has_journal(const char *folder)
{
    char path[LG_PATH_SIZE];
    struct stat status;
    lg_path_format(path, NULL, "%s/wins.sqlite-journal", folder);
    return stat(path, &status) == 0 && status.st_size > 0;
}

static lg_edge numbered_win(uint64_t number, int level)
{
    lg_edge win = lg_edge_won(number % 2 ? LG_WHITE : LG_BLACK, (lg_pn)(number % 999), 10);
    win.move = (lg_move)(100 + number % 1000);
    win.busy = (uint8_t)level;
    return win;
}

static bool knows(const lg_solver *solver, uint64_t number, int clock, lg_edge *win)
{
    lg_node *node;
    lg_state state = {.key = lg_mix(number), .clock = (uint8_t)clock};
    return lg_graph_find(&solver->search.graph, &state, win, &node);
}

/* Memory has room for about 12,000. */
enum { WINS = 40000, CHEAP = WINS + 1, BORROWED = WINS + 2 };

static void assert_knows_each_win(const lg_solver *solver)
{
    lg_edge win;
    for (uint64_t i = 1; i <= WINS; i++) {
        lg_edge expected = numbered_win(i, LG_LEVEL_WORTH_KEEPING);
        assert_true(knows(solver, i, 90, &win));
        assert_memory_equal(&win, &expected, sizeof win);
    }
    assert_false(knows(solver, 1, 91, &win));
    assert_false(knows(solver, CHEAP, 0, &win));
    assert_false(knows(solver, BORROWED, 0, &win));
}

static void the_checkpoint_and_the_store_have_every_win_worth_keeping(void **state)
{
    char path[LG_PATH_SIZE];
    lg_path_format(path, NULL, "%s/search", (const char *)*state);
    lg_win_store *store = store_in(*state);
    lg_solver *solver = tiny_solver(store);
    lg_edge borrowed = numbered_win(BORROWED, LG_LEVEL_WORTH_KEEPING);
    borrowed.move = LG_BORROWED_WIN;
    lg_search_add_win(&solver->search, lg_mix(BORROWED), borrowed, false);
    lg_search_add_win(&solver->search, lg_mix(CHEAP),
                      numbered_win(CHEAP, LG_LEVEL_WORTH_KEEPING - 1), false);
    for (uint64_t i = 1; i <= WINS; i++)
        lg_search_add_win(&solver->search, lg_mix(i), numbered_win(i, LG_LEVEL_WORTH_KEEPING),
                          false);
    assert_knows_each_win(solver);

    int passed = 0;
    for (uint64_t i = BORROWED + 1; i <= BORROWED + 10000; i++)
        passed += lg_overflow_may_have(&solver->search.graph.overflow, lg_mix(i));
    assert_in_range(passed, 0, 100);
    assert_true(has_journal(*state));
    assert_true(lg_checkpoint_save(solver, path, NULL));
    assert_false(has_journal(*state));
    lg_solver_destroy(solver);
    sqlite_wins_close(store);

    solver = tiny_solver(store = store_in(*state));
    assert_true(lg_checkpoint_load(solver, path, NULL));
    assert_knows_each_win(solver);
    assert_true(lg_solver_adopt_rules(solver, lg_rules_of(LG_SUICIDE), NULL));
    assert_false(knows(solver, 1, 0, &(lg_edge){0}));
    lg_solver_destroy(solver);
    sqlite_wins_close(store);
}

/* Pushes out of memory all that the search has learned. */
static void flood(lg_solver *solver)
{
    for (uint64_t i = 1; i <= WINS; i++)
        lg_search_add_win(&solver->search, lg_mix(i), numbered_win(i, LG_WORK_LEVELS - 1), false);
}

static void a_forgotten_proof_is_written_without_a_search(void **state)
{
    char path[LG_PATH_SIZE];
    lg_path_format(path, NULL, "%s/search", (const char *)*state);
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    lg_win_store *stores[] = {NULL, store_in(*state)};
    uint64_t nodes[2];
    for (int i = 0; i < 2; i++) {
        lg_solver *solver = tiny_solver(stores[i]);
        lg_solve_request request = {.question = LG_ASK_WIN, .checkpoint = path};
        lg_solution solution;
        assert_true(lg_solve(solver, &position, &request, &solution, NULL));
        flood(solver);
        lg_solve_run run;
        assert_true(lg_solve_run_begin(&run, solver, &position, &request, NULL));
        lg_state root = lg_solve_run_root(&run);
        lg_proof *proof = lg_extract_win(&run, &root, LG_BLACK, NULL);
        assert_non_null(proof);
        nodes[i] = lg_solve_run_nodes(&run);
        lg_solve_run_end(&run);
        lg_proof_destroy(proof);
        lg_solver_destroy(solver);
    }
    assert_true(nodes[0] > 1000);
    assert_int_equal(nodes[1], 0);
    sqlite_wins_close(stores[1]);
}

static void a_search_recalls_only_the_wins_that_took_long(void **state)
{
    lg_win_store *store = store_in(*state);
    lg_solver *solver = tiny_solver(store);
    lg_search_add_win(&solver->search, lg_mix(CHEAP),
                      numbered_win(CHEAP, LG_LEVEL_WORTH_SEEKING - 1), false);
    flood(solver);
    lg_solve_run run;
    lg_solve_request request = {0};
    lg_position start = lg_position_start(solver->rules);
    lg_edge win;
    assert_true(lg_solve_run_begin(&run, solver, &start, &request, NULL));
    assert_true(knows(solver, 1, 0, &win));
    assert_false(knows(solver, CHEAP, 0, &win));
    lg_solve_run_enter(&run, LG_STAGE_VERIFYING);
    assert_true(knows(solver, CHEAP, 0, &win));
    lg_solve_run_end(&run);
    lg_solver_destroy(solver);
    sqlite_wins_close(store);
}

typedef struct stages_seen {
    char path[LG_PATH_SIZE];
    lg_solve_stage stage;
    int saved; /* the stages that have ended with a checkpoint of their own */
} stages_seen;

static void take_checkpoint_away(void *context, const lg_solve_progress *progress)
{
    stages_seen *seen = context;
    if (progress->stage != seen->stage && remove(seen->path) == 0)
        seen->saved |= 1 << seen->stage;
    seen->stage = progress->stage;
}

static void searching_and_shrinking_each_leave_a_checkpoint(void **state)
{
    stages_seen seen = {0};
    lg_path_format(seen.path, NULL, "%s/search", (const char *)*state);
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    lg_solver *solver = tiny_solver(NULL);
    lg_solver_save_every(solver, 3);
    lg_solve_request request = {.shrink_nodes = 20000,
                                .checkpoint = seen.path,
                                .on_progress = take_checkpoint_away,
                                .context = &seen};
    lg_solution solution;
    assert_true(lg_solve(solver, &position, &request, &solution, NULL));
    assert_true(seen.saved & 1 << LG_STAGE_SEARCHING);
    assert_true(seen.saved & 1 << LG_STAGE_SHRINKING);
    lg_solver_destroy(solver);
}

int main(void)
{
#define IN_SCRATCH(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, make_scratch_folder, remove_scratch_folder)
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_checkpoint_and_the_store_have_every_win_worth_keeping),
        IN_SCRATCH(a_forgotten_proof_is_written_without_a_search),
        IN_SCRATCH(a_search_recalls_only_the_wins_that_took_long),
        IN_SCRATCH(searching_and_shrinking_each_leave_a_checkpoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
