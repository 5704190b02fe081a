/* The class is solved again in memory, which is quicker than probing it and gives every length. */
#include "tablebase/stats.h"

#include "rules/outcome.h"
#include "tablebase/canonical.h"
#include "tablebase/dtm.h"
#include "tablebase/probe.h"
#include "tablebase/restore.h"
#include "tablebase/retrograde.h"

typedef struct survey {
    lg_tables *tables;
    const lg_tb_stats_request *request;
    lg_tb_stats *stats;
    lg_solved_class solution;
    uint8_t *dtm[2];
} survey;

static lg_placement placement_of(const lg_layout *layout, uint32_t index)
{
    lg_placement at = {{0}};
    lg_word_placement(layout, index / 64, &at, &(lg_bitboard){0});
    at.of[layout->men - 1] = (lg_square)(index % 64);
    return at;
}

static lg_position position_of(const lg_tb_stats *stats, uint32_t index, lg_color side)
{
    lg_placement at = placement_of(&stats->layout, index);
    lg_position placed = lg_placed(&stats->layout, &at, side, stats->stalemate, stats->reversed);
    lg_setup setup = lg_position_setup(&placed);
    lg_position_from_setup(&placed, placed.rules, &setup, NULL);
    return placed;
}

lg_position lg_zugzwang_position(const lg_tb_stats *stats, const lg_zugzwang *zugzwang)
{
    return position_of(stats, zugzwang->index, (lg_color)stats->reversed);
}

static lg_bitboard positions_of(const lg_layout *layout, uint32_t word)
{
    return lg_word_placement(layout, word, &(lg_placement){{0}}, &(lg_bitboard){0});
}

/* Both have noise on impossible positions. */
static lg_bitboard wins_of(const survey *self, lg_color side, uint32_t word)
{
    int grade = self->request->fifty_moves_off ? LG_SPOILED_OR_BETTER : LG_WON;
    return self->solution.values.wdl[side][word].reaching[grade];
}

static lg_bitboard losses_of(const survey *self, lg_color side, uint32_t word)
{
    int grade = self->request->fifty_moves_off ? LG_DRAWN_OR_BETTER : LG_NOT_LOST;
    return ~self->solution.values.wdl[side][word].reaching[grade];
}

/* Of a position that is won or lost. */
static int plies_of(const survey *self, lg_color side, uint32_t index)
{
    const lg_values *values = &self->solution.values;
    if (self->dtm[side])
        return self->dtm[side][index];
    lg_wdl wdl = lg_wdl_bits_at(&values->wdl[side][index / 64], (lg_square)(index % 64));
    bool must_capture = !lg_has(self->solution.quiet[side][index / 64], (lg_square)(index % 64));
    return (must_capture ? 1 : values->distance[side][index]) + (abs(wdl) == 1) * LG_FIFTY_MOVES;
}

/* The orders in which like men can stand on the same squares. */
static uint64_t twin_orders(const lg_layout *layout)
{
    uint64_t orders = 1, run = 1;
    for (int i = 1; i < layout->men; i++)
        orders *= run = lg_same_man(layout->man[i - 1], layout->man[i]) ? run + 1 : 1;
    return orders;
}

static void count_results(const survey *self, lg_color side, lg_tb_results *results)
{
    const lg_layout *layout = &self->stats->layout;
    uint64_t weights[64] = {0}, all = 0; /* by slot: the leader's squares that fold onto it */
    LG_EACH_SQUARE (square, lg_man_squares(layout->man[0]))
        weights[layout->slot[square]]++;
    int longest = -1;
    for (uint32_t word = 0; word < layout->words; word++) {
        const lg_bitboard *reaching = self->solution.values.wdl[side][word].reaching;
        lg_bitboard positions = positions_of(layout, word);
        uint64_t weight = weights[word >> 6 * (layout->men - 2)];
        all += weight * (uint64_t)lg_count(positions);
        results->wins += weight * (uint64_t)lg_count(positions & wins_of(self, side, word));
        results->losses += weight * (uint64_t)lg_count(positions & losses_of(self, side, word));
        results->spoiled += weight * (uint64_t)lg_count(positions & reaching[LG_SPOILED_OR_BETTER] &
                                                        ~reaching[LG_WON]);
        results->saved += weight * (uint64_t)lg_count(positions & reaching[LG_NOT_LOST] &
                                                      ~reaching[LG_DRAWN_OR_BETTER]);
        LG_EACH_SQUARE (square, positions & wins_of(self, side, word)) {
            uint32_t index = word * 64 + (uint32_t)square;
            if (plies_of(self, side, index) > longest) {
                longest = plies_of(self, side, index);
                results->longest =
                    (lg_tb_example){position_of(self->stats, index, side), longest, LG_NO_MOVE};
            }
        }
    }
    results->draws = all - results->wins - results->losses;
    uint64_t *counts[] = {&results->wins, &results->draws, &results->losses, &results->spoiled,
                          &results->saved};
    for (int i = 0; i < LG_COUNT_OF(counts); i++)
        *counts[i] /= twin_orders(layout);
}

static bool is_first_of_images(const lg_layout *layout, uint32_t index)
{
    lg_placement at = placement_of(layout, index), image = at;
    uint32_t least = UINT32_MAX;
    for (unsigned way = 0; way < (layout->pawns ? 2 : 8); way++) {
        lg_symmetry symmetry = (way & 1 ? LG_FLIP_FILES : 0) | (way & 2 ? LG_FLIP_RANKS : 0) |
                               (way & 4 ? LG_FLIP_DIAGONAL : 0);
        /* Twins go in rising order, since a tie between leaders falls to the first. */
        for (int i = 0, place; i < layout->men; i++) {
            lg_square square = lg_square_mapped(symmetry, at.of[i]);
            for (place = i; place > 0 && lg_same_man(layout->man[place - 1], layout->man[i]) &&
                            image.of[place - 1] > square;
                 place--)
                image.of[place] = image.of[place - 1];
            image.of[place] = square;
        }
        uint32_t other = lg_canonical_index(layout, &image);
        least = other < least ? other : least;
    }
    return index == least;
}

static int by_interest(const void *first, const void *second)
{
    const lg_zugzwang *a = first, *b = second;
    if (a->is_quiet != b->is_quiet)
        return b->is_quiet - a->is_quiet;
    if (a->is_full_point != b->is_full_point)
        return b->is_full_point - a->is_full_point;
    return a->plies != b->plies ? b->plies - a->plies
                                : (a->index > b->index) - (a->index < b->index);
}

static bool find_zugzwangs(const survey *self, lg_error *error)
{
    lg_tb_stats *stats = self->stats;
    for (uint32_t word = 0; word < stats->layout.words; word++) {
        lg_bitboard losses[2] = {losses_of(self, LG_WHITE, word), losses_of(self, LG_BLACK, word)};
        lg_bitboard unwelcome = (losses[LG_WHITE] & ~wins_of(self, LG_BLACK, word)) |
                                (losses[LG_BLACK] & ~wins_of(self, LG_WHITE, word));
        lg_bitboard quiet =
            self->solution.quiet[LG_WHITE][word] & self->solution.quiet[LG_BLACK][word];
        LG_EACH_SQUARE (square, unwelcome & lg_canonical_positions(&stats->layout, word)) {
            lg_zugzwang found = {word * 64 + (uint32_t)square,
                                 lg_has(losses[LG_WHITE] & losses[LG_BLACK], square),
                                 lg_has(quiet, square), 0};
            for (int side = LG_WHITE; side <= LG_BLACK; side++)
                if (lg_has(losses[side], square))
                    found.plies = (uint16_t)lg_max(found.plies, plies_of(self, side, found.index));
            if (is_first_of_images(&stats->layout, found.index) &&
                !LG_ARRAY_PUSH(&stats->zugzwangs, found, error))
                return false;
        }
    }
    if (stats->zugzwangs.count)
        qsort(stats->zugzwangs.items, stats->zugzwangs.count, sizeof(lg_zugzwang), by_interest);
    return true;
}

/* The one winning move among several, or LG_NO_MOVE. */
static lg_move only_move(const survey *self, const lg_position *position)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    lg_move only = LG_NO_MOVE;
    for (int i = 0; legal.count > 1 && i < legal.count; i++) {
        lg_position next = *position;
        lg_ending after = {.value = LG_LOSS};
        lg_play(&next, legal.moves[i]);
        if (lg_tables_wdl(self->tables, &next, LG_TABLES_MAX_MEN) >= LG_WDL_DRAW)
            continue;
        if (!self->request->fifty_moves_off)
            lg_tables_probe(self->tables, &next, &after, NULL, NULL);
        if (after.value == LG_LOSS && only != LG_NO_MOVE)
            return LG_NO_MOVE;
        only = after.value == LG_LOSS ? legal.moves[i] : only;
    }
    return only;
}

/* Keeps the list in order and within its limit, so that shorter wins soon need no probing. */
static bool offer_win(const survey *self, lg_color side, uint32_t index, lg_error *error)
{
    lg_tb_stats *stats = self->stats;
    size_t place = stats->only_moves.count, most = self->request->most_only_moves;
    lg_tb_example found = {.plies = plies_of(self, side, index)};
    if ((place == most && stats->only_moves.items[most - 1].plies >= found.plies) ||
        !is_first_of_images(&stats->layout, index))
        return true;
    found.position = position_of(stats, index, side);
    if ((found.move = only_move(self, &found.position)) == LG_NO_MOVE)
        return true;
    if (place == most)
        place--;
    else if (!LG_ARRAY_PUSH(&stats->only_moves, found, error))
        return false;
    lg_tb_example *items = stats->only_moves.items;
    for (; place > 0 && items[place - 1].plies < found.plies; place--)
        items[place] = items[place - 1];
    items[place] = found;
    return true;
}

static bool find_only_moves(const survey *self, lg_error *error)
{
    const lg_layout *layout = &self->stats->layout;
    lg_color side = (lg_color)self->stats->reversed;
    for (uint32_t word = 0; word < layout->words && self->request->most_only_moves; word++) {
        if (word % LG_TILE_WORDS == 0 && lg_cancelled(&self->request->hooks.cancel))
            return lg_fail_cancelled(error);
        LG_EACH_SQUARE (square, wins_of(self, side, word) & lg_canonical_positions(layout, word))
            if (!offer_win(self, side, word * 64 + (uint32_t)square, error))
                return false;
    }
    return true;
}

/* With equal armies only White to move is stored, and Black's distances are their mirror image. */
static bool unpack_distances(survey *self, lg_error *error)
{
    const lg_layout *layout = &self->stats->layout;
    for (int side = LG_WHITE; side < layout->sides; side++)
        if (!(self->dtm[side] = lg_dtm_unpack(self->tables, layout, side, error)))
            return false;
    if (layout->sides == 2)
        return true;
    if (!(self->dtm[LG_BLACK] = calloc(layout->words, 64)))
        return lg_fail_memory(error);
    for (uint32_t word = 0; word < layout->words; word++)
        LG_EACH_SQUARE (square, positions_of(layout, word)) {
            lg_placement at = placement_of(layout, word * 64 + (uint32_t)square);
            lg_position position = lg_placed(layout, &at, LG_BLACK, self->stats->stalemate, false);
            self->dtm[LG_BLACK][(size_t)word * 64 + square] =
                self->dtm[LG_WHITE][lg_address_of(self->tables, &position).index];
        }
    return true;
}

static bool solve(survey *self, lg_workspace *workspace, lg_error *error)
{
    const lg_tb_stats_request *request = self->request;
    lg_tables *tables = self->tables;
    lg_class key = self->stats->layout.key;
    if (self->stats->is_dtm
            ? !lg_tables_build_dtm(tables, request->material, &request->hooks, error) ||
                  !unpack_distances(self, error)
            : !lg_tables_build(tables, request->material, &request->hooks, error))
        return false;
    lg_restorer restorer = {.tables = tables, .threads = tables->options.threads};
    lg_retrograde_options options = {.stalemate = tables->options.stalemate,
                                     .threads = tables->options.threads,
                                     .cancel = &request->hooks.cancel,
                                     .metric = LG_DTZ};
    lg_successors successors;
    bool ok = lg_restore_successors(&restorer, key, &successors, error) &&
              lg_retrograde(key, &successors, &options, workspace, &self->solution, error);
    lg_restorer_destroy(&restorer);
    return ok;
}

bool lg_tb_stats_gather(lg_tables *tables, const lg_tb_stats_request *request, lg_tb_stats *stats,
                        lg_error *error)
{
    lg_class key;
    *stats = (lg_tb_stats){.stalemate = tables->options.stalemate};
    if (!lg_class_from_material(request->material, &key, error))
        return false;
    lg_layout_init(&stats->layout, key);
    lg_material stored = lg_class_material(key);
    stats->reversed = memcmp(&stored, &request->material, sizeof stored) != 0;
    lg_class_name(stats->reversed ? key << 32 | key >> 32 : key, stats->name);
    stats->is_dtm = lg_class_men(key) <= LG_TABLES_DTM_MEN;

    survey self = {.tables = tables, .request = request, .stats = stats};
    lg_workspace workspace = {0};
    bool ok = solve(&self, &workspace, error);
    for (int side = LG_WHITE; ok && side <= LG_BLACK; side++)
        count_results(&self, side, &stats->results[side ^ stats->reversed]);
    ok = ok && find_zugzwangs(&self, error) && find_only_moves(&self, error);
    lg_workspace_destroy(&workspace);
    free(self.dtm[LG_WHITE]);
    free(self.dtm[LG_BLACK]);
    return ok;
}

void lg_tb_stats_destroy(lg_tb_stats *stats)
{
    free(stats->zugzwangs.items);
    free(stats->only_moves.items);
}
