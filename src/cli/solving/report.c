/* A solution, for a person or as JSON. */
#include "base/clock.h"
#include "cli/solving/solver.h"
#include "rules/names.h"
#include "json/answers.h"

#include <inttypes.h>

static double seconds_taken(const cli_solver *self)
{
    return (double)(lg_now_ms() - self->start_ms) / 1000;
}

static void print_value(const cli_solver *self, const lg_solution *solution)
{
    const lg_position *position = &self->position;
    const char *us = lg_side_title(position->turn);
    const char *them = position->turn == LG_WHITE ? "Black" : "White";
    if (solution->value == LG_DRAW && !solution->proof)
        puts("A draw by the search alone, not verified: its proof was too large for the limits.");
    else if (solution->value == LG_DRAW)
        puts("A draw: neither side can force a win.");
    else if (solution->value != LG_UNKNOWN)
        printf("%s wins.\n", solution->value == LG_WIN ? us : them);
    else if (solution->cannot_win || solution->cannot_lose)
        printf("%s cannot force a win. Whether %s can is unknown.\n",
               solution->cannot_win ? us : them, solution->cannot_win ? them : us);
    else if (self->stage == LG_STAGE_VERIFYING)
        puts("Unknown: the search had a result, but stopped before the verifier accepted it.");
    else
        puts("Unknown: the search stopped before it had a proof.");
}

static void print_length(const lg_position *position, const lg_solution *solution)
{
    printf("It takes %d plies, ending by %s's move %d. %s\n", solution->plies,
           (position->turn + solution->plies) % 2 ? "White" : "Black",
           position->fullmove_number + (position->turn + solution->plies - 1) / 2,
           solution->is_quickest ? "No win is quicker."
                                 : "Only a win by stalemate could be quicker.");
}

static void print_rule(const cli_solver *self, const lg_solution *solution)
{
    bool is_off = cli_fifty_moves_off(self->args);
    lg_color us = self->position.turn;
    if (self->other_value == LG_UNKNOWN || self->other_value == solution->value) {
        if (is_off)
            puts("That is without the fifty-move rule.");
    } else if (is_off) {
        puts("That is without the fifty-move rule, which would make it a draw.");
    } else {
        printf("The fifty-move rule decides that: with --fifty-moves off, %s wins.\n",
               lg_side_title(self->other_value == LG_WIN ? us : lg_opponent(us)));
    }
}

static json_t *rule_to_json(const cli_solver *self, const lg_solution *solution)
{
    bool decides = self->other_value != LG_UNKNOWN && self->other_value != solution->value;
    return json_pack("{so* so*}", "fifty_moves",
                     cli_fifty_moves_off(self->args) ? json_false() : NULL,
                     "depends_on_fifty_moves", decides ? json_true() : NULL);
}

void cli_solver_print(const cli_solver *self, const lg_solution *solution)
{
    if (cli_given(self->args, "json")) {
        cli_print_json(json_joined(solution_to_json(solution, seconds_taken(self)),
                                   rule_to_json(self, solution)));
        return;
    }
    char line[LG_MAX_SOLUTION_LINE * LG_NUMBERED_SAN_SIZE + 1];
    print_value(self, solution);
    print_rule(self, solution);
    if (solution->length > 0)
        puts(lg_line_to_san(&self->position, solution->line, solution->length,
                            cli_language(self->args), line, sizeof line));
    if (solution->plies)
        print_length(&self->position, solution);
    else if (self->request.shortest && self->stage != LG_STAGE_SEARCHING &&
             solution->value != LG_DRAW && solution->proof)
        puts("The quickest win is unknown.");
    if (solution->proof_size)
        printf("Verified proof of %" PRIu64 " positions; ", solution->proof_size);
    printf("%" PRIu64 " nodes in %.2f s\n", solution->nodes, seconds_taken(self));
}
