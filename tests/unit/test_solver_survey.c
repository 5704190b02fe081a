/* The tree that shows where a search stands, and the advice that moves its work. */
#include "solver/survey.h"
#include "support/random_play.h"
#include "support/support.h"

#include <largesse/fen.h>

enum { NODES = 4000, BRANCHES = 500 };

static lg_survey survey_after(const lg_position *root, lg_color attacker, const lg_advice *advice)
{
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 8, NULL, false}, NULL);
    lg_survey survey = {0};
    lg_solution solution;
    lg_steering anywhere = {lg_position_start(root->rules), LG_NO_MOVE}; /* fixes the attacker */
    lg_solve_request request = {attacker == root->turn ? LG_ASK_WIN : LG_ASK_LOSS, .nodes = NODES,
                                .steering = &anywhere, .steering_count = 1};
    assert_true(!advice || LG_ARRAY_PUSH(&solver->advice, *advice, NULL));
    assert_true(lg_solve(solver, root, &request, &solution, NULL));
    assert_true(lg_survey_take(solver, root, attacker, BRANCHES, &survey, NULL));
    lg_solver_destroy(solver);
    return survey;
}

static void check_tree(const lg_survey *survey, const lg_position *root, lg_color attacker)
{
    struct {
        lg_position position;
        int children, current;
    } *nodes = calloc(survey->count, sizeof *nodes);
    nodes[0].position = *root;
    for (size_t i = 1; i < survey->count; i++) {
        const lg_branch *branch = &survey->items[i];
        assert_in_range(branch->parent, 0, i - 1);
        const lg_branch *parent = &survey->items[branch->parent];
        nodes[i].position = nodes[branch->parent].position;
        assert_true(lg_is_legal(&nodes[i].position, branch->move));
        lg_play(&nodes[i].position, branch->move);
        assert_int_equal(parent->standing, LG_STANDING_OPEN);
        assert_true(parent->is_current || !branch->is_current);
        nodes[branch->parent].children++;
        assert_in_range(nodes[branch->parent].current += branch->is_current, 0, 1);
    }
    for (size_t i = 0; i < survey->count && root->rules.variant != LG_TAKEME; i++) {
        lg_move_list defences;
        lg_legal_moves(&nodes[i].position, &defences);
        if (nodes[i].children && nodes[i].position.turn != attacker)
            assert_int_equal(nodes[i].children, defences.count);
    }
    free(nodes);
}

static void the_tree_is_legal_with_every_defence_and_one_current_line(void **state)
{
    (void)state;
    static const lg_variant variants[] = {LG_ANTICHESS, LG_TAKEME, LG_CODRUS, LG_SUICIDE};
    lg_random random = {1};
    size_t branches = 0;
    for (int i = 0; i < 12; i++) {
        lg_position root = lg_position_start(lg_rules_of(variants[i % LG_COUNT_OF(variants)]));
        for (int plies = lg_random_below(&random, 6); plies > 0; plies--)
            wander(&root, &random);
        lg_color attacker = (lg_color)lg_random_below(&random, 2);
        lg_survey survey = survey_after(&root, attacker, NULL);
        check_tree(&survey, &root, attacker);
        branches += survey.count;
        free(survey.items);
    }
    assert_true(branches > (size_t)4 * BRANCHES);
}

static void a_line_ends_where_it_repeats(void **state)
{
    (void)state;
    lg_position root = position_of(LG_ANTICHESS, "k7/p1p5/P1P5/8/8/5p1p/5P1P/7K w - -");
    lg_survey survey = survey_after(&root, LG_WHITE, NULL);
    struct {
        lg_position position;
        bool repeats;
    } *nodes = calloc(survey.count, sizeof *nodes);
    int repetitions = 0;
    nodes[0].position = root;
    for (size_t i = 1; i < survey.count; i++) {
        int above = survey.items[i].parent;
        assert_false(nodes[above].repeats);
        nodes[i].position = nodes[above].position;
        lg_play(&nodes[i].position, survey.items[i].move);
        for (; above >= 0; above = survey.items[above].parent)
            nodes[i].repeats |= nodes[above].position.key == nodes[i].position.key;
        repetitions += nodes[i].repeats;
    }
    assert_true(repetitions > 0);
    free(nodes);
    free(survey.items);
}

/* Of the root's moves, the one with most work, and the work on `move`. */
static lg_move busiest(const lg_position *root, lg_color attacker, const lg_advice *advice,
                       float *advised_work)
{
    lg_survey survey = survey_after(root, attacker, advice);
    lg_branch most = {0};
    *advised_work = 0;
    for (const lg_branch *each = survey.items; each < survey.items + survey.count; each++) {
        most = each->parent == 0 && each->work > most.work ? *each : most;
        if (each->parent == 0 && advice && each->move == advice->move)
            *advised_work = each->work;
    }
    free(survey.items);
    return most.move;
}

static void advice_moves_the_work_in_attack_and_in_defence(void **state)
{
    (void)state;
    lg_position root = lg_position_start(lg_rules_of(LG_ANTICHESS));
    lg_move quiet;
    float work;
    assert_true(lg_move_from_uci(&root, "g1h3", &quiet, NULL));
    for (lg_color attacker = LG_WHITE; attacker <= LG_BLACK; attacker++) {
        lg_move usual = busiest(&root, attacker, NULL, &work);
        assert_int_not_equal(usual, quiet);
        assert_int_equal(busiest(&root, attacker, &(lg_advice){root.key, quiet, false}, &work),
                         quiet);
        assert_true(work > 0.9 * NODES);
        assert_int_not_equal(busiest(&root, attacker, &(lg_advice){root.key, usual, true}, &work),
                             usual);
        assert_true(work == 0);
    }
}

static void the_only_win_is_found_though_it_is_set_aside(void **state)
{
    (void)state;
    lg_position root = position_of(LG_ANTICHESS, "8/8/p7/8/8/8/7P/8 w - - 0 1");
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 32, NULL, false}, NULL);
    lg_advice advice = {root.key, .is_set_aside = true};
    lg_solution solution;
    assert_true(lg_move_from_uci(&root, "h2h3", &advice.move, NULL) &&
                LG_ARRAY_PUSH(&solver->advice, advice, NULL));
    assert_true(lg_solve(solver, &root, NULL, &solution, NULL));
    assert_int_equal(solution.value, LG_WIN);
    assert_int_equal(solution.move, advice.move);
    lg_solver_destroy(solver);
}

/* Taking a position's nodes for one, the walk went down every order of the moves. */
static void the_book_is_consulted_once_for_each_node_where_men_shuffle(void **state)
{
    (void)state;
    lg_tables *unbuilt = lg_tables_open(&(lg_tables_options){0}, NULL);
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 8, unbuilt, true}, NULL);
    lg_position position = position_of(LG_ANTICHESS, "k6k/8/8/p7/P7/8/8/K6K w - - 0 1");
    lg_state root = lg_state_of(&solver->search.game, &position, 0);
    lg_search_run(&solver->search, &(lg_task){root, LG_WHITE, .nodes = 5 * NODES});

    lg_keymap positions = {0};
    size_t open = 0;
    for (lg_node *node = NULL; (node = lg_graph_next_node(&solver->search.graph, node));) {
        if (!lg_node_is_open_at(node, 0))
            continue;
        LG_STORE(node->work, 1e7f + (float)open++);
        assert_true(lg_keymap_set(&positions, node->key, true, NULL));
    }
    lg_solver_consult_book(solver, &root);
    assert_true(open > positions.count + 100);
    assert_true(solver->consultation.work.count > open - 100);
    lg_keymap_clear(&positions);
    lg_solver_destroy(solver);
    lg_tables_close(unbuilt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_is_legal_with_every_defence_and_one_current_line),
        cmocka_unit_test(a_line_ends_where_it_repeats),
        cmocka_unit_test(advice_moves_the_work_in_attack_and_in_defence),
        cmocka_unit_test(the_only_win_is_found_though_it_is_set_aside),
        cmocka_unit_test(the_book_is_consulted_once_for_each_node_where_men_shuffle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
