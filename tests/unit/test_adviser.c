/* Where the engine advises a search, and where it keeps quiet. */
#include "cli/solving/adviser.h"
#include "support/support.h"

enum { WORK = 100000 };

typedef struct bench {
    lg_solver *solver;
    adviser *engine;
    lg_survey survey;
    lg_position root;
} bench;

static void add_branch(bench *self, int parent, lg_move move, float work)
{
    lg_branch branch = {parent, move, LG_STANDING_OPEN, .work = work};
    assert_true(LG_ARRAY_PUSH(&self->survey, branch, NULL));
}

/* A search that has spent all its work on one move. */
static bench stuck_on(const char *moves, const char *san, float work)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    bench self = {lg_solver_create(&(lg_solver_options){1, 1, NULL, false}, NULL),
                  .root = *lg_game_position(&game)};
    lg_game_destroy(&game);
    self.engine = adviser_create(self.solver, WORK, (lg_cancel){0}, NULL);
    add_branch(&self, -1, LG_NO_MOVE, work);
    add_branch(&self, 0, move_of(&self.root, san), work);
    return self;
}

/* Returns how many moves it has newly steered to, and lets the search take them up. */
static int advise(bench *self, lg_color attacker)
{
    assert_true(adviser_advise(self->engine, &self->survey, &self->root, attacker, NULL));
    int moves = (int)self->solver->new_steering.count;
    lg_solver_take_up_steering(self->solver);
    return moves;
}

static lg_move steered(const bench *self)
{
    return lg_steering_move(&self->solver->search.steering, self->root.key);
}

static void end(bench *self)
{
    adviser_destroy(self->engine);
    lg_solver_destroy(self->solver);
    free(self->survey.items);
}

static void it_turns_a_false_attack_to_a_win_and_says_nothing_of_the_old_line(void **state)
{
    (void)state;
    bench self = stuck_on("d3", "a6", WORK);
    lg_position position = self.root;
    lg_play(&position, self.survey.items[1].move);
    add_branch(&self, 1, move_of(&position, "e4"), WORK);
    assert_int_equal(advise(&self, LG_BLACK), 1);

    position = self.root;
    lg_play(&position, steered(&self));
    assert_true(lg_solver_wins(self.solver, &position, LG_BLACK, WORK, NULL));
    end(&self);
}

static void it_thinks_again_once_the_work_has_tripled(void **state)
{
    (void)state;
    bench self = stuck_on("d3", "a6", WORK);
    assert_int_equal(advise(&self, LG_BLACK), 1);
    self.survey.items[0].work = 3 * WORK - 1;
    assert_int_equal(advise(&self, LG_BLACK), 0);
    self.survey.items[0].work = 3 * WORK;
    assert_int_equal(advise(&self, LG_BLACK), 1);
    assert_int_equal(self.solver->search.steering.count, 1);
    end(&self);
}

static void its_choice_outlives_a_runs_steering(void **state)
{
    (void)state;
    bench self = stuck_on("d3", "a6", WORK);
    advise(&self, LG_BLACK);
    lg_move choice = steered(&self);
    lg_keymap_clear(&self.solver->search.steering);
    assert_int_equal(advise(&self, LG_BLACK), 1);
    assert_int_equal(steered(&self), choice);
    end(&self);
}

static void it_waits_for_enough_work(void **state)
{
    (void)state;
    bench self = stuck_on("d3", "a6", WORK - 1);
    assert_int_equal(advise(&self, LG_BLACK), 0);
    end(&self);
}

static void it_leaves_the_users_choice_alone(void **state)
{
    (void)state;
    bench self = stuck_on("d3", "a6", WORK);
    lg_steering steering = {self.root, self.survey.items[1].move};
    assert_true(LG_ARRAY_PUSH(&self.solver->advice,
                              ((lg_advice){self.root.key, steering.move, false}), NULL));
    assert_int_equal(advise(&self, LG_BLACK), 0);

    self.solver->advice.count = 0;
    assert_true(lg_steer(&self.solver->search.steering, steering, NULL));
    assert_int_equal(advise(&self, LG_BLACK), 0);
    assert_int_equal(steered(&self), steering.move);
    end(&self);
}

static void it_advises_neither_a_defence_nor_an_attack_that_it_thinks_lost(void **state)
{
    (void)state;
    bench self = stuck_on("d3", "g5", WORK);
    assert_int_equal(advise(&self, LG_WHITE), 0);
    end(&self);

    self = stuck_on("h3 Nh6", "g3", WORK);
    assert_int_equal(advise(&self, LG_WHITE), 0);
    end(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_a_false_attack_to_a_win_and_says_nothing_of_the_old_line),
        cmocka_unit_test(it_thinks_again_once_the_work_has_tripled),
        cmocka_unit_test(its_choice_outlives_a_runs_steering),
        cmocka_unit_test(it_waits_for_enough_work),
        cmocka_unit_test(it_leaves_the_users_choice_alone),
        cmocka_unit_test(it_advises_neither_a_defence_nor_an_attack_that_it_thinks_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
