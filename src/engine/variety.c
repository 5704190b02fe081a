/*
 * Varying the openings at full strength. Half of the first moves are favoured, by lot, so the
 * search picks among those that it holds near equal, and never one that it knows to be much worse.
 * The favour is all or nothing: two draws from a range are seldom far enough apart to matter.
 */
#include "engine/search.h"
#include "proof/book.h"

enum { VARIED_MOVES = 6, MOST_BY_LOT = 40, MOST_BY_BOOK = 16 };

/* By the share of the replies that the book refutes. */
static int favour_by_book(lg_book *book, const lg_position *position)
{
    lg_move_list replies;
    int refuted = 0;
    if (!lg_book_leads_on(book, position))
        return 0;
    lg_legal_moves(position, &replies);
    for (int i = 0; i < replies.count; i++) {
        lg_position next = *position;
        lg_play(&next, replies.moves[i]);
        refuted += lg_book_probe(book, &next, NULL) == LG_WIN;
    }
    return refuted ? MOST_BY_BOOK * refuted / replies.count : 0;
}

/* Only a free choice on a clock: analysis, and a search by nodes alone, must stay repeatable. */
static bool may_vary(const search *shared)
{
    return shared->book && shared->options->seed && shared->options->lines <= 1 &&
           shared->budget.most != INT64_MAX && !shared->limits->depth && !shared->is_narrowed &&
           shared->allowed.count > 1;
}

void lg_vary_opening(search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    if (!may_vary(shared) || position->fullmove_number > VARIED_MOVES ||
        lg_count_men(position) < 32 - 2 * VARIED_MOVES)
        return;
    /* It fades, since each favour costs strength, and by the later moves the games have parted. */
    int by_lot = MOST_BY_LOT * (VARIED_MOVES + 1 - position->fullmove_number) / VARIED_MOVES;
    shared->favoured = shared->allowed;
    for (int i = 0; i < shared->favoured.count; i++) {
        lg_position next = *position;
        lg_play(&next, shared->favoured.moves[i]);
        lg_random random = {lg_mix(shared->game_seed) ^ next.key};
        shared->favours[i] =
            (uint8_t)(lg_random_below(&random, 2) * by_lot + favour_by_book(shared->book, &next));
    }
}
