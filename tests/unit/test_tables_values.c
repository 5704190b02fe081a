/* The tables' values, against slow searches that know only the public rules. */
#include "rules/bitboard.h"
#include "support/endings.h"

#include <largesse/fen.h>

#include <stdlib.h>

static lg_ending probe(lg_tables *tables, const lg_position *position, lg_ending_moves *moves)
{
    lg_ending ending;
    lg_error error;
    assert_succeeds(lg_tables_probe(tables, position, &ending, moves, &error), error);
    assert_int_equal(lg_tables_wdl(tables, position, LG_TABLES_MAX_MEN), ending.wdl);
    return ending;
}

static void assert_ending(const lg_position *position, lg_ending found, int wdl, int dtz)
{
    char fen[LG_FEN_SIZE];
    if (found.wdl != wdl || found.dtz != dtz)
        fail_msg("%s (%s): wdl %d and dtz %d, not %d and %d", lg_position_to_fen(position, fen),
                 lg_stalemate_name(position->rules.stalemate), found.wdl, found.dtz, wdl, dtz);
}

/* A value plus 2, once known: by whether there is an en passant capture, the turn and the men. */
typedef int8_t two_men[2][2][6 * 64][6 * 64];

enum { LONGER_THAN_ANY_TWO_MAN_RUN = 40 };

/* Who can force a win, with at most `plies` to the next capture, pawn move or end. */
static lg_value minimax(two_men *memory, const lg_position *position, int plies)
{
    lg_value value = value_at_end(position);
    if (value != LG_UNKNOWN || plies == 0)
        return value == LG_UNKNOWN ? LG_DRAW : value;
    lg_square white = lg_first(position->by_color[0]), black = lg_first(position->by_color[1]);
    int8_t *slot = &memory[plies][position->en_passant != LG_NO_SQUARE][position->turn]
                          [lg_piece_at(position, white) * 64 + white]
                          [lg_piece_at(position, black) * 64 + black];
    if (*slot)
        return *slot - 2;
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    value = LG_LOSS;
    for (int i = 0; i < legal.count && value != LG_WIN; i++) {
        lg_position next = *position;
        next.halfmove_clock = 0;
        lg_play(&next, legal.moves[i]);
        int left = next.halfmove_clock ? plies - 1 : LONGER_THAN_ANY_TWO_MAN_RUN;
        value = lg_max(value, -minimax(memory, &next, left));
    }
    *slot = (int8_t)(value + 2);
    return value;
}

static void two_men_agree_with_minimax(void **state)
{
    (void)state;
    static const char *const names[] = {"PvP", "KvP", "QvP", "RvP", "BvP", "NvP", "KvR", "BvN"};
    /* With one man each, the other two rules also draw a stalemate. */
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_FEWER; rule++) {
        lg_tables *tables = tables_with(&(lg_tables_options){.stalemate = rule}, "PvP");
        two_men *memory = calloc(LONGER_THAN_ANY_TWO_MAN_RUN + 1, sizeof *memory);
        lg_random random = {1};
        for (int i = 0; i < 800; i++) {
            lg_position position = random_ending(&random, names[i % LG_COUNT_OF(names)], rule);
            int value = minimax(memory, &position, LONGER_THAN_ANY_TWO_MAN_RUN), plies = 0;
            while (minimax(memory, &position, plies) != value)
                plies++;
            assert_ending(&position, probe(tables, &position, NULL), 2 * value, plies * value);
        }
        free(memory);
        lg_tables_close(tables);
    }
}

static int sign_of(int number) { return (number > 0) - (number < 0); }

/* A move's ending, from the definitions in tables.h. */
static lg_ending ending_after(lg_tables *tables, const lg_position *position, lg_move move)
{
    lg_position next = *position;
    lg_play(&next, move);
    lg_ending reply = probe(tables, &next, NULL);
    int sign = -sign_of(reply.wdl);
    int plies = next.halfmove_clock ? abs(reply.dtz) + 1 : abs(reply.wdl) == 1 ? 101 : 1;
    return (lg_ending){plies > 100 ? sign : 2 * sign, sign * plies, LG_UNKNOWN};
}

static void assert_follows_from_moves(lg_tables *tables, const lg_position *position)
{
    lg_ending_moves ranked;
    lg_ending ending = probe(tables, position, &ranked);
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    assert_int_equal(ranked.count, legal.count);
    if (value_at_end(position) != LG_UNKNOWN) {
        assert_ending(position, ending, 2 * value_at_end(position), 0);
        return;
    }
    lg_ending better = ending;
    for (int i = 0; i < ranked.count; i++) {
        lg_ending due = ending_after(tables, position, ranked.moves[i].move);
        assert_ending(position, ranked.moves[i].ending, due.wdl, due.dtz);
        if (i == 0)
            assert_ending(position, ending, due.wdl, due.dtz);
        assert_true(due.wdl < better.wdl || (due.wdl == better.wdl && due.dtz >= better.dtz));
        better = due;
    }
}

/* Each has its twins and pawns in other places of the index. */
static void every_kind_of_class_follows_from_its_moves(void **state)
{
    (void)state;
    static const char *const names[] = {"PPvP",  "KPvP",  "NNvR",  "KKvB",  "BBvB",
                                        "NNPvB", "KKKvN", "KKvRR", "KNvKN", "KBBvN"};
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_DRAW; rule++) {
        lg_tables *tables = tables_with(&(lg_tables_options){.stalemate = rule}, "PPvP");
        lg_random random = {2};
        for (int i = 0; i < (rule == LG_STALEMATE_FEWER ? LG_COUNT_OF(names) : 5); i++) {
            assert_true(lg_tables_build(tables, material_named(names[i]), NULL, NULL));
            for (int sample = 0; sample < 100; sample++) {
                lg_position position = random_ending(&random, names[i], rule);
                assert_follows_from_moves(tables, &position);
            }
        }
        assert_true(lg_tables_verify(tables, material_named("PPvP"), 0, NULL, NULL));
        lg_tables_close(tables);
    }
}

static void stalemate_goes_by_the_rule(void **state)
{
    (void)state;
    static const struct {
        const char *fen;
        int wdl[4];
    } cases[] = {
        {"8/8/8/p7/P7/8/8/8 w - -", {2, 0, 0, 0}},
        {"7k/8/8/p7/P7/8/8/8 w - -", {2, 2, 2, 0}},
        {"8/8/8/p7/P7/P7/8/8 w - -", {2, -2, 0, 0}},
    };
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_DRAW; rule++) {
        lg_tables *tables = tables_with(&(lg_tables_options){.stalemate = rule}, "PPvP");
        for (int i = 0; i < LG_COUNT_OF(cases); i++) {
            lg_position position = position_of(LG_ANTICHESS, cases[i].fen);
            position.rules.stalemate = (uint8_t)rule;
            assert_ending(&position, probe(tables, &position, NULL), cases[i].wdl[rule], 0);
        }
        lg_tables_close(tables);
    }
}

/* Both sides play the first move, until the game ends. */
static lg_value played_out(lg_tables *tables, lg_position position)
{
    int sign = 1;
    for (lg_ending_moves ranked; value_at_end(&position) == LG_UNKNOWN; sign = -sign) {
        probe(tables, &position, &ranked);
        lg_play(&position, ranked.moves[0].move);
    }
    return sign * value_at_end(&position);
}

static void the_fifty_move_rule_is_exact(void **state)
{
    (void)state;
    lg_tables *tables = tables_with(NULL, "KBNvK");
    lg_random random = {3};
    lg_position position;
    do
        position = random_ending(&random, "KBNvK", LG_STALEMATE_WIN);
    while (lg_tables_wdl(tables, &position, 4) != LG_WDL_SPOILED_WIN ||
           probe(tables, &position, NULL).dtz < 110);

    lg_ending_moves ranked;
    for (lg_ending ending; abs((ending = probe(tables, &position, &ranked)).dtz) > 96;) {
        assert_follows_from_moves(tables, &position);
        int spare = 100 - abs(ending.dtz);
        for (int clock = lg_max(spare, 0); spare > -3 && clock <= lg_max(spare + 1, 0); clock++) {
            position.halfmove_clock = (uint16_t)clock;
            lg_value due = clock <= spare ? sign_of(ending.wdl) : LG_DRAW;
            assert_int_equal(probe(tables, &position, NULL).value, due);
            assert_int_equal(played_out(tables, position), due);
        }
        lg_play(&position, ranked.moves[0].move);
        position.halfmove_clock = 0;
    }
    assert_int_equal(abs(probe(tables, &position, NULL).dtz), 96);
    lg_tables_close(tables);
}

static void tables_answer_only_for_their_own_game(void **state)
{
    (void)state;
    lg_tables *tables = tables_with(NULL, "KRvK");
    const char *fen = "4k3/8/8/8/8/8/8/4K2R w - -";
    for (int variant = LG_ANTICHESS; variant <= LG_CHESS; variant++) {
        lg_position position = position_of(variant, fen);
        bool applies = variant == LG_ANTICHESS || variant == LG_GIVEAWAY;
        assert_int_equal(lg_tables_apply(tables, &position), applies);
        assert_int_equal(lg_tables_wdl(tables, &position, 3) != LG_WDL_ABSENT, applies);
        assert_int_equal(lg_tables_wdl(tables, &position, 2), LG_WDL_ABSENT);
        assert_int_equal(lg_tables_wdl(NULL, &position, 3), LG_WDL_ABSENT);
    }
    static const struct {
        const char *fen, *reason;
    } refused[] = {{"4k3/8/8/8/8/8/8/4K2R w K -", "castling"},
                   {"4k3/8/8/8/8/8/PPP5/4K2R w - -", "6 men"},
                   {"4k3/8/8/8/8/8/8/4K2Q w - -", "KQvK"}};
    for (int i = 0; i < LG_COUNT_OF(refused); i++) {
        lg_position position = position_of(LG_GIVEAWAY, refused[i].fen);
        lg_error error;
        assert_int_equal(lg_tables_wdl(tables, &position, 32), LG_WDL_ABSENT);
        assert_false(lg_tables_probe(tables, &position, &(lg_ending){0}, NULL, &error));
        assert_contains(error.message, refused[i].reason);
    }
    lg_tables_close(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_men_agree_with_minimax),
        cmocka_unit_test(every_kind_of_class_follows_from_its_moves),
        cmocka_unit_test(stalemate_goes_by_the_rule),
        cmocka_unit_test(the_fifty_move_rule_is_exact),
        cmocka_unit_test(tables_answer_only_for_their_own_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
