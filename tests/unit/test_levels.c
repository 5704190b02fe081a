#include "support/support.h"

#include <largesse/engine.h>

static lg_engine_options level_options(int level)
{
    lg_engine_options options = lg_engine_defaults();
    options.level = level;
    options.hash_mb = 1;
    return options;
}

/* In how many of so many games the engine plays `move` here. It destroys the game. */
static int times_played(lg_engine_options options, lg_game game, const char *move, int games)
{
    lg_engine *engine = lg_engine_create(&options, NULL);
    lg_move wanted = move_of(lg_game_position(&game), move);
    int count = 0;
    for (int i = 0; i < games; i++) {
        lg_line best;
        lg_engine_new_game(engine);
        lg_engine_search(engine, &game, &(lg_limits){.nodes = 300}, NULL, &best);
        count += best.moves[0] == wanted;
    }
    lg_engine_destroy(engine);
    lg_game_destroy(&game);
    return count;
}

static void antichess_opens_as_people_do(void **state)
{
    (void)state;
    lg_engine_options options = level_options(1);
    assert_in_range(times_played(options, game_of(LG_ANTICHESS, NULL, ""), "c4", 100), 40, 66);
    assert_in_range(times_played(options, game_of(LG_SUICIDE, NULL, "c4"), "b5", 100), 36, 64);
    options.use_book = false;
    assert_in_range(times_played(options, game_of(LG_ANTICHESS, NULL, ""), "c4", 100), 0, 15);
}

static void a_high_level_shuns_a_popular_opening_that_loses(void **state)
{
    (void)state;
    const char *line = "c4 b5 cxb5 Ba6 bxa6 Nxa6 d3";
    assert_in_range(times_played(level_options(1), game_of(LG_ANTICHESS, NULL, line), "Nb4", 50),
                    20, 40);
    assert_in_range(times_played(level_options(9), game_of(LG_ANTICHESS, NULL, line), "Nb4", 50), 0,
                    5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(antichess_opens_as_people_do),
        cmocka_unit_test(a_high_level_shuns_a_popular_opening_that_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
