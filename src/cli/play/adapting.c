/* The level and the odds when the player has named neither, and the reasons in words. */
#include "cli/play/terminal.h"

#include <largesse/starts.h>

#include <stdlib.h>

static void print_reason(adaptive_choice choice)
{
    int run = abs(choice.streak);
    const char *verb = choice.streak > 0 ? "won" : "lost";
    if (run == 0) {
        printf("After a draw, the next game is");
        return;
    }
    if (run == 1)
        printf("You %s", verb);
    else
        printf("You have %s %d in a row", verb, run);
    const char *way = choice.streak > 0 ? "harder" : "easier";
    if (choice.change * choice.streak > 0)
        printf(", so the next game is %s:", way);
    else
        printf(", but it gets no %s than", way);
}

static void explain(const session *game, adaptive_choice choice)
{
    int rung = choice.chosen.rung;
    print_reason(choice);
    printf(" level %d", choice.chosen.level);
    if (rung)
        printf(", with %s giving %s odds", rung > 0 ? "the computer" : "you",
               lg_odds_name(lg_odds_at(game->game.positions->rules.variant, abs(rung))));
    puts(".");
}

void terminal_explain_next(const terminal *self)
{
    if (is_adaptive(&self->game))
        explain(&self->game, adaptive_choose(&self->game, &self->game));
}

void terminal_adapt(terminal *self)
{
    session *game = &self->game, last = {0};
    bool has_last = terminal_load_last_adaptive(self, &last) && adaptive_follows(game, &last);
    if (has_last || self->rating) {
        adaptive_choice choice = adaptive_choose(game, has_last ? &last : NULL);
        adaptive_apply(game, choice);
        self->computer.options.level = choice.chosen.level;
        if (has_last)
            explain(game, choice);
    }
    session_destroy(&last);
}
