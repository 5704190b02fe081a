#include "engine/chess_picker.h"
#include "engine/correction.h"
#include "rules/move_list.h"
#include "support/random_play.h"
#include "support/support.h"

static void check_picker(worker *searcher, const lg_position *position, lg_move hint)
{
    frame *node = root_frame(searcher);
    node->position = *position;
    lg_move_list left;
    lg_legal_moves(position, &left);
    picker moves;
    memcpy(moves.list.moves, left.moves, sizeof left.moves);
    picker_begin(&moves, left.count, hint);
    for (lg_move move; (move = picker_next(&moves, searcher, node));) {
        assert_true(lg_move_list_has(&left, move));
        assert_int_equal(moves.stage == PICKING_HINT, move == hint);
        if (move != hint)
            assert_int_equal(moves.stage == PICKING_QUIETS, !is_noisy(position, move));
        lg_move_list_remove(&left, move);
    }
    assert_int_equal(left.count, 0);
}

/* The hint is a move of the position two plies before, so it is sometimes illegal. */
static void the_picker_gives_each_legal_move_once(void **state)
{
    (void)state;
    worker *searcher = calloc(1, sizeof *searcher);
    for (int i = 0; i < FRAMES_BEFORE_ROOT; i++)
        searcher->frames[i].replies = &searcher->histories.replies[LG_WHITE][LG_PAWN][i];
    lg_random random = {5};
    lg_position position = position_of(LG_CHESS, NULL);
    lg_move hints[2] = {LG_NO_MOVE, LG_NO_MOVE};
    for (int n = 0; n < 2000; n++, wander(&position, &random)) {
        check_picker(searcher, &position, hints[position.turn]);
        lg_move_list legal;
        lg_legal_moves(&position, &legal);
        if (legal.count > 0)
            hints[position.turn] = legal.moves[lg_random_below(&random, legal.count)];
    }
    free(searcher);
}

static void a_correction_carries_over_to_like_positions_and_is_bounded(void **state)
{
    (void)state;
    worker *searcher = calloc(1, sizeof *searcher);
    lg_position taught = position_of(LG_CHESS, "4k3/pp6/8/8/8/8/PP6/4K1N1 w - -");
    lg_position same_pawns = position_of(LG_CHESS, "3k4/pp6/8/8/8/5N2/PP6/4K3 w - -");
    lg_position unlike = position_of(LG_CHESS, NULL);
    for (int i = 0; i < 100; i++)
        learn_correction(searcher, &taught, MAX_PLY, SCORE_WIN);
    assert_in_range(correction_for(searcher, &taught), 150, 200);
    assert_in_range(correction_for(searcher, &same_pawns), 50, 70);
    assert_int_equal(correction_for(searcher, &unlike), 0);
    free(searcher);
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
        cmocka_unit_test(it_wins_won_endings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
