/* Distances to the end of the game, against a search that knows only the public rules. */
#include "base/compiler.h"
#include "solver/keymap.h"
#include "support/endings.h"

#include <largesse/fen.h>

#include <stdlib.h>

static int dtm_of(lg_tables *tables, const lg_position *position)
{
    int dtm;
    assert_true(lg_tables_dtm(tables, position, &dtm));
    return dtm;
}

static void assert_dtm(lg_tables *tables, const lg_position *position, int due)
{
    char fen[LG_FEN_SIZE];
    if (dtm_of(tables, position) != due)
        fail_msg("%s (%s): %d, not %d", lg_position_to_fen(position, fen),
                 lg_stalemate_name(position->rules.stalemate), dtm_of(tables, position), due);
}

static lg_position after(lg_position position, lg_move move)
{
    lg_play(&position, move);
    position.halfmove_clock = 0;
    return position;
}

static lg_tables *measured(lg_tables *tables, const char *name)
{
    lg_error error;
    assert_succeeds(lg_tables_build_dtm(tables, material_named(name), NULL, &error), error);
    return tables;
}

/* Who can force the game to end in their favour within `plies`. */
static lg_value minimax(lg_keymap *memory, const lg_position *position, int plies)
{
    lg_value value = value_at_end(position);
    if (value != LG_UNKNOWN || plies == 0)
        return value == LG_UNKNOWN ? LG_DRAW : value;
    uint64_t key = position->key ^ lg_mix((uint64_t)plies);
    int64_t known = lg_keymap_get(memory, key);
    if (known != LG_KEYMAP_ABSENT)
        return (lg_value)known - 1;
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    value = LG_LOSS;
    for (int i = 0; i < legal.count && value != LG_WIN; i++) {
        lg_position next = after(*position, legal.moves[i]);
        value = lg_max(value, -minimax(memory, &next, plies - 1));
    }
    assert_true(lg_keymap_set(memory, key, value + 1, NULL));
    return value;
}

/* The signed length of the game, or 0 if nobody can win it within `most` plies. */
static int searched_dtm(lg_keymap *memory, const lg_position *position, int most)
{
    for (int plies = 0; plies <= most; plies++) {
        lg_value value = minimax(memory, position, plies);
        if (value != LG_DRAW)
            return value * plies;
    }
    return 0;
}

static void two_men_agree_with_an_exhaustive_search(void **state)
{
    (void)state;
    enum { LONGER_THAN_ANY_GAME = 48 };
    static const char *const names[] = {"PvP", "KvP", "QvP", "RvP", "BvP", "NvP", "KvR", "BvN"};
    lg_tables *tables = measured(tables_with(NULL, "PvP"), "PvP");
    lg_keymap memory = {0};
    lg_random random = {1};
    int longest = 0;
    for (int i = 0; i < 160; i++) {
        lg_position position =
            random_ending(&random, names[i % LG_COUNT_OF(names)], LG_STALEMATE_WIN);
        /* Searching a draw to the end costs the most, and test_tables_values.c does that. */
        bool is_drawn = lg_tables_wdl(tables, &position, 2) == LG_WDL_DRAW;
        int dtm = searched_dtm(&memory, &position, is_drawn ? 6 : LONGER_THAN_ANY_GAME);
        assert_dtm(tables, &position, dtm);
        longest = lg_max(longest, abs(dtm));
    }
    assert_true(longest > 24);
    lg_keymap_clear(&memory);
    lg_tables_close(tables);
}

static void short_games_of_three_men_agree_with_an_exhaustive_search(void **state)
{
    (void)state;
    enum { HORIZON = 7 };
    static const char *const names[] = {"PPvP", "RPvP", "NNvB"};
    lg_random random = {2};
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_FEWER; rule++) {
        lg_tables *tables =
            measured(tables_with(&(lg_tables_options){.stalemate = rule}, "PvP"), "PPvP");
        lg_keymap memory = {0};
        int decided = 0;
        for (int i = 0; i < 45; i++) {
            lg_position position = random_ending(&random, names[i % LG_COUNT_OF(names)], rule);
            int dtm = dtm_of(tables, &position);
            assert_int_equal(searched_dtm(&memory, &position, HORIZON),
                             abs(dtm) > HORIZON ? 0 : dtm);
            decided += dtm && abs(dtm) <= HORIZON;
        }
        assert_true(decided > 4);
        lg_keymap_clear(&memory);
        lg_tables_close(tables);
    }
}

/* The winner hurries and the loser delays. */
static void assert_follows_from_moves(lg_tables *tables, const lg_position *position)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    int wdl = lg_tables_wdl(tables, position, LG_TABLES_DTM_MEN), quickest = INT32_MAX, longest = 0;
    if (wdl == LG_WDL_DRAW || value_at_end(position) != LG_UNKNOWN) {
        assert_dtm(tables, position, 0);
        return;
    }
    for (int i = 0; i < legal.count; i++) {
        lg_position next = after(*position, legal.moves[i]);
        int plies = abs(dtm_of(tables, &next)) + 1;
        if (lg_tables_wdl(tables, &next, LG_TABLES_DTM_MEN) < 0)
            quickest = lg_min(quickest, plies);
        longest = lg_max(longest, plies);
    }
    assert_dtm(tables, position, wdl > 0 ? quickest : -longest);
}

static void every_kind_of_class_follows_from_its_moves(void **state)
{
    (void)state;
    static const char *const names[] = {"PPvP", "KPvP", "NNvR", "BBvB", "NNPvB", "KKvRR", "KBNvK"};
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_FEWER; rule++) {
        lg_tables *tables = tables_with(&(lg_tables_options){.stalemate = rule}, "PvP");
        lg_random random = {3};
        for (int i = 0; i < (rule == LG_STALEMATE_WIN ? LG_COUNT_OF(names) : 2); i++) {
            measured(tables, names[i]);
            /* Enough pawns that some can be taken en passant after the move. */
            for (int sample = 0; sample < (i == 0 ? 2000 : 150); sample++) {
                lg_position position = random_ending(&random, names[i], rule);
                assert_follows_from_moves(tables, &position);
            }
        }
        lg_position en_passant = position_of(LG_ANTICHESS, "8/8/8/8/pP6/8/7P/8 b - b3");
        en_passant.rules.stalemate = (uint8_t)rule;
        assert_follows_from_moves(tables, &en_passant);
        lg_tables_close(tables);
    }
}

static void they_are_kept_and_nothing_is_built_unasked(void **state)
{
    lg_tables_options options = {.folder = *state};
    lg_position position = position_of(LG_ANTICHESS, "8/8/8/8/5k2/8/8/R7 w - -");
    lg_tables *tables = tables_with(&options, "RvK");
    assert_false(lg_tables_dtm(tables, &position, &(int){0}));
    lg_tables_close(measured(tables, "RvK"));

    tables = lg_tables_open(&options, NULL);
    lg_keymap memory = {0};
    assert_dtm(tables, &position, searched_dtm(&memory, &position, 30));
    lg_error error;
    assert_false(lg_tables_build_dtm(tables, material_named("KKKvKK"), NULL, &error));
    assert_contains(error.message, "4 men");
    lg_keymap_clear(&memory);
    lg_tables_close(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_men_agree_with_an_exhaustive_search),
        cmocka_unit_test(short_games_of_three_men_agree_with_an_exhaustive_search),
        cmocka_unit_test(every_kind_of_class_follows_from_its_moves),
        cmocka_unit_test_setup_teardown(they_are_kept_and_nothing_is_built_unasked,
                                        make_scratch_folder, remove_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
