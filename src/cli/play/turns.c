/* Making moves, with the choices that a capture in Take Me puts to each side. */
#include "cli/output.h"
#include "cli/play/sitting.h"
#include "cli/signals.h"
#include "notation/san_read.h"
#include "protocol/words.h"
#include "rules/captures.h"
#include "rules/names.h"

#include <string.h>
#include <strings.h>

enum { LIST_WIDTH = 72 };

static const lg_position *position_of(const sitting *self) { return lg_game_position(&self->game); }

static char *san_of(const sitting *self, lg_move move, char san[LG_SAN_SIZE])
{
    return lg_move_to_san(position_of(self), move, self->language, san);
}

static lg_square square_named(const char *text)
{
    bool is_square =
        text[0] >= 'a' && text[0] <= 'h' && text[1] >= '1' && text[1] <= '8' && !text[2];
    return is_square ? lg_square_at(text[0] - 'a', text[1] - '1') : LG_NO_SQUARE;
}

void sitting_list_moves(sitting *self, const char *label)
{
    lg_move_list moves;
    lg_legal_moves(position_of(self), &moves);
    int column = label ? printf("%s", label) : 0;
    for (int i = 0; i < moves.count; i++) {
        char san[LG_SAN_SIZE];
        san_of(self, moves.moves[i], san);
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

void sitting_search(sitting *self, const lg_move_list *only_moves, bool is_hint, lg_line *best)
{
    lg_engine_options options = self->computer.options;
    options.level = is_hint ? LG_MAX_LEVEL : options.level;
    lg_engine_configure(self->computer.engine, &options, NULL);
    lg_limits limits = {.move_time_ms = self->move_time_ms, .only_moves = only_moves};
    cli_flush();
    lg_engine_search(self->computer.engine, &self->game, &limits,
                     &(lg_search_hooks){.cancel = self->interrupt}, best);
}

/* One option for each capturer, or one for each piece that a pawn may become. */
static const char *option_name(const sitting *self, lg_move move, bool is_capturer, char name[32])
{
    lg_square from = lg_move_from(move);
    if (is_capturer)
        snprintf(name, 32, "the %s on %s", lg_piece_name(lg_piece_at(position_of(self), from)),
                 lg_square_name(from));
    else
        snprintf(name, 32, "%s", lg_piece_name(lg_move_promotion(move)));
    return name;
}

/* By its number, its square, its piece or its move. Returns -1 if none is meant. */
static int option_meant(const sitting *self, const char *text, const lg_move_list *options,
                        bool is_capturer)
{
    const char *rest = text;
    int64_t number;
    if (take_integer(&rest, &number) && !*rest)
        return number >= 1 && number <= options->count ? (int)number - 1 : -1;
    lg_move move;
    if (!lg_move_from_text(position_of(self), text, self->language, &move, NULL))
        move = LG_NO_MOVE;
    for (int i = 0; i < options->count; i++) {
        lg_move option = options->moves[i];
        char name[32];
        if (option == move || strcasecmp(text, option_name(self, option, is_capturer, name)) == 0 ||
            (is_capturer && square_named(text) == lg_move_from(option)))
            return i;
    }
    return -1;
}

/* LG_NO_MOVE if the player leaves instead. */
static lg_move ask_person(sitting *self, lg_color who, const lg_move_list *options,
                          bool is_capturer)
{
    for (;;) {
        puts(is_capturer ? "Choose which man takes it:" : "Choose what the pawn becomes:");
        for (int i = 0; i < options->count; i++) {
            char name[32];
            printf("  %d  %s\n", i + 1, option_name(self, options->moves[i], is_capturer, name));
        }
        const char *text = cli_flush() ? prompt_read(&self->input, lg_side_title(who)) : NULL;
        self->is_leaving = !text || strcasecmp(text, "quit") == 0;
        if (self->is_leaving)
            return LG_NO_MOVE;
        int meant = option_meant(self, text, options, is_capturer);
        if (meant >= 0)
            return options->moves[meant];
    }
}

static lg_move pick_capturer(sitting *self, lg_square victim, const lg_move_list *captures)
{
    lg_color mover = position_of(self)->turn, owner = lg_opponent(mover);
    if (self->is_computer[mover] && !self->is_computer[owner])
        board_print(&self->game, &self->style);
    printf("%s takes the %s on %s, and %s chooses with what.\n", lg_side_title(mover),
           lg_piece_name(lg_piece_at(position_of(self), victim)), lg_square_name(victim),
           lg_side_title(owner));
    if (self->is_computer[owner]) {
        lg_engine_configure(self->computer.engine, &self->computer.options, NULL);
        cli_flush();
        return lg_engine_choose_capturer(self->computer.engine, &self->game, victim,
                                         &(lg_limits){.move_time_ms = self->move_time_ms},
                                         &(lg_search_hooks){.cancel = self->interrupt});
    }
    lg_move_list one_each = {0};
    lg_bitboard listed = 0;
    for (int i = 0; i < captures->count; i++) {
        lg_bitboard origin = 1ULL << lg_move_from(captures->moves[i]);
        if (!(listed & origin))
            one_each.moves[one_each.count++] = captures->moves[i];
        listed |= origin;
    }
    return ask_person(self, owner, &one_each, true);
}

static lg_move pick_promotion(sitting *self, const lg_move_list *promotions)
{
    lg_color mover = position_of(self)->turn;
    if (promotions->count == 1)
        return promotions->moves[0];
    if (!self->is_computer[mover])
        return ask_person(self, mover, promotions, false);
    lg_line best;
    sitting_search(self, promotions, false, &best);
    return best.moves[0];
}

/* `names_victim_only` when the move merely stands for any capture of its victim. */
static lg_move settle_capture(sitting *self, lg_move move, bool names_victim_only)
{
    lg_square victim = lg_move_victim(position_of(self), move);
    lg_move_list captures;
    if (lg_owner_picks_capturer(position_of(self), move, &captures)) {
        lg_move picked = pick_capturer(self, victim, &captures);
        if (picked == LG_NO_MOVE)
            return picked;
        if (lg_move_from(picked) == lg_move_from(move) && !names_victim_only)
            return move;
        lg_keep_moves_from(&captures, lg_move_from(picked));
    } else if (names_victim_only) {
        lg_captures_of(position_of(self), victim, &captures);
    } else {
        return move;
    }
    return pick_promotion(self, &captures);
}

static void make_move(sitting *self, lg_move move, bool names_victim_only)
{
    if (!cli_interrupted())
        move = settle_capture(self, move, names_victim_only);
    if (move == LG_NO_MOVE || cli_interrupted())
        return;
    char text[LG_NUMBERED_SAN_SIZE + 1];
    lg_color mover = position_of(self)->turn;
    lg_line_to_san(position_of(self), &move, 1, self->language, text, sizeof text);
    lg_error error;
    if (!lg_game_play(&self->game, move, &error)) {
        cli_report(&error);
        self->is_leaving = true;
        return;
    }
    printf("%s plays %s\n", self->is_computer[mover] ? "Largesse" : lg_side_title(mover), text);
    sitting_note_change(self);
}

void sitting_computer_turn(sitting *self)
{
    lg_line best;
    sitting_search(self, NULL, false, &best);
    make_move(self, best.moves[0], false);
}

void sitting_human_turn(sitting *self, const char *text)
{
    const lg_position *position = position_of(self);
    lg_move_list moves;
    lg_square victim = square_named(text + (text[0] == 'x'));
    if (position->rules.variant == LG_TAKEME && victim != LG_NO_SQUARE &&
        lg_compulsory_victims(position) >> victim & 1) {
        lg_captures_of(position, victim, &moves);
        make_move(self, moves.moves[0], true);
        return;
    }
    lg_legal_moves(position, &moves);
    lg_move move = moves.moves[0];
    lg_error error;
    if (!text[0] && moves.count > 1)
        return;
    lg_move_fault fault =
        text[0] ? lg_read_typed_move(position, text, self->language, &move, &error) : LG_NO_FAULT;
    if (fault == LG_NO_FAULT)
        make_move(self, move, false);
    else if (fault == LG_FAULT_NOT_A_MOVE)
        printf("\"%.40s\" is no move or command. Type \"help\" to see them.\n", text);
    else
        printf("%.40s: %s\n", text, error.message);
}
