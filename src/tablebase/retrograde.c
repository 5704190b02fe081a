/*
 * Pawns only advance, so a class is solved in stages, by the steps that its pawns have left. Within
 * a stage each group stands alone, and its pawn moves lead to stages that are already final.
 */
#include "tablebase/retrograde.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/threads.h"
#include "rules/attacks.h"
#include "tablebase/exit_times.h"
#include "tablebase/exits.h"
#include "tablebase/plan.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { NEVER = -2, TILES_PER_JOB = 256, WORDS_PER_CLEARING = 1 << 18, MAX_PAWN_STEPS = 5 };

typedef struct solver {
    lg_retrograde_options options;
    lg_solved_class *solution;
    const lg_layout *layout;
    lg_exits exits;
    lg_exit_timer *timer; /* for DTM */
    lg_group *groups;     /* one for each thread that takes whole groups */
    int stage;
    _Atomic uint32_t next_group;
    _Atomic int failure; /* an lg_error_code */
} solver;

/* One group at one stage. */
typedef struct search {
    solver *solver;
    lg_group *group;
    uint32_t first_tile;
    int ply, last_exit;
    lg_pass *pass;
    bool passing[2]; /* the sides that the pass has anything to do for */
    atomic_bool found[2];
    atomic_bool has_spoiled_exits;
} search;

size_t lg_retrograde_memory(const lg_layout *layout, int threads)
{
    lg_solved_class solution;
    lg_group *groups;
    return lg_plan_workspace(layout, threads, NULL, &solution, &groups);
}

static int steps_left(lg_man pawn, lg_square square)
{
    return 6 - lg_rank_of(lg_relative(pawn.color, square));
}

/* The squares of the last man that put a word's positions in the stage. */
static lg_bitboard in_stage(const lg_layout *layout, const lg_placement *at, int stage)
{
    int last = layout->men - 1;
    for (int i = 0; i < lg_min(layout->pawns, last); i++)
        stage -= steps_left(layout->man[i], at->of[i]);
    if (layout->pawns <= last)
        return stage == 0 ? ~(lg_bitboard)0 : 0;
    return stage >= 0 && stage <= MAX_PAWN_STEPS
               ? lg_relative_rank(layout->man[last].color, 6 - stage)
               : 0;
}

/* Places the outer men of a tile, and returns false if they cannot stand so. */
static bool place_outer_men(const lg_layout *layout, uint32_t tile, int count, lg_placement *at,
                            lg_bitboard *occupied)
{
    lg_word_placement(layout, tile * LG_TILE_WORDS, at, occupied);
    *occupied = 0;
    for (int i = 0; i < count; i++) {
        if (!lg_has(lg_man_squares(layout->man[i]) & ~*occupied, at->of[i]))
            return false;
        *occupied |= lg_bit(at->of[i]);
    }
    return true;
}

/* Steps under one symmetry stay together, so that a tile is mirrored once for them all. */
static void insert_step(lg_step *steps, int count, lg_step step)
{
    for (; count > 0 && steps[count - 1].symmetry > step.symmetry; count--)
        steps[count] = steps[count - 1];
    steps[count] = step;
}

static void list_steps(const search *work, uint32_t tile)
{
    const lg_layout *layout = work->solver->layout;
    lg_placement at;
    lg_bitboard occupied;
    if (!place_outer_men(layout, work->first_tile + tile, layout->men - 2, &at, &occupied))
        return;
    for (int i = lg_outer_pawns(layout); i < layout->men - 2; i++) {
        const lg_group_side *side = &work->group->side[layout->man[i].color];
        LG_EACH_SQUARE (to,
                        lg_piece_attacks(layout->man[i].piece, at.of[i], occupied) & ~occupied) {
            lg_placement next = at;
            next.of[i] = (lg_square)to;
            lg_symmetry symmetry = layout->symmetry[next.of[0]];
            lg_step step = {
                lg_between[lg_square_mapped(symmetry, at.of[i])][lg_square_mapped(symmetry, to)],
                lg_word_under(layout, &next, symmetry) / LG_TILE_WORDS - work->first_tile,
                symmetry};
            insert_step(&side->steps[tile * side->step_room], side->notes[tile].step_count++, step);
        }
    }
}

static bool is_spoiled_anywhere(lg_wdl_bits wdl)
{
    return wdl.reaching[LG_NOT_LOST] != wdl.reaching[LG_DRAWN_OR_BETTER] ||
           wdl.reaching[LG_SPOILED_OR_BETTER] != wdl.reaching[LG_WON];
}

/* A position with no exit that decides it gets 0, which is no ply at which exits count. */
static void time_exits(const search *work, lg_color us, uint32_t index, const lg_word *word,
                       const lg_exit_set *exits)
{
    const lg_group_side *side = &work->group->side[us];
    lg_tile_notes *notes = &side->notes[index / LG_TILE_WORDS];
    lg_bitboard deciding = exits->any & (exits->best.reaching[LG_SPOILED_OR_BETTER] |
                                         ~exits->best.reaching[LG_DRAWN_OR_BETTER]);
    lg_placement at = word->at;
    LG_EACH_SQUARE (square, word->positions) {
        at.of[work->group->layout->men - 1] = (lg_square)square;
        int plies = lg_has(deciding, square) ? lg_exit_time(work->solver->timer, us, &at) : 0;
        if (plies > UINT8_MAX)
            work->solver->failure = LG_ERROR_LIMIT;
        side->distance[(size_t)index * 64 + square] = (uint8_t)plies;
        notes->last_exit = (uint8_t)lg_max(notes->last_exit, plies);
    }
}

static void start_word(search *work, uint32_t tile, int row)
{
    const solver *solving = work->solver;
    uint32_t index = tile * LG_TILE_WORDS + (uint32_t)row;
    lg_word word;
    word.positions = lg_word_placement(solving->layout, work->first_tile * LG_TILE_WORDS + index,
                                       &word.at, &word.occupied);
    if (word.positions)
        word.positions &= in_stage(solving->layout, &word.at, solving->stage);
    work->group->positions[tile].row[row] = word.positions;
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        const lg_group_side *side = &work->group->side[us];
        lg_exit_set exits = {.any = 0};
        if (word.positions)
            exits = lg_all_exits(&solving->exits, &solving->solution->values, us, &word);
        lg_wdl_bits_raise(&side->wdl[index], exits.best, word.positions);
        side->quiet[index] |= word.positions & ~exits.capturing;
        side->undecided[tile].row[row] = word.positions & ~exits.capturing;
        side->losable[tile].row[row] = ~exits.any;
        side->not_won[tile].row[row] = word.positions;
        if (solving->timer)
            time_exits(work, us, index, &word, &exits);
        else if (is_spoiled_anywhere(exits.best))
            work->has_spoiled_exits = true;
    }
}

static void start_tiles(void *context, uint32_t begin, uint32_t end)
{
    search *work = context;
    for (uint32_t tile = begin; tile < end; tile++) {
        for (int us = LG_WHITE; us <= LG_BLACK; us++)
            work->group->side[us].notes[tile] =
                (lg_tile_notes){.lost_at = {NEVER, NEVER}, .won_at = NEVER};
        list_steps(work, tile);
        for (int row = 0; row < LG_TILE_WORDS; row++)
            start_word(work, tile, row);
    }
}

static void over_tiles(search *work, void (*job)(void *context, uint32_t begin, uint32_t end))
{
    int threads = work->solver->options.threads;
    threads /= lg_group_threads(work->solver->layout, threads);
    if (threads > 1)
        lg_parallel_for(threads, work->group->tiles, TILES_PER_JOB, job, work);
    else
        job(work, 0, work->group->tiles);
}

static void pass_over_tiles(void *context, uint32_t begin, uint32_t end)
{
    search *work = context;
    for (int us = LG_WHITE; us <= LG_BLACK; us++)
        if (work->passing[us] && work->pass(work->group, us, work->ply, begin, end))
            atomic_store_explicit(&work->found[us], true, memory_order_relaxed);
}

/* Runs a pass for each side whose opponent has `news`, and returns the sides with news now. */
static unsigned run_pass(search *work, lg_pass *pass, unsigned news)
{
    work->pass = pass;
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        work->passing[us] = news >> !us & 1;
        atomic_store_explicit(&work->found[us], false, memory_order_relaxed);
    }
    if (news)
        over_tiles(work, pass_over_tiles);
    return (unsigned)work->found[LG_WHITE] | (unsigned)work->found[LG_BLACK] << 1;
}

static lg_value stalemate_value(const solver *solving, lg_color us)
{
    /* The rule looks only at the numbers of men, so any squares will do. */
    lg_position position = {.turn = (uint8_t)us,
                            .rules = {LG_ANTICHESS, (uint8_t)solving->options.stalemate}};
    for (int i = 0; i < solving->layout->men; i++)
        position.by_color[solving->layout->man[i].color] |= lg_bit(i);
    return lg_value_without_moves(&position);
}

/* Ply 0 takes stalemates for losses. This mends that where the rule says otherwise. */
static void judge_stalemates(const search *work, lg_color us)
{
    lg_value value = stalemate_value(work->solver, us);
    const lg_group_side *side = &work->group->side[us];
    for (uint32_t tile = 0; tile < work->group->tiles && value != LG_LOSS; tile++) {
        if (side->notes[tile].lost_at[0] != 0)
            continue;
        side->notes[tile].lost_at[0] = NEVER;
        for (int row = 0; row < LG_TILE_WORDS; row++) {
            lg_bitboard stuck = side->just_lost[0][tile].row[row];
            lg_bitboard won = value == LG_WIN ? stuck : 0;
            lg_wdl_bits_raise(&side->wdl[tile * LG_TILE_WORDS + row],
                              (lg_wdl_bits){{stuck, stuck, won, won}}, stuck);
            side->not_won[tile].row[row] &= ~won;
        }
    }
}

/* Turns what is decided into values: first those within fifty moves, and later the rest. */
static void record_values(void *context, uint32_t begin, uint32_t end)
{
    const search *work = context;
    bool is_early = work->solver->timer || work->ply <= LG_FIRST_SPOILED_PLY;
    lg_bitboard in_time = is_early ? ~(lg_bitboard)0 : 0;
    lg_bitboard final = work->has_spoiled_exits && in_time ? 0 : ~(lg_bitboard)0;
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        const lg_group_side *side = &work->group->side[us];
        for (uint32_t tile = begin; tile < end; tile++)
            for (int row = 0; row < LG_TILE_WORDS; row++) {
                lg_bitboard positions = work->group->positions[tile].row[row];
                lg_bitboard won = ~side->not_won[tile].row[row];
                lg_bitboard open = side->undecided[tile].row[row];
                lg_wdl_bits wdl = {{won | open, won | (open & final), won, won & in_time}};
                lg_wdl_bits_raise(&side->wdl[tile * LG_TILE_WORDS + row], wdl, positions);
            }
    }
}

/* Plays out plies from `first` until nothing changes, and returns false if `last` comes first. */
static bool run_plies(search *work, int first, int last)
{
    const lg_retrograde_options *options = &work->solver->options;
    const unsigned both = 3;
    unsigned won = both, lost = both;
    for (work->ply = first; won | lost; work->ply++) {
        if (work->ply > last)
            return false;
        if (work->group->tiles > TILES_PER_JOB && lg_cancelled(options->cancel)) {
            work->solver->failure = LG_ERROR_CANCELLED;
            return true;
        }
        unsigned newly_lost = run_pass(work, options->passes->find_losses, won);
        won = run_pass(work, options->passes->find_wins, lost);
        lost = newly_lost;
        if (work->ply < work->last_exit)
            won = lost = both;
    }
    return true;
}

static void run_dtm(search *work)
{
    for (int us = LG_WHITE; us <= LG_BLACK; us++)
        for (uint32_t tile = 0; tile < work->group->tiles; tile++)
            work->last_exit = lg_max(work->last_exit, work->group->side[us].notes[tile].last_exit);
    if (!run_plies(work, 1, UINT8_MAX))
        work->solver->failure = LG_ERROR_LIMIT;
    over_tiles(work, record_values);
}

static void run_dtz(search *work)
{
    if (!run_plies(work, 1, LG_FIFTY_MOVES))
        work->has_spoiled_exits = true;
    over_tiles(work, record_values);
    if (!work->has_spoiled_exits)
        return;
    if (!run_plies(work, LG_FIRST_SPOILED_PLY, LG_LAST_PLY))
        work->solver->failure = LG_ERROR_LIMIT;
    over_tiles(work, record_values);
}

static void solve_group(solver *solving, lg_group *group, uint32_t first_tile)
{
    size_t first_word = (size_t)first_tile * LG_TILE_WORDS;
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        group->side[us].wdl = solving->solution->values.wdl[us] + first_word;
        group->side[us].quiet = solving->solution->quiet[us] + first_word;
        group->side[us].distance = solving->solution->values.distance[us] + first_word * 64;
    }
    group->metric = solving->options.metric;
    search work = {.solver = solving, .group = group, .first_tile = first_tile};
    over_tiles(&work, start_tiles);
    unsigned stuck = run_pass(&work, solving->options.passes->find_losses, 3);
    for (int us = LG_WHITE; us <= LG_BLACK; us++)
        if (stuck >> us & 1)
            judge_stalemates(&work, us);
    if (solving->timer)
        run_dtm(&work);
    else
        run_dtz(&work);
}

static bool has_stage(const lg_layout *layout, uint32_t first_tile, int stage)
{
    lg_placement at;
    lg_bitboard occupied;
    if (!place_outer_men(layout, first_tile, lg_outer_pawns(layout), &at, &occupied))
        return false;
    for (int i = 0; i < lg_outer_pawns(layout); i++)
        stage -= steps_left(layout->man[i], at.of[i]);
    return stage >= 0 && stage <= MAX_PAWN_STEPS * (layout->pawns - lg_outer_pawns(layout));
}

static void solve_groups(void *context, int thread)
{
    solver *solving = context;
    lg_group *group = &solving->groups[thread];
    uint32_t groups = solving->layout->words / LG_TILE_WORDS / group->tiles;
    for (uint32_t i; (i = solving->next_group++) < groups && !solving->failure;)
        if (has_stage(solving->layout, i * group->tiles, solving->stage))
            solve_group(solving, group, i * group->tiles);
}

static void clear_words(void *context, uint32_t begin, uint32_t end)
{
    const lg_solved_class *solution = context;
    for (int us = LG_WHITE; us <= LG_BLACK; us++) {
        memset(solution->values.wdl[us] + begin, 0, (end - begin) * sizeof(lg_wdl_bits));
        memset(solution->quiet[us] + begin, 0, (end - begin) * sizeof(lg_bitboard));
    }
}

static const lg_passes *fastest_passes(void)
{
#ifdef __x86_64__
    if (lg_cpu_has(LG_CPU_AVX2))
        return lg_cpu_has(LG_CPU_AVX512) ? &lg_passes_avx512 : &lg_passes_avx2;
#endif
    return &lg_passes_portable;
}

bool lg_retrograde(lg_class key, const lg_successors *successors,
                   const lg_retrograde_options *options, lg_workspace *workspace,
                   lg_solved_class *solution, lg_error *error)
{
    lg_layout *layout = &solution->values.layout;
    lg_layout_init(layout, key);
    solver solving = {.options = *options, .solution = solution, .layout = layout};
    if (!options->passes)
        solving.options.passes = fastest_passes();
    if (!lg_workspace_reserve(workspace, lg_retrograde_memory(layout, options->threads)) ||
        (options->metric == LG_DTM &&
         !(solving.timer = lg_exit_timer_create(&solution->values, successors))) ||
        !lg_exits_add(&solving.exits, layout, successors, LG_WHITE, true, options->threads) ||
        !lg_exits_add(&solving.exits, layout, successors, LG_BLACK, true, options->threads)) {
        lg_exits_destroy(&solving.exits);
        free(solving.timer);
        return lg_fail_memory(error);
    }
    lg_plan_workspace(layout, options->threads, workspace->memory, solution, &solving.groups);
    lg_parallel_for(options->threads, layout->words, WORDS_PER_CLEARING, clear_words, solution);
    for (; solving.stage <= MAX_PAWN_STEPS * layout->pawns && !solving.failure; solving.stage++) {
        solving.next_group = 0;
        lg_run_parallel(lg_group_threads(layout, options->threads), solve_groups, &solving);
        if (lg_cancelled(options->cancel))
            solving.failure = LG_ERROR_CANCELLED;
    }
    lg_exits_destroy(&solving.exits);
    free(solving.timer);
    if (solving.failure == LG_ERROR_LIMIT)
        return lg_fail(error, LG_ERROR_LIMIT, "an ending lasts over %d plies",
                       options->metric == LG_DTM ? UINT8_MAX : LG_LAST_PLY);
    return !solving.failure || lg_fail_cancelled(error);
}
