#include "engine/opponent.h"
#include "support/support.h"

#include <largesse/starts.h>

static lg_line think(const lg_game *game, int opponent_elo, uint64_t seed)
{
    lg_engine_options options = lg_engine_defaults();
    options.hash_mb = 1;
    options.opponent_elo = opponent_elo;
    options.seed = seed;
    lg_engine *engine = lg_engine_create(&options, NULL);
    assert_non_null(engine);
    lg_line best;
    lg_engine_search(engine, game, &(lg_limits){.nodes = 20000}, NULL, &best);
    lg_engine_destroy(engine);
    assert_true(lg_is_legal(lg_game_position(game), best.moves[0]));
    return best;
}

static int contempt_at(lg_odds odds, lg_color giver, bool guesses)
{
    lg_engine_options options = lg_engine_defaults();
    options.guesses_opponent = guesses;
    lg_position start = lg_odds_start(odds, giver);
    lg_game game = {.positions = &start};
    return lg_model_opponent(&game, &options, &(lg_limits){0}).contempt;
}

static void greater_odds_suggest_a_weaker_opponent(void **state)
{
    (void)state;
    assert_true(contempt_at(LG_ODDS_KNIGHT, LG_WHITE, true) > 0);
    assert_true(contempt_at(LG_ODDS_QUEEN, LG_WHITE, true) >
                contempt_at(LG_ODDS_KNIGHT, LG_WHITE, true));
    assert_int_equal(contempt_at(LG_ODDS_NONE, LG_WHITE, true), 0);
    assert_int_equal(contempt_at(LG_ODDS_QUEEN, LG_BLACK, true), 0);
    assert_int_equal(contempt_at(LG_ODDS_QUEEN, LG_WHITE, false), 0);
}

static void it_declines_a_repetition_against_a_weak_player(void **state)
{
    (void)state;
    lg_game game = game_of(LG_CHESS, "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                           "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    lg_move repeat = move_of(lg_game_position(&game), "Ng8");
    assert_int_equal(think(&game, 0, 1).moves[0], repeat);
    lg_line against_a_beginner = think(&game, 1000, 1);
    assert_int_not_equal(against_a_beginner.moves[0], repeat);
    assert_true(against_a_beginner.score.centipawns < -100);
    lg_game_destroy(&game);
}

/* 21...Rh4 invites 22.g3, which lets the knight fork king and queen. */
static void it_sets_a_trap_only_for_someone_who_may_fall_into_it(void **state)
{
    (void)state;
    lg_game game =
        game_of(LG_CHESS, "4kb1r/p7/1ppr1pb1/4n1p1/4P3/2NBB3/PPPQ1NPP/R4RK1 b k - 2 21", "");
    lg_move bait = move_of(lg_game_position(&game), "Rh4");
    lg_line trap = think(&game, 1400, 1);
    assert_int_equal(trap.moves[0], bait);
    assert_true(trap.score.centipawns < -1000);
    assert_in_range(trap.nodes, 1, 20500);
    assert_int_not_equal(think(&game, 0, 1).moves[0], bait);
    assert_int_not_equal(think(&game, 2600, 1).moves[0], bait);
    lg_game_destroy(&game);
}

static void it_tells_people_from_those_it_cannot_foresee(void **state)
{
    (void)state;
    const char *start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -";
    lg_game usual = game_of(LG_CHESS, start, "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 O-O");
    lg_game odd = game_of(LG_CHESS, start, "e4 Na6 Nf3 f6 Bc4 Rb8 c3 h5 d3 Rh6");
    lg_people *people = lg_people_create(NULL, NULL);
    track_record record = {0};
    assert_false(lg_plays_like_a_person(&record, people, &odd, 1500));
    assert_true(lg_plays_like_a_person(&record, people, &usual, 1500));
    double at_once = record.excess_surprise;
    for (usual.plies = 0; usual.plies <= 10; usual.plies += 2)
        assert_true(lg_plays_like_a_person(&record, people, &usual, 1500));
    assert_float_equal(record.excess_surprise, at_once, 1e-6);
    lg_people_destroy(people);
    lg_game_destroy(&usual);
    lg_game_destroy(&odd);
}

static void it_prefers_a_forced_mate_to_any_trap(void **state)
{
    (void)state;
    lg_game game = game_of(LG_CHESS, "4r1k1/4r3/6p1/6P1/p7/7Q/PPR3PP/R6K b - - 0 28", "");
    lg_line best = think(&game, 1000, 1);
    assert_int_equal(best.moves[0], move_of(lg_game_position(&game), "Re1+"));
    assert_true(best.score.decided);
    lg_game_destroy(&game);
}

static void it_plays_the_board_once_ahead(void **state)
{
    (void)state;
    lg_game game =
        game_of(LG_CHESS, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", "e4 e5");
    lg_line plain = think(&game, 0, 1), told = think(&game, 1000, 1);
    assert_memory_equal(plain.moves, told.moves, sizeof plain.moves);
    lg_game_destroy(&game);
}

static void its_openings_vary(void **state)
{
    (void)state;
    lg_game game = game_of(LG_CHESS, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -", "");
    lg_bitboard destinations = 0;
    for (uint64_t seed = 0; seed < 8; seed++)
        destinations |= lg_bit(lg_move_to(think(&game, 1200, seed).moves[0]));
    assert_true(lg_several(destinations));
    lg_game_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(greater_odds_suggest_a_weaker_opponent),
        cmocka_unit_test(it_declines_a_repetition_against_a_weak_player),
        cmocka_unit_test(it_sets_a_trap_only_for_someone_who_may_fall_into_it),
        cmocka_unit_test(it_tells_people_from_those_it_cannot_foresee),
        cmocka_unit_test(it_prefers_a_forced_mate_to_any_trap),
        cmocka_unit_test(it_plays_the_board_once_ahead),
        cmocka_unit_test(its_openings_vary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
