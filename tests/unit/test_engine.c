#include "base/compiler.h"
#include "engine/timing.h"
#include "eval/exchange.h"
#include "support/random_play.h"
#include "support/support.h"

#include <largesse/engine.h>

static lg_engine *engine_with(int level, int threads, int lines)
{
    lg_engine_options options = lg_engine_defaults();
    options.level = level;
    options.threads = threads;
    options.lines = lines;
    options.hash_mb = 4;
    options.use_book = false;
    lg_error error;
    lg_engine *engine = lg_engine_create(&options, &error);
    assert_succeeds(engine, error);
    return engine;
}

static lg_line think(lg_variant variant, const char *fen, const char *moves, uint64_t nodes)
{
    lg_engine *engine = engine_with(LG_MAX_LEVEL, 1, 1);
    lg_game game = game_of(variant, fen, moves);
    lg_line best;
    lg_engine_search(engine, &game, &(lg_limits){.nodes = nodes}, NULL, &best);
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
    return best;
}

static bool wins(lg_line line) { return line.score.decided && line.score.centipawns > 0; }
static bool loses(lg_line line) { return line.score.decided && line.score.centipawns < 0; }

static void it_refutes_the_three_worst_openings(void **state)
{
    (void)state;
    const char *openings[] = {"e4", "d4", "d3"};
    for (int i = 0; i < LG_COUNT_OF(openings); i++)
        assert_true(wins(think(LG_ANTICHESS, NULL, openings[i], 400000)));
}

static void it_mates_and_counts_the_plies(void **state)
{
    (void)state;
    const char *fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
    lg_position position = position_of(LG_CHESS, fen);
    lg_line best = think(LG_CHESS, fen, "", 200000);
    assert_true(wins(best));
    assert_int_equal(best.score.plies, 3);
    assert_int_equal(best.moves[0], move_of(&position, "Ra6"));
}

static void the_owner_chooses_inside_the_search(void **state)
{
    (void)state;
    const char *fens[] = {"8/1R6/8/8/8/8/1q6/2B1q3 w - -", "8/7q/1K6/2p5/8/8/2R5/8 w - -",
                          "1n6/2BP4/8/1q6/8/8/8/8 b - -"};
    for (int i = 0; i < LG_COUNT_OF(fens); i++) {
        assert_true(wins(think(LG_ANTICHESS, fens[i], "", 100000)));
        assert_true(loses(think(LG_TAKEME, fens[i], "", 100000)));
    }
}

static void the_owner_picks_the_capturer_that_the_mover_would_not(void **state)
{
    (void)state;
    const char *fen = "8/1R6/8/8/8/8/1q6/2B1q3 w - -";
    lg_engine *engine = engine_with(LG_MAX_LEVEL, 1, 1);
    lg_game game = game_of(LG_TAKEME, fen, "");
    lg_square queen = lg_square_at(1, 1);
    lg_move chosen =
        lg_engine_choose_capturer(engine, &game, queen, &(lg_limits){.nodes = 50000}, NULL);
    assert_int_equal(lg_move_victim(lg_game_position(&game), chosen), queen);
    assert_int_not_equal(chosen, think(LG_ANTICHESS, fen, "", 50000).moves[0]);
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
}

/* White is the engine, in every choice that is White's. Returns whether a proof showed the win. */
static bool play_take_me(lg_engine *engine, lg_game *game, lg_random *random)
{
    const lg_limits limits = {.nodes = 6000};
    bool has_won = false, is_proved = false;
    while (lg_game_outcome(game).result == LG_ONGOING) {
        const lg_position *position = lg_game_position(game);
        lg_move move = random_move(position, random);
        lg_line best;
        if (position->turn == LG_WHITE) {
            lg_engine_search(engine, game, &limits, NULL, &best);
            has_won |= wins(best);
            is_proved |= wins(best) && best.score.plies == 0;
            move = best.moves[0];
        }
        lg_square victim = lg_move_victim(position, move);
        lg_move_list ways;
        if (victim != LG_NO_SQUARE && position->turn == LG_BLACK) {
            move = lg_engine_choose_capturer(engine, game, victim, &limits, NULL);
        } else if (victim != LG_NO_SQUARE) {
            lg_captures_of(position, victim, &ways);
            lg_square from = lg_move_from(ways.moves[lg_random_below(random, ways.count)]);
            lg_move_list promotions = {0};
            for (int i = 0; i < ways.count; i++)
                if (lg_move_from(ways.moves[i]) == from)
                    promotions.moves[promotions.count++] = ways.moves[i];
            lg_engine_search(engine, game,
                             &(lg_limits){.nodes = limits.nodes, .only_moves = &promotions}, NULL,
                             &best);
            move = best.moves[0];
        }
        assert_true(lg_game_play(game, move, NULL));
    }
    assert_true(!has_won || lg_game_outcome(game).result == LG_WHITE_WINS);
    return is_proved;
}

static void it_proves_wins_in_take_me_and_carries_them_out(void **state)
{
    (void)state;
    lg_engine *engine = engine_with(LG_MAX_LEVEL, 1, 1);
    lg_random random = {1};
    int proved = 0;
    for (int i = 0; i < 8; i++) {
        lg_game game = game_of(LG_TAKEME, NULL, "");
        proved += play_take_me(engine, &game, &random);
        lg_game_destroy(&game);
    }
    assert_true(proved > 0);
    lg_engine_destroy(engine);
}

static void a_finished_game_has_no_move_and_the_right_sign(void **state)
{
    (void)state;
    lg_line best = think(LG_ANTICHESS, "8/8/8/8/8/5p2/8/8 w - -", "", 1000);
    assert_int_equal(best.length, 0);
    assert_true(wins(best));
    assert_true(loses(think(LG_CHESS, NULL, "f3 e5 g4 Qh4", 1000)));
}

static void a_losing_side_takes_the_repetition(void **state)
{
    (void)state;
    const char *fen = "6k1/8/8/8/8/q7/8/7K b - -";
    lg_line best = think(LG_CHESS, fen, "Kh8 Kg1 Kg8 Kh1 Kh8 Kg1 Kg8", 20000);
    assert_int_equal(best.score.centipawns, 0);
    assert_int_equal(lg_move_to(best.moves[0]), lg_square_at(7, 0));
}

typedef struct {
    const lg_position *root;
    int lines;
} audit;

static void check_line(void *context, const lg_line *line)
{
    audit *seen = context;
    lg_position position = *seen->root;
    assert_true(line->length > 0);
    for (int i = 0; i < line->length; i++) {
        assert_true(lg_is_legal(&position, line->moves[i]));
        lg_play(&position, line->moves[i]);
    }
    assert_int_equal(line->score.win + line->score.draw + line->score.loss, 1000);
    seen->lines++;
}

static void every_line_is_legal_in_every_variant_and_setting(void **state)
{
    (void)state;
    lg_engine *engines[] = {engine_with(1, 1, 1), engine_with(5, 1, 1),
                            engine_with(LG_MAX_LEVEL, 2, 3)};
    lg_random random = {4};
    for (int variant = LG_ANTICHESS; variant <= LG_CHESS; variant++) {
        lg_position position = position_of(variant, NULL);
        for (int n = 0; n < 90; n++, wander(&position, &random)) {
            lg_game game;
            lg_line best;
            audit seen = {&position, 0};
            if (lg_perft(&position, 1) == 0)
                continue;
            assert_true(lg_game_init(&game, &position, NULL));
            lg_engine_search(engines[n % 3], &game, &(lg_limits){.nodes = 1500},
                             &(lg_search_hooks){.on_line = check_line, .context = &seen}, &best);
            assert_true(seen.lines > 0);
            check_line(&seen, &best);
            lg_game_destroy(&game);
        }
    }
    for (int i = 0; i < LG_COUNT_OF(engines); i++)
        lg_engine_destroy(engines[i]);
}

static bool always(void *context) { return context == NULL; }

static void a_search_cancelled_at_once_still_has_an_allowed_move(void **state)
{
    (void)state;
    lg_engine *engine = engine_with(LG_MAX_LEVEL, 2, 1);
    lg_game game = game_of(LG_ANTICHESS, NULL, "");
    lg_move_list only = {1, {move_of(lg_game_position(&game), "h3")}};
    lg_line best;
    lg_engine_search(engine, &game, &(lg_limits){.only_moves = &only},
                     &(lg_search_hooks){.cancel = {always, NULL}}, &best);
    assert_int_equal(best.moves[0], only.moves[0]);
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
}

static void one_thread_is_repeatable(void **state)
{
    (void)state;
    lg_line first = think(LG_ANTICHESS, NULL, "e3", 30000),
            second = think(LG_ANTICHESS, NULL, "e3", 30000);
    assert_int_equal(first.score.centipawns, second.score.centipawns);
    assert_memory_equal(first.moves, second.moves, sizeof first.moves);
}

static void a_refused_option_leaves_the_engine_working(void **state)
{
    (void)state;
    lg_engine *engine = engine_with(LG_MAX_LEVEL, 1, 1);
    lg_engine_options options = lg_engine_defaults();
    lg_error error;
    options.level = 11;
    assert_false(lg_engine_configure(engine, &options, &error));
    assert_contains(error.message, "from 1 to 10, not 11");
    options.level = 3;
    options.network_path = "no-such.lgnet";
    assert_false(lg_engine_configure(engine, &options, &error));
    assert_contains(error.message, "no-such.lgnet");

    lg_game game = game_of(LG_ANTICHESS, NULL, "e3 b5");
    lg_line best;
    lg_engine_search(engine, &game, &(lg_limits){.depth = 2}, NULL, &best);
    assert_int_equal(best.moves[0], move_of(lg_game_position(&game), "Bxb5"));
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
}

/* Simulated games in which every move takes all that it may, and the whole overhead too. */
static void the_budget_never_empties_the_clock(void **state)
{
    (void)state;
    enum { OVERHEAD = 10 };
    static const struct {
        int64_t time, increment;
        int moves;
    } clocks[] = {{2000, 30, 1000}, {60000, 0, 60}, {100, 2000, 1000}, {10000, 0, 30}};
    for (int i = 0; i < 2 * LG_COUNT_OF(clocks); i++) {
        lg_position position = position_of(i % 2 ? LG_CHESS : LG_ANTICHESS, NULL);
        lg_limits limits = {.has_clock = true,
                            .time_ms = clocks[i / 2].time,
                            .increment_ms = clocks[i / 2].increment};
        for (int move = 0; move < clocks[i / 2].moves; move++) {
            time_budget budget = lg_time_budget(&limits, &position, OVERHEAD);
            assert_true(budget.usual <= budget.most);
            limits.time_ms -= budget.most / 1000 + OVERHEAD;
            assert_true(limits.time_ms > 0);
            limits.time_ms += limits.increment_ms;
        }
    }
}

static void an_exchange_counts_hidden_attackers(void **state)
{
    (void)state;
    lg_position doubled = position_of(LG_CHESS, "3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - -");
    lg_position single = position_of(LG_CHESS, "3r2k1/8/8/3p4/8/8/3R4/6K1 w - -");
    lg_move capture = move_of(&single, "Rxd5");
    assert_true(lg_exchange_reaches(&doubled, capture, 100));
    assert_false(lg_exchange_reaches(&doubled, capture, 101));
    assert_true(lg_exchange_reaches(&single, capture, -400));
    assert_false(lg_exchange_reaches(&single, capture, -399));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_refutes_the_three_worst_openings),
        cmocka_unit_test(it_mates_and_counts_the_plies),
        cmocka_unit_test(the_owner_chooses_inside_the_search),
        cmocka_unit_test(the_owner_picks_the_capturer_that_the_mover_would_not),
        cmocka_unit_test(it_proves_wins_in_take_me_and_carries_them_out),
        cmocka_unit_test(a_finished_game_has_no_move_and_the_right_sign),
        cmocka_unit_test(a_losing_side_takes_the_repetition),
        cmocka_unit_test(every_line_is_legal_in_every_variant_and_setting),
        cmocka_unit_test(a_search_cancelled_at_once_still_has_an_allowed_move),
        cmocka_unit_test(one_thread_is_repeatable),
        cmocka_unit_test(a_refused_option_leaves_the_engine_working),
        cmocka_unit_test(the_budget_never_empties_the_clock),
        cmocka_unit_test(an_exchange_counts_hidden_attackers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
