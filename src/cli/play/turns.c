/* Asking the computer or a person for the session's next choice, and saying what came of it. */
#include "base/random.h"
#include "cli/output.h"
#include "cli/play/terminal.h"
#include "cli/signals.h"
#include "protocol/words.h"
#include "rules/captures.h"
#include "rules/names.h"
#include "session/pace.h"

#include <strings.h>

enum { LIST_WIDTH = 72 };

static lg_square square_named(const char *text)
{
    bool is_square =
        text[0] >= 'a' && text[0] <= 'h' && text[1] >= '1' && text[1] <= '8' && !text[2];
    return is_square ? lg_square_at(text[0] - 'a', text[1] - '1') : LG_NO_SQUARE;
}

void terminal_seat(terminal *self, lg_color color, bool is_computer)
{
    self->game.seats[color] = (seat){.rating = is_computer ? 0 : self->rating};
    if (is_computer)
        computer_take_seat(&self->game.seats[color], self->computer.options.level);
}

void terminal_reseat(terminal *self)
{
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        terminal_seat(self, color, self->game.seats[color].level);
}

void terminal_set_level(terminal *self, int level)
{
    self->computer.options.level = level;
    self->game.adapts = (adaptation){0};
    terminal_reseat(self);
}

void terminal_list_moves(terminal *self, const char *label)
{
    lg_move_list moves;
    session_choices(&self->game, &moves);
    int column = label ? printf("%s", label) : 0;
    for (int i = 0; i < moves.count; i++) {
        char san[LG_SAN_SIZE];
        lg_move_to_san(terminal_position(self), moves.moves[i], self->language, san);
        if (!label)
            prompt_offer(&self->input, san);
        else if (column > LIST_WIDTH)
            column = printf("\n  %s", san);
        else
            column += printf(" %s", san);
    }
    if (label)
        putchar('\n');
}

static bool picks_capturer(const terminal *self)
{
    return self->game.pending.capturer == LG_NO_SQUARE;
}

/* One for each capturer, or one for each piece that a pawn may become. */
static void list_options(const terminal *self, lg_move_list *options)
{
    session_choices(&self->game, options);
    lg_bitboard listed = 0;
    int kept = 0;
    for (int i = 0; i < options->count; i++) {
        lg_bitboard from = 1ULL << lg_move_from(options->moves[i]);
        if (!picks_capturer(self) || !(listed & from))
            options->moves[kept++] = options->moves[i];
        listed |= from;
    }
    options->count = kept;
}

static const char *option_name(const terminal *self, lg_move move, char name[32])
{
    lg_square from = lg_move_from(move);
    if (!picks_capturer(self))
        return lg_piece_name(lg_move_promotion(move));
    snprintf(name, 32, "the %s on %s", lg_piece_name(lg_piece_at(terminal_position(self), from)),
             lg_square_name(from));
    return name;
}

void terminal_list_options(const terminal *self)
{
    lg_move_list options;
    list_options(self, &options);
    puts(picks_capturer(self) ? "Choose which man takes it:" : "Choose what the pawn becomes:");
    for (int i = 0; i < options.count; i++)
        printf("  %d  %s\n", i + 1, option_name(self, options.moves[i], (char[32]){0}));
}

/* By its number, its square, its piece or its move. LG_NO_MOVE if none is meant. */
static lg_move option_meant(const terminal *self, const char *text)
{
    lg_move_list options;
    list_options(self, &options);
    const char *rest = text;
    int64_t number;
    if (take_integer(&rest, &number) && !*rest)
        return number >= 1 && number <= options.count ? options.moves[number - 1] : LG_NO_MOVE;
    for (int i = 0; i < options.count; i++)
        if (strcasecmp(text, option_name(self, options.moves[i], (char[32]){0})) == 0 ||
            (picks_capturer(self) && square_named(text) == lg_move_from(options.moves[i])))
            return options.moves[i];
    lg_move move;
    return session_read_move(&self->game, text, self->language, &move, &(refusal){0}) ? move
                                                                                      : LG_NO_MOVE;
}

/* After a choice, which has made a move unless it left another pending. */
static void tell(terminal *self, bool was_made, const refusal *why)
{
    const lg_game *game = &self->game.game;
    const seat *seats = self->game.seats;
    lg_square victim = self->game.pending.victim;
    lg_color turn = terminal_position(self)->turn, other = lg_opponent(turn);
    if (!was_made) {
        cli_report(&why->error);
        self->is_leaving = true;
    } else if (victim == LG_NO_SQUARE) {
        char text[LG_NUMBERED_SAN_SIZE + 1];
        int ply = game->plies - 1;
        lg_line_to_san(&game->positions[ply], &game->moves[ply], 1, self->language, text,
                       sizeof text);
        printf("%s plays %s\n", seats[other].level ? "Largesse" : lg_side_title(other), text);
        terminal_note_change(self);
    } else if (picks_capturer(self)) {
        if (seats[turn].level && !seats[other].level)
            board_print(game, &self->style);
        self->board_is_stale = false;
        printf("%s takes the %s on %s, and %s chooses with what.\n", lg_side_title(turn),
               lg_piece_name(lg_piece_at(terminal_position(self), victim)), lg_square_name(victim),
               lg_side_title(other));
    }
}

static void choose(terminal *self, lg_move move)
{
    refusal why;
    tell(self, session_choose(&self->game, move, lg_now_ms(), &why), &why);
}

void terminal_search(terminal *self, lg_line *best)
{
    search work;
    if (search_init(&work, &self->game, &self->computer.options, lg_now_ms())) {
        work.limits.move_time_ms = self->move_time_ms;
        lg_engine_configure(self->computer.engine, &work.options, NULL);
        cli_flush();
        search_run(&work, self->computer.engine, self->interrupt);
    }
    *best = work.best;
    search_destroy(&work);
}

/* Ctrl-C ends the sleep. */
static void take_a_moment(const terminal *self, lg_move move, int64_t began)
{
    int64_t time = pace_thinking_ms(&self->game, move, lg_mix((uint64_t)began));
    int64_t wait =
        began + (time < self->longest_pause_ms ? time : self->longest_pause_ms) - lg_now_ms();
    if (wait > 0 && !cli_interrupted())
        nanosleep(&(struct timespec){wait / 1000, wait % 1000 * 1000000}, NULL);
}

void terminal_computer_turn(terminal *self)
{
    int64_t began = lg_now_ms();
    lg_line best;
    terminal_search(self, &best);
    take_a_moment(self, best.moves[0], began);
    if (!cli_interrupted())
        choose(self, best.moves[0]);
}

void terminal_human_turn(terminal *self, const char *text)
{
    const lg_position *position = terminal_position(self);
    lg_square victim = square_named(text + (text[0] == 'x'));
    lg_move_list choices;
    session_choices(&self->game, &choices);
    lg_move move = choices.moves[0];
    refusal why;
    if (self->game.pending.victim != LG_NO_SQUARE) {
        if ((move = option_meant(self, text)) != LG_NO_MOVE)
            choose(self, move);
    } else if (position->rules.variant == LG_TAKEME && victim != LG_NO_SQUARE &&
               lg_compulsory_victims(position) >> victim & 1) {
        tell(self, session_name_victim(&self->game, victim, lg_now_ms(), &why), &why);
    } else if (text[0] ? session_read_move(&self->game, text, self->language, &move, &why)
                       : choices.count == 1) {
        choose(self, move);
    } else if (text[0] && why.fault == LG_FAULT_NOT_A_MOVE) {
        printf("\"%.40s\" is no move or command. Type \"help\" to see them.\n", text);
    } else if (text[0]) {
        printf("%.40s: %s\n", text, why.error.message);
    }
}
