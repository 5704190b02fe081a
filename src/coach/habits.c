#include "coach/habits.h"

#include "base/compiler.h"

static int first_losing_ply(const lg_review *review, lg_color player)
{
    for (int ply = 0; ply < lg_min(review->game->plies, LG_HABIT_PLIES); ply++) {
        lg_mark mark = review->steps[ply].mark;
        if (review->game->positions[ply].turn == player &&
            (mark == LG_MARK_LOSING || mark == LG_MARK_RETURNED_WIN))
            return ply;
    }
    return -1;
}

bool lg_habits_add(lg_habits *habits, const lg_review *review, const char *const players[2],
                   lg_error *error)
{
    const lg_game *game = review->game;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        int ply = first_losing_ply(review, color);
        if (ply < 0 || !players[color])
            continue;
        lg_habit habit = {
            .start = game->positions[0],
            .lost = game->positions[ply + 1],
            .length = ply + 1,
            .refutation = lg_variation_move(&review->steps[ply + 1].verdict.line, 0),
            .games = 1,
            .punished = review->losing_ply == ply,
        };
        snprintf(habit.player, sizeof habit.player, "%s", players[color]);
        memcpy(habit.line, game->moves, (size_t)habit.length * sizeof(lg_move));
        if (!LG_ARRAY_PUSH(habits, habit, error))
            return false;
    }
    return true;
}

static int by_player_and_position(const void *first, const void *second)
{
    const lg_habit *a = first;
    const lg_habit *b = second;
    int order = strcmp(a->player, b->player);
    if (order == 0)
        order = memcmp(&a->lost.rules, &b->lost.rules, sizeof a->lost.rules);
    return order ? order : (a->lost.key > b->lost.key) - (a->lost.key < b->lost.key);
}

static int commonest_first(const void *first, const void *second)
{
    const lg_habit *a = first;
    const lg_habit *b = second;
    return a->games != b->games ? b->games - a->games : by_player_and_position(first, second);
}

void lg_habits_rank(lg_habits *habits, int least)
{
    if (habits->count == 0)
        return;
    qsort(habits->items, habits->count, sizeof(lg_habit), by_player_and_position);
    size_t kept = 0;
    for (size_t i = 0; i < habits->count;) {
        lg_habit joined = habits->items[i++];
        for (; i < habits->count && by_player_and_position(&joined, &habits->items[i]) == 0; i++) {
            joined.games += habits->items[i].games;
            joined.punished += habits->items[i].punished;
        }
        if (joined.games >= least)
            habits->items[kept++] = joined;
    }
    habits->count = kept;
    qsort(habits->items, kept, sizeof(lg_habit), commonest_first);
}
