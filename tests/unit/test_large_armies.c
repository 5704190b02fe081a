/* Chess takes any number of men, so nothing sized for sixteen may lie in its way. */
#include "base/compiler.h"
#include "base/random.h"
#include "rules/bitboard.h"
#include "support/support.h"

#include <largesse/engine.h>
#include <largesse/fen.h>

static const char *const armies[] = {
    "rnbqkbnr/pppppppp/8/8/8/4P3/PPPPPPPP/RNBQKBNR w KQkq -",
    "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/4K3 b kq -",
    "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
    "knqQQQQQ/nnQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ b - -",
    "nnnnknnn/nnnnnnnn/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/NNNNNNNN/NNNNKNNN w - -",
};

static void assert_finds_a_move(const lg_position *position, int level)
{
    lg_engine_options options = lg_engine_defaults();
    options.level = level;
    options.hash_mb = 1;
    options.opponent_elo = 1200;
    lg_engine *engine = lg_engine_create(&options, NULL);
    lg_game game;
    assert_true(engine && lg_game_init(&game, position, NULL));
    lg_line best;
    lg_engine_search(engine, &game, &(lg_limits){.nodes = 3000}, NULL, &best);
    assert_true(best.length > 0 && lg_game_play(&game, best.moves[0], NULL));
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
}

static void the_engine_plays_any_army(void **state)
{
    (void)state;
    for (int i = 0; i < LG_COUNT_OF(armies); i++) {
        lg_position position = position_of(LG_CHESS, armies[i]);
        assert_finds_a_move(&position, LG_MIN_LEVEL);
        assert_finds_a_move(&position, LG_MAX_LEVEL);
    }
}

static void crowded_boards_read_back_and_are_played(void **state)
{
    (void)state;
    lg_random random = {1};
    for (int found = 0; found < 20;) {
        lg_setup setup = {.en_passant = LG_NO_SQUARE};
        setup.men[LG_WHITE][LG_KING] = lg_bit(0);
        setup.men[LG_BLACK][LG_KING] = lg_bit(63);
        for (lg_square square = 1; square < 63; square++) {
            int lowest = lg_has(LG_BACK_RANKS, square) ? LG_KNIGHT : LG_PAWN;
            int piece = lowest + lg_random_below(&random, LG_KING - lowest);
            if (lg_random_below(&random, 20) < found + 8)
                setup.men[lg_random_below(&random, 64) < square][piece] |= lg_bit(square);
        }
        lg_position position;
        if (lg_position_from_setup(&position, lg_rules_of(LG_CHESS), &setup, NULL) ||
            lg_position_outcome(&position).result != LG_ONGOING)
            continue;
        char fen[LG_FEN_SIZE];
        lg_position copy = position_of(LG_CHESS, lg_position_to_fen(&position, fen));
        assert_true(lg_position_same(&copy, &position));
        assert_finds_a_move(&position, LG_MAX_LEVEL);
        found++;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_plays_any_army),
        cmocka_unit_test(crowded_boards_read_back_and_are_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
