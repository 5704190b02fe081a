/* Where the engine advises a search, and where it keeps quiet. */
#include "cli/solving/adviser.h"
#include "support/support.h"

enum { WORK = 100000 };

#define AFTER_D3 "rnbqkbnr/pppppppp/8/8/8/3P4/PPP1PPPP/RNBQKBNR b - - 0 1"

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
static bench stuck_on(const char *fen, const char *san, float work)
{
    bench self = {lg_solver_create(&(lg_solver_options){1, 1, NULL, false}, NULL),
                  .root = position_of(LG_ANTICHESS, fen)};
    self.engine = adviser_create(self.solver, WORK, (lg_cancel){0}, NULL);
    add_branch(&self, -1, LG_NO_MOVE, work);
    add_branch(&self, 0, move_of(&self.root, san), work);
    return self;
}

static size_t advise(bench *self, lg_color attacker)
{
    assert_true(
        adviser_advise(self->engine, self->solver, &self->survey, &self->root, attacker, NULL));
    return self->solver->advice.count;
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
    bench self = stuck_on(AFTER_D3, "a6", WORK);
    lg_position position = self.root;
    lg_play(&position, self.survey.items[1].move);
    add_branch(&self, 1, move_of(&position, "e4"), WORK);
    assert_int_equal(advise(&self, LG_BLACK), 1);

    lg_advice advice = self.solver->advice.items[0];
    assert_true(advice.key == self.root.key && !advice.is_set_aside);
    position = self.root;
    lg_play(&position, advice.move);
    assert_true(lg_solver_wins(self.solver, &position, LG_BLACK, WORK, NULL));

    /* The user's advice is read afresh before each turn, and the engine's is then given again. */
    self.solver->advice.count = 0;
    assert_int_equal(advise(&self, LG_BLACK), 1);
    assert_int_equal(self.solver->advice.items[0].move, advice.move);
    end(&self);
}

static void it_waits_for_enough_work(void **state)
{
    (void)state;
    bench self = stuck_on(AFTER_D3, "a6", WORK - 1);
    assert_int_equal(advise(&self, LG_BLACK), 0);
    end(&self);
}

static void it_leaves_the_users_choice_alone(void **state)
{
    (void)state;
    bench self = stuck_on(AFTER_D3, "a6", WORK);
    lg_steering steering = {self.root, self.survey.items[1].move};
    assert_true(LG_ARRAY_PUSH(&self.solver->advice,
                              ((lg_advice){self.root.key, steering.move, false}), NULL));
    assert_int_equal(advise(&self, LG_BLACK), 1);
    assert_int_equal(self.solver->advice.items[0].move, steering.move);

    self.solver->advice.count = 0;
    self.solver->search.steering = &steering;
    self.solver->search.steering_count = 1;
    assert_int_equal(advise(&self, LG_BLACK), 0);
    end(&self);
}

static void it_advises_neither_a_defence_nor_an_attack_that_it_thinks_lost(void **state)
{
    (void)state;
    bench self = stuck_on(AFTER_D3, "g5", WORK);
    assert_int_equal(advise(&self, LG_WHITE), 0);
    end(&self);

    self = stuck_on("rnbqkb1r/pppppppp/7n/8/8/7P/PPPPPPP1/RNBQKBNR w - - 0 2", "g3", WORK);
    assert_int_equal(advise(&self, LG_WHITE), 0);
    end(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_a_false_attack_to_a_win_and_says_nothing_of_the_old_line),
        cmocka_unit_test(it_waits_for_enough_work),
        cmocka_unit_test(it_leaves_the_users_choice_alone),
        cmocka_unit_test(it_advises_neither_a_defence_nor_an_attack_that_it_thinks_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
