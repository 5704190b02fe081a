/* The engine with the tables, against the tables' own most stubborn defence. */
#include "base/compiler.h"
#include "support/endings.h"

#include <largesse/engine.h>
#include <largesse/fen.h>

#include <stdlib.h>

static lg_ending probe(lg_tables *tables, const lg_position *position, lg_ending_moves *moves)
{
    lg_ending ending = {0};
    lg_error error;
    assert_succeeds(lg_tables_prepare(tables, position, NULL, &error) &&
                        lg_tables_probe(tables, position, &ending, moves, &error),
                    error);
    return ending;
}

static void assert_converts(lg_engine *engine, lg_tables *tables, const lg_position *start)
{
    lg_game game;
    assert_true(lg_game_init(&game, start, NULL));
    lg_engine_new_game(engine);
    while (lg_game_outcome(&game).result == LG_ONGOING) {
        const lg_position *position = lg_game_position(&game);
        lg_line line;
        lg_ending_moves defences;
        if (position->turn == start->turn) {
            lg_engine_search(engine, &game, &(lg_limits){.nodes = 200}, NULL, &line);
        } else {
            probe(tables, position, &defences);
            line.moves[0] = defences.moves[0].move;
        }
        assert_true(lg_game_play(&game, line.moves[0], NULL));
    }
    char fen[LG_FEN_SIZE];
    if (lg_game_outcome(&game).result != lg_win_for(start->turn))
        fail_msg("the engine did not win %s", lg_position_to_fen(start, fen));
    lg_game_destroy(&game);
}

/* Every other one starts with the clock so far on that a single wasted move would draw. */
static void wins_200_random_won_endings(void **state)
{
    (void)state;
    static const char *const names[] = {"KBNvK", "KKvBN", "RNvKK", "KKRvK", "BBNvR",
                                        "KBPvK", "KPvN",  "RvK",   "NPvP",  "NNvB"};
    lg_engine_options options = lg_engine_defaults();
    options.hash_mb = 1;
    options.tables = lg_tables_open(NULL, NULL);
    lg_engine *engine = lg_engine_create(&options, NULL);
    assert_non_null(engine);
    lg_random random = {5};
    int longest = 0;
    for (int i = 0; i < 200; i++) {
        const char *name = names[i / 2 % LG_COUNT_OF(names)];
        lg_position start;
        lg_ending ending;
        do {
            start = random_ending(&random, name, LG_STALEMATE_WIN);
            ending = probe(options.tables, &start, NULL);
        } while (ending.wdl != LG_WDL_WIN || ending.dtz < 1 + i % 2);
        start.halfmove_clock = (uint16_t)(i % 2 ? 100 - ending.dtz : 0);
        longest = lg_max(longest, ending.dtz);
        assert_converts(engine, options.tables, &start);
    }
    assert_true(longest > 50);
    lg_engine_destroy(engine);
    lg_tables_close(options.tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(wins_200_random_won_endings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
