#include "tablebase/exits.h"

#include "base/threads.h"
#include "rules/attacks.h"

#include <stdlib.h>

enum { EVERY_MAN = (1 << LG_TABLES_MAX_MEN) - 1 };

static uint32_t view_words(const lg_layout *layout) { return 1U << 6 * (layout->men - 2); }

/* A pawn of the side that has just moved may stand on its last rank, to promote. */
static lg_bitboard squares_after_move(lg_man man, lg_color mover)
{
    return lg_man_squares(man) | (man.color == mover ? lg_relative_rank(mover, 7) : 0);
}

typedef struct view_job {
    lg_conversion conversion;
    lg_wdl_bits *view;
} view_job;

static void fill_view(void *context, uint32_t begin, uint32_t end)
{
    const view_job *job = context;
    const lg_conversion *conversion = &job->conversion;
    const lg_layout *layout = conversion->layout;
    for (uint32_t index = begin; index < end; index++) {
        lg_placement at = {{0}};
        lg_bitboard occupied = 0;
        bool possible = true;
        int promoting = 0;
        uint32_t digits = index;
        for (int i = layout->men - 1; i >= 0; i--) {
            if (i == conversion->victim || i == conversion->ranging)
                continue;
            at.of[i] = (lg_square)(digits & 63);
            digits >>= 6;
            possible &=
                lg_has(squares_after_move(layout->man[i], conversion->mover) & ~occupied, at.of[i]);
            promoting += !lg_has(lg_man_squares(layout->man[i]), at.of[i]);
            occupied |= lg_bit(at.of[i]);
        }
        lg_man ranging = layout->man[conversion->ranging];
        lg_bitboard wanted =
            promoting ? lg_man_squares(ranging) : squares_after_move(ranging, conversion->mover);
        job->view[index] = possible && promoting <= 1
                               ? lg_conversion_wdl(conversion, &at, wanted & ~occupied)
                               : (lg_wdl_bits){{0}};
    }
}

bool lg_exits_add(lg_exits *exits, const lg_layout *layout, const lg_successors *successors,
                  lg_color us, bool pushes, int threads)
{
    int last = layout->men - 1;
    exits->layout = layout;
    if (pushes)
        lg_conversion_init(&exits->promotions[us], layout, successors, us, LG_NO_VICTIM, last);
    if (lg_class_army_size(layout->key, !us) == 1)
        return true;
    /* One view for each victim but the last man, and one for each man that can take him. */
    lg_wdl_bits *unused = exits->memory[us] =
        malloc(sizeof *unused * view_words(layout) * (size_t)last);
    if (!unused)
        return false;
    for (int victim = 0; victim <= last; victim++) {
        view_job job = {.view = NULL};
        for (int capturer = 0; capturer <= last; capturer++) {
            if (layout->man[capturer].color != us || layout->man[victim].color == us)
                continue;
            if (!job.view || victim == last) {
                job.view = unused;
                unused += view_words(layout);
                lg_conversion_init(&job.conversion, layout, successors, us, victim,
                                   victim == last ? capturer : last);
                lg_parallel_for(threads, view_words(layout), LG_WORDS_PER_JOB, fill_view, &job);
            }
            exits->after_capture[victim][capturer] = job.view;
        }
    }
    return true;
}

void lg_exits_destroy(lg_exits *exits)
{
    free(exits->memory[LG_WHITE]);
    free(exits->memory[LG_BLACK]);
}

LG_INLINE void add_capture(lg_exit_set *set, const lg_exits *exits, const lg_word *word,
                           int capturer, int victim, lg_bitboard where)
{
    set->capturing |= where;
    const lg_wdl_bits *view = exits->after_capture[victim][capturer];
    if (!view || !where)
        return;
    int last = exits->layout->men - 1, ranging = victim == last ? capturer : last;
    uint32_t index = 0;
    for (int i = 0; i < last; i++)
        if (i != victim && i != ranging)
            index = index << 6 | (uint32_t)word->at.of[i == capturer ? victim : i];
    lg_wdl_bits_raise(&set->best,
                      capturer == last ? lg_wdl_bits_broadcast(view[index], word->at.of[victim])
                                       : view[index],
                      where);
}

/* `capturers` and `victims` are sets of men. */
LG_INLINE lg_exit_set captures_among(const lg_exits *exits, lg_color us, const lg_word *word,
                                     unsigned capturers, unsigned victims)
{
    const lg_man *man = exits->layout->man;
    const lg_square *at = word->at.of;
    int last = exits->layout->men - 1;
    lg_exit_set set = {.any = 0};
    for (int capturer = 0; capturer <= last; capturer++) {
        if (man[capturer].color != us || !(capturers >> capturer & 1))
            continue;
        lg_piece piece = man[capturer].piece;
        lg_bitboard attacks =
            capturer == last ? 0 : lg_man_attacks(us, piece, at[capturer], word->occupied);
        for (int victim = 0; victim <= last; victim++) {
            if (man[victim].color == us || !(victims >> victim & 1))
                continue;
            lg_bitboard where = 0;
            if (capturer == last)
                where = lg_man_attacks(!us, piece, at[victim], word->occupied);
            else if (victim == last)
                where = attacks;
            else if (lg_has(attacks, at[victim]))
                where = ~lg_between[at[capturer]][at[victim]];
            add_capture(&set, exits, word, capturer, victim, where & word->positions);
        }
    }
    set.any = set.capturing;
    return set;
}

lg_exit_set lg_captures(const lg_exits *exits, lg_color us, const lg_word *word)
{
    return captures_among(exits, us, word, EVERY_MAN, EVERY_MAN);
}

/* The positions after a pawn has gone a step further, where it finds that square empty. */
static lg_word advanced(const lg_layout *layout, const lg_word *word, int pawn)
{
    lg_color us = layout->man[pawn].color;
    lg_word next = *word;
    if (pawn == layout->men - 1) {
        next.positions = lg_forward(us, word->positions) & ~word->occupied;
        return next;
    }
    lg_square to = next.at.of[pawn] += lg_pawn_step(us);
    next.occupied ^= lg_bit(word->at.of[pawn]) | lg_bit(to);
    next.positions = lg_has(word->occupied, to) ? 0 : word->positions & ~lg_bit(to);
    return next;
}

/* Takes facts about the positions before a pawn's step to those after it, or for -1 back. */
static lg_bitboard carried(const lg_layout *layout, int pawn, int ranks, lg_bitboard set)
{
    if (pawn != layout->men - 1)
        return set;
    return lg_forward(ranks > 0 ? layout->man[pawn].color : !layout->man[pawn].color, set);
}

static lg_wdl_bits carried_wdl(const lg_layout *layout, int pawn, int ranks, lg_wdl_bits wdl)
{
    for (int grade = 0; grade < LG_GRADES; grade++)
        wdl.reaching[grade] = carried(layout, pawn, ranks, wdl.reaching[grade]);
    return wdl;
}

/*
 * The opponent's WDL after a double step, from `once` to `twice`. Capturing en passant is
 * capturing the pawn as if it had stopped at `once`; where any pawn can, some capture is forced.
 */
static lg_wdl_bits after_double_step(const lg_exits *exits, const lg_values *values, int pawn,
                                     const lg_word *once, const lg_word *twice)
{
    const lg_layout *layout = exits->layout;
    lg_color them = !layout->man[pawn].color;
    lg_wdl_bits stored = values->wdl[them][lg_word_under(layout, &twice->at, 0)];
    lg_exit_set passing = captures_among(exits, them, once, (1U << layout->pawns) - 1, 1U << pawn);
    if (!passing.any)
        return stored;
    lg_bitboard forced = carried(layout, pawn, 1, passing.any);
    lg_wdl_bits wdl = lg_captures(exits, them, twice).best;
    lg_wdl_bits_raise(&wdl, carried_wdl(layout, pawn, 1, passing.best), forced);
    lg_wdl_bits_raise(&wdl, stored, ~forced);
    return wdl;
}

/* Where the pawn stands on `rank`, as its own side counts. */
static lg_bitboard on_rank(const lg_layout *layout, const lg_word *word, int pawn, int rank)
{
    lg_bitboard squares = lg_relative_rank(layout->man[pawn].color, rank);
    if (pawn == layout->men - 1)
        return word->positions & squares;
    return lg_has(squares, word->at.of[pawn]) ? word->positions : 0;
}

static void add_pushes(lg_exit_set *set, const lg_exits *exits, const lg_values *values, int pawn,
                       const lg_word *word)
{
    const lg_layout *layout = exits->layout;
    lg_color us = layout->man[pawn].color;
    lg_word once = advanced(layout, word, pawn);
    if (!once.positions)
        return;
    lg_wdl_bits best = {{0}};
    lg_bitboard promoting = on_rank(layout, &once, pawn, 7);
    if (promoting)
        best = lg_conversion_wdl(&exits->promotions[us], &once.at, promoting);
    if (once.positions & ~promoting)
        lg_wdl_bits_raise(&best,
                          lg_wdl_bits_flipped(values->wdl[!us][lg_word_under(layout, &once.at, 0)]),
                          once.positions & ~promoting);
    lg_bitboard pushed = carried(layout, pawn, -1, once.positions);

    once.positions = on_rank(layout, &once, pawn, 2);
    if (once.positions) {
        lg_word twice = advanced(layout, &once, pawn);
        lg_wdl_bits wdl =
            lg_wdl_bits_flipped(after_double_step(exits, values, pawn, &once, &twice));
        lg_wdl_bits_raise(&best, carried_wdl(layout, pawn, -1, wdl),
                          carried(layout, pawn, -1, twice.positions));
    }
    lg_wdl_bits_raise(&set->best, carried_wdl(layout, pawn, -1, best), pushed);
    set->any |= pushed;
}

lg_exit_set lg_all_exits(const lg_exits *exits, const lg_values *values, lg_color us,
                         const lg_word *word)
{
    lg_exit_set set = lg_captures(exits, us, word);
    lg_word quiet = *word;
    quiet.positions &= ~set.capturing;
    for (int pawn = 0; pawn < exits->layout->pawns && quiet.positions; pawn++)
        if (exits->layout->man[pawn].color == us)
            add_pushes(&set, exits, values, pawn, &quiet);
    return set;
}
