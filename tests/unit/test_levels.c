#include "engine/levels.h"
#include "rules/move_list.h"
#include "support/support.h"

#include <math.h>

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

static int times_at_level(int level, const char *fen, const char *moves, const char *move)
{
    return times_played(level_options(level), game_of(LG_CHESS, fen, moves), move, 40);
}

static void chess_opens_as_people_do(void **state)
{
    (void)state;
    for (int level = LG_MIN_LEVEL; level < LG_MAX_LEVEL; level += 4) {
        assert_in_range(times_at_level(level, NULL, "", "e4"), 10, 36);
        assert_in_range(times_at_level(level, NULL, "", "f3"), 0, 2);
    }
}

static void a_higher_level_takes_a_free_piece_more_often(void **state)
{
    (void)state;
    const char *fen = "r2qk2r/ppp2ppp/2np1n2/2b1p3/2B1P1b1/2NP3P/PPP2PP1/R1BQK1NR w KQkq - 0 12";
    int novice = times_at_level(1, fen, "", "hxg4"), master = times_at_level(9, fen, "", "hxg4");
    assert_in_range(novice, 1, 25);
    assert_in_range(master, 32, 40);
}

static void only_a_low_level_misses_mate_in_one(void **state)
{
    (void)state;
    const char *fen = "r4rk1/pb3ppp/1pn5/8/8/3B3Q/PPP2PPP/R4RK1 w - - 0 16";
    lg_engine_options options = level_options(LG_MAX_LEVEL);
    options.elo = LG_MAX_ELO;
    assert_int_equal(times_played(options, game_of(LG_CHESS, fen, ""), "Qxh7", 20), 20);
    assert_in_range(times_at_level(1, fen, "", "Qxh7"), 5, 37);
}

static void remember(void *context, const lg_line *line) { *(lg_line *)context = *line; }
static bool always(void *context) { return context == NULL; }

static void the_last_line_reported_is_of_the_allowed_move_that_is_played(void **state)
{
    (void)state;
    lg_engine_options options = level_options(2);
    lg_engine *engine = lg_engine_create(&options, NULL);
    lg_game game = game_of(LG_CHESS, NULL, "e4 e5");
    const lg_position *position = lg_game_position(&game);
    lg_move_list only = {2, {move_of(position, "a3"), move_of(position, "h3")}};
    int firsts = 0;
    for (int i = 0; i < 30; i++) {
        lg_line best, last = {0};
        lg_search_hooks hooks = {.on_line = remember, .context = &last};
        hooks.cancel = i % 3 ? (lg_cancel){0} : (lg_cancel){always, NULL};
        lg_engine_new_game(engine);
        lg_engine_search(engine, &game, &(lg_limits){.only_moves = &only}, &hooks, &best);
        assert_int_equal(last.moves[0], best.moves[0]);
        assert_true(lg_move_list_has(&only, best.moves[0]));
        firsts += best.moves[0] == only.moves[0];
    }
    assert_in_range(firsts, 1, 29);
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
}

static void ratings_between_levels_have_settings_between_theirs(void **state)
{
    (void)state;
    lg_engine_options options = lg_engine_defaults();
    handicap chess = {.care = -INFINITY}, antichess = {.lapse = 1};
    for (options.elo = LG_MIN_ELO; options.elo <= LG_MAX_ELO; options.elo += 25) {
        handicap next = lg_handicap_of(&options, LG_CHESS);
        assert_true(next.care > chess.care && next.nodes >= chess.nodes);
        assert_int_equal(next.rating, options.elo);
        chess = next;
        next = lg_handicap_of(&options, LG_ANTICHESS);
        assert_true(next.lapse < antichess.lapse && next.nodes >= antichess.nodes);
        antichess = next;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(antichess_opens_as_people_do),
        cmocka_unit_test(a_high_level_shuns_a_popular_opening_that_loses),
        cmocka_unit_test(chess_opens_as_people_do),
        cmocka_unit_test(a_higher_level_takes_a_free_piece_more_often),
        cmocka_unit_test(only_a_low_level_misses_mate_in_one),
        cmocka_unit_test(the_last_line_reported_is_of_the_allowed_move_that_is_played),
        cmocka_unit_test(ratings_between_levels_have_settings_between_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
