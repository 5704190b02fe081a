/* A class's statistics, against a probe of each of its positions. */
#include "rules/bitboard.h"
#include "support/endings.h"
#include "tablebase/stats.h"

#include <stdlib.h>

typedef struct census {
    lg_tables *tables;
    lg_rules rules;
    int count, kinds[64]; /* each man's colour times six, plus his piece */
    lg_tb_results results[2];
    uint64_t zugzwangs;
    int longest_only_move;
} census;

static bool is_zugzwang(lg_tables *tables, const lg_position both[2])
{
    int white = lg_tables_wdl(tables, &both[LG_WHITE], 3),
        black = lg_tables_wdl(tables, &both[LG_BLACK], 3);
    return white + black < 0;
}

static bool with_each_turn(lg_rules rules, lg_setup setup, lg_position both[2])
{
    for (setup.turn = LG_WHITE; setup.turn <= LG_BLACK; setup.turn++)
        if (lg_position_from_setup(&both[setup.turn], rules, &setup, NULL) != LG_SETUP_OK)
            return false;
    return true;
}

/* The one winning move among several, or LG_NO_MOVE. */
static lg_move only_move(lg_tables *tables, const lg_position *position)
{
    lg_ending_moves ranked;
    assert_true(lg_tables_probe(tables, position, &(lg_ending){0}, &ranked, NULL));
    return ranked.count > 1 && ranked.moves[0].ending.wdl > 0 && ranked.moves[1].ending.wdl <= 0
               ? ranked.moves[0].move
               : LG_NO_MOVE;
}

static void count_position(census *self, const lg_setup *setup)
{
    lg_position both[2];
    if (!with_each_turn(self->rules, *setup, both))
        return;
    for (int turn = LG_WHITE; turn <= LG_BLACK; turn++) {
        lg_tb_results *results = &self->results[turn];
        int wdl = lg_tables_wdl(self->tables, &both[turn], 3), dtm;
        assert_true(lg_tables_dtm(self->tables, &both[turn], &dtm));
        results->wins += wdl == LG_WDL_WIN;
        results->draws += wdl == LG_WDL_DRAW;
        results->losses += wdl == LG_WDL_LOSS;
        results->longest.plies = lg_max(results->longest.plies, dtm);
        if (turn == LG_WHITE && dtm > self->longest_only_move &&
            only_move(self->tables, &both[turn]))
            self->longest_only_move = dtm;
    }
    self->zugzwangs += is_zugzwang(self->tables, both);
}

/* Like men stand in rising order, so that each position comes once. */
static void place_from(census *self, lg_setup *setup, int man, lg_bitboard occupied)
{
    if (man == self->count) {
        count_position(self, setup);
        return;
    }
    lg_bitboard *men = &setup->men[self->kinds[man] / 6][self->kinds[man] % 6];
    LG_EACH_SQUARE (square, ~occupied)
        if (lg_bit(square) > *men) {
            *men ^= lg_bit(square);
            place_from(self, setup, man + 1, occupied | lg_bit(square));
            *men ^= lg_bit(square);
        }
}

static census census_of(lg_tables *tables, lg_rules rules, lg_material material)
{
    census self = {.tables = tables, .rules = rules};
    for (int kind = 0; kind < 12; kind++)
        for (int i = 0; i < material.count[kind / 6][kind % 6]; i++)
            self.kinds[self.count++] = kind;
    place_from(&self, &(lg_setup){.en_passant = LG_NO_SQUARE}, 0, 0);
    return self;
}

static lg_bitboard mirrored(lg_bitboard men, int way)
{
    lg_bitboard image = 0;
    LG_EACH_SQUARE (square, men) {
        int turned = way & 4 ? lg_square_at(lg_rank_of(square), lg_file_of(square)) : (int)square;
        image |= lg_bit(turned ^ (way & 1 ? 7 : 0) ^ (way & 2 ? 56 : 0));
    }
    return image;
}

/* How many positions a listed zugzwang stands for. */
static int images_of(const lg_position *position)
{
    int ways = position->by_piece[LG_PAWN] ? 2 : 8, alike = 0;
    for (int way = 0; way < ways; way++) {
        bool same = true;
        for (int kind = 0; kind < 12; kind++) {
            lg_bitboard men = lg_men(position, kind / 6, kind % 6);
            same &= mirrored(men, way) == men;
        }
        alike += same;
    }
    return ways / alike;
}

static void check_zugzwangs(const census *due, const lg_tb_stats *stats)
{
    uint64_t images = 0;
    for (size_t i = 0; i < stats->zugzwangs.count; i++) {
        lg_position both[2], position = lg_zugzwang_position(stats, &stats->zugzwangs.items[i]);
        lg_setup setup = lg_position_setup(&position);
        assert_true(with_each_turn(due->rules, setup, both) && is_zugzwang(due->tables, both));
        images += (uint64_t)images_of(&position);
    }
    assert_int_equal(images, due->zugzwangs);
}

static void check_only_moves(const census *due, const lg_tb_stats *stats)
{
    assert_int_equal(stats->only_moves.count ? stats->only_moves.items->plies : 0,
                     due->longest_only_move);
    for (size_t i = 0; i < stats->only_moves.count; i++) {
        const lg_tb_example *found = &stats->only_moves.items[i];
        assert_int_equal(only_move(due->tables, &found->position), found->move);
    }
}

static void check_class(lg_tables *tables, lg_stalemate rule, const char *name)
{
    lg_tb_stats_request request = {material_named(name), .most_only_moves = 20};
    lg_tb_stats stats;
    lg_error error;
    assert_succeeds(lg_tb_stats_gather(tables, &request, &stats, &error), error);
    census due = census_of(tables, (lg_rules){LG_ANTICHESS, (uint8_t)rule}, request.material);
    for (int turn = LG_WHITE; turn <= LG_BLACK; turn++) {
        const lg_tb_results *found = &stats.results[turn], *counted = &due.results[turn];
        int dtm = 0;
        assert_int_equal(found->wins, counted->wins);
        assert_int_equal(found->draws, counted->draws);
        assert_int_equal(found->losses, counted->losses);
        assert_true(!found->wins || lg_tables_dtm(tables, &found->longest.position, &dtm));
        assert_int_equal(dtm, counted->longest.plies);
        assert_int_equal(found->longest.plies, dtm);
    }
    check_zugzwangs(&due, &stats);
    check_only_moves(&due, &stats);
    lg_tb_stats_destroy(&stats);
}

/* Either army first, equal armies, like men, and pawns. */
static void statistics_agree_with_probes(void **state)
{
    (void)state;
    static const char *const names[] = {"RvK", "KvR", "NvN", "BvB", "PvP", "PvN", "NvPP", "NNvB"};
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_FEWER; rule++) {
        lg_tables *tables = lg_tables_open(&(lg_tables_options){.stalemate = rule}, NULL);
        for (int i = 0; i < (rule == LG_STALEMATE_WIN ? LG_COUNT_OF(names) : 5); i++)
            check_class(tables, rule, names[i]);
        lg_tables_close(tables);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(statistics_agree_with_probes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
