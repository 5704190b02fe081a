#include "engine/chess_picker.inc"
#include "engine/correction.h"
#include "rules/move_list.h"
#include "support/random_play.h"
#include "support/support.h"

static void check_picker(worker *searcher, const lg_position *position, lg_move tt_move)
{
    frame *node = root_frame(searcher);
    node->position = *position;
    node->attacked = 0;
    lg_move_list left;
    lg_legal_moves(position, &left);
    picker moves;
    memcpy(moves.list.moves, left.moves, sizeof left.moves);
    picker_begin(&moves, left.count, tt_move);
    for (lg_move move; (move = picker_next(&moves, searcher, node));) {
        assert_true(lg_move_list_has(&left, move));
        assert_int_equal(moves.stage == PICKING_TT_MOVE, move == tt_move);
        if (move != tt_move)
            assert_int_equal(moves.stage == PICKING_QUIETS, !is_noisy(position, move));
        lg_move_list_remove(&left, move);
    }
    assert_int_equal(left.count, 0);
}

/* The TT move is one of the position two plies before, so it is sometimes illegal. */
static void the_picker_gives_each_legal_move_once(void **state)
{
    (void)state;
    worker *searcher = calloc(1, sizeof *searcher);
    for (int i = 0; i < FRAMES_BEFORE_ROOT; i++)
        searcher->frames[i].continuation = &searcher->histories.continuation[LG_WHITE][LG_PAWN][i];
    lg_random random = {5};
    lg_position position = position_of(LG_CHESS, NULL);
    lg_move tt_moves[2] = {LG_NO_MOVE, LG_NO_MOVE};
    for (int n = 0; n < 2000; n++, wander(&position, &random)) {
        check_picker(searcher, &position, tt_moves[position.turn]);
        lg_move_list legal;
        lg_legal_moves(&position, &legal);
        if (legal.count > 0)
            tt_moves[position.turn] = legal.moves[lg_random_below(&random, legal.count)];
    }
    free(searcher);
}

static const frame *arrive_at(worker *searcher, const char *fen, lg_move last_move)
{
    frame *node = root_frame(searcher);
    node->position = position_of(LG_CHESS, fen);
    node[-1].move = last_move;
    return node;
}

static void a_correction_carries_over_to_like_positions_and_is_bounded(void **state)
{
    (void)state;
    worker *searcher = calloc(1, sizeof *searcher);
    const char *taught = "4k3/pp6/8/8/8/8/PP6/4K1N1 w - -";
    const char *same_pawns = "3k4/pp6/8/8/8/5N2/PP6/4K3 w - -";
    for (int i = 0; i < 100; i++)
        learn_correction(searcher, arrive_at(searcher, taught, 1), MAX_PLY, SCORE_WIN);
    assert_in_range(correction_for(searcher, arrive_at(searcher, taught, 1)), 190, 210);
    assert_in_range(correction_for(searcher, arrive_at(searcher, same_pawns, 2)), 45, 55);
    assert_in_range(correction_for(searcher, arrive_at(searcher, NULL, 1)), 45, 55);
    assert_int_equal(correction_for(searcher, arrive_at(searcher, NULL, 2)), 0);
    free(searcher);
}

static lg_line search_start(lg_limits limits)
{
    lg_engine_options options = lg_engine_defaults();
    options.hash_mb = 1;
    lg_engine *engine = lg_engine_create(&options, NULL);
    lg_game game = game_of(LG_CHESS, NULL, "");
    lg_line best;
    lg_engine_search(engine, &game, &limits, NULL, &best);
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
    return best;
}

static void enough_nodes_end_the_search_with_the_depth_that_passes_them(void **state)
{
    (void)state;
    lg_line shallower = search_start((lg_limits){.depth = 5});
    lg_line deeper = search_start((lg_limits){.depth = 6});
    lg_line enough = search_start((lg_limits){.enough_nodes = shallower.nodes + 1});
    assert_int_equal(enough.depth, 6);
    assert_int_equal(enough.nodes, deeper.nodes);
}

static lg_result play_out(const char *fen)
{
    lg_engine_options options = lg_engine_defaults();
    options.hash_mb = 1;
    lg_engine *engine = lg_engine_create(&options, NULL);
    lg_game game = game_of(LG_CHESS, fen, "");
    lg_result result;
    while ((result = lg_game_outcome(&game).result) == LG_ONGOING) {
        lg_line best;
        lg_engine_search(engine, &game, &(lg_limits){.nodes = 5000}, NULL, &best);
        assert_true(lg_game_play(&game, best.moves[0], NULL));
    }
    lg_game_destroy(&game);
    lg_engine_destroy(engine);
    return result;
}

static void it_wins_won_endings(void **state)
{
    (void)state;
    const char *fens[] = {"8/8/8/4k3/8/8/8/4K2Q w - -", "8/8/8/4k3/8/8/8/R3K3 w - -",
                          "4k3/8/4K3/4P3/8/8/8/8 w - -", "6k1/5ppp/8/8/8/8/5PPP/1N4K1 w - -",
                          "3r2k1/5ppp/8/8/8/8/5PPP/2Q1R1K1 w - -"};
    for (int i = 0; i < LG_COUNT_OF(fens); i++)
        if (play_out(fens[i]) != LG_WHITE_WINS)
            fail_msg("White did not win %s", fens[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picker_gives_each_legal_move_once),
        cmocka_unit_test(a_correction_carries_over_to_like_positions_and_is_bounded),
        cmocka_unit_test(enough_nodes_end_the_search_with_the_depth_that_passes_them),
        cmocka_unit_test(it_wins_won_endings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
