/* What a player can type besides a move. */
#include "base/compiler.h"
#include "cli/play/terminal.h"
#include "cli/signals.h"
#include "protocol/words.h"
#include "rules/names.h"

#include <largesse/fen.h>
#include <largesse/starts.h>

#include <stdlib.h>
#include <strings.h>

enum { PLIES_A_ROW = 8 };

void terminal_introduce(const terminal *self)
{
    const lg_position *start = self->game.game.positions;
    lg_odds odds;
    lg_color giver;
    lg_variant variant = start->rules.variant;
    printf("The game is %s", variant == LG_TAKEME   ? "Take Me"
                             : variant == LG_CODRUS ? "Codrus"
                                                    : lg_variant_name(variant));
    if (lg_odds_identify(start, &odds, &giver) && odds != LG_ODDS_NONE)
        printf(", and %s gives %s odds", lg_side_title(giver), lg_odds_name(odds));
    if (adaptive_is_possible(&self->game))
        printf(". You play %s against level %d",
               lg_side_title(lg_opponent(adaptive_computer(&self->game))),
               self->computer.options.level);
    puts(".");
}

static bool goes_on(const terminal *self)
{
    if (session_result(&self->game) != LG_ONGOING)
        puts("The game is over.");
    return session_result(&self->game) == LG_ONGOING;
}

static void on_hint(terminal *self)
{
    if (!goes_on(self))
        return;
    lg_line best;
    terminal_search(self, &best);
    cli_clear_interrupt();
    char san[LG_SAN_SIZE], score[SCORE_TEXT_SIZE];
    printf("Try %s", lg_move_to_san(terminal_position(self), best.moves[0], self->language, san));
    bool has_score = session_actor(&self->game) == terminal_position(self)->turn;
    printf(has_score ? " (%s).\n" : ".\n", score_in_words(&best.score, score));
}

/* Here nobody need agree, and a resignation or an agreed draw can be taken back too. */
static void on_undo(terminal *self)
{
    session *game = &self->game;
    lg_color turn = terminal_position(self)->turn;
    lg_color last = game->pending.victim != LG_NO_SQUARE ? turn : lg_opponent(turn);
    lg_color by = game->seats[last].level ? lg_opponent(last) : last;
    if (game->ending) {
        game->ending = ENDING_NONE;
    } else if (!game->seats[by].level && session_can_take_back(game, by)) {
        session_take_back(game, by, lg_now_ms());
    } else {
        puts("There is no move of yours to take back.");
        return;
    }
    terminal_note_change(self);
}

static void on_new(terminal *self)
{
    session next;
    refusal why;
    self->game.agreed_rematch = (offer){.start = self->game.game.positions[0]};
    if (!session_begin_rematch(&self->game, &next, NULL, &why)) {
        puts(why.error.message);
        return;
    }
    session_destroy(&self->game);
    self->game = next;
    if (is_adaptive(&next)) {
        self->computer.options.level = next.seats[adaptive_computer(&next)].level;
        terminal_introduce(self);
    }
    lg_engine_new_game(self->computer.engine);
    terminal_note_change(self);
}

static void on_resign(terminal *self)
{
    if (goes_on(self) &&
        session_resign(&self->game, session_actor(&self->game), lg_now_ms(), &(refusal){0}))
        terminal_note_change(self);
}

static void on_draw(terminal *self)
{
    session *game = &self->game;
    lg_color by = session_actor(game), other = lg_opponent(by);
    refusal why;
    lg_line best;
    if (!goes_on(self))
        return;
    /* In a game that was loaded the computer has no opinion yet. */
    if (game->seats[other].level && by == terminal_position(self)->turn) {
        terminal_search(self, &best);
        cli_clear_interrupt();
        game->computer_centipawns = -best.score.centipawns;
    }
    if (session_offer(game, &(offer){OFFER_DRAW, by}, lg_now_ms(), &why) && game->offer.kind) {
        puts("Do you accept a draw?");
        const char *answer = prompt_read(&self->input, lg_side_title(other));
        session_answer(game, other, answer && (answer[0] == 'y' || answer[0] == 'Y'), lg_now_ms(),
                       &why);
    }
    if (game->ending)
        terminal_note_change(self);
    else
        printf("%s plays on.\n", game->seats[other].level ? "Largesse" : lg_side_title(other));
}

static void on_save(terminal *self, const char *argument)
{
    const char *name = argument[0] ? argument : "largesse.pgn", *home = getenv("HOME");
    bool is_at_home = home && name[0] == '~' && name[1] == '/';
    char path[LG_PATH_SIZE];
    lg_error error;
    if (lg_path_format(path, &error, "%s%s", is_at_home ? home : "", name + is_at_home) &&
        terminal_save(self, path, &error))
        printf("Saved in %s.\n", path);
    else
        printf("Not saved: %s\n", error.message);
}

static void on_level(terminal *self, const char *argument)
{
    int64_t level;
    if (take_integer(&argument, &level) && level >= LG_MIN_LEVEL && level <= LG_MAX_LEVEL)
        terminal_set_level(self, (int)level);
    printf("The level is %d. Levels run from %d to %d.\n", self->computer.options.level,
           LG_MIN_LEVEL, LG_MAX_LEVEL);
}

static void on_history(terminal *self)
{
    const lg_game *game = &self->game.game;
    char row[PLIES_A_ROW * LG_NUMBERED_SAN_SIZE + 1];
    if (game->plies == 0)
        puts("No move has been played.");
    for (int ply = 0; ply < game->plies; ply += PLIES_A_ROW)
        puts(lg_line_to_san(&game->positions[ply], &game->moves[ply],
                            lg_min(PLIES_A_ROW, game->plies - ply), self->language, row,
                            sizeof row));
}

static void on_rules(terminal *self)
{
    static const char *const twists[] = {
        [LG_ANTICHESS] = "Lose all your men to win. There is no castling.",
        [LG_GIVEAWAY] = "Lose all your men to win. You may castle.",
        [LG_SUICIDE] = "Lose all your men to win. There is no castling.",
        [LG_TAKEME] = ("Lose all your men to win. Name the man that you take (\"xd5\"):\n"
                       "if several can take it, its owner chooses which does."),
        [LG_CODRUS] = "Lose your king to win. You may castle.",
    };
    static const char *const stalemates[] = {
        [LG_STALEMATE_WIN] = "you win",
        [LG_STALEMATE_FEWER] = "the side with fewer men wins",
        [LG_STALEMATE_JOINT] = "you win if you have fewer men, and otherwise draw",
        [LG_STALEMATE_DRAW] = "the game is drawn",
    };
    lg_rules rules = terminal_position(self)->rules;
    if (rules.variant == LG_CHESS)
        puts("Ordinary chess: checkmate the king to win.");
    else
        printf("%s\nIf you can capture, you must. There is no check, and a pawn may%s become a "
               "king.\nIf you have no move, %s.\n",
               twists[rules.variant], rules.variant == LG_CODRUS ? " not" : "",
               stalemates[rules.stalemate]);
}

static void on_fen(terminal *self)
{
    char fen[LG_FEN_SIZE];
    puts(lg_position_to_fen(terminal_position(self), fen));
}

static void on_flip(terminal *self)
{
    self->style.bottom = lg_opponent(self->style.bottom);
    self->board_is_stale = true;
}

static void on_moves(terminal *self) { terminal_list_moves(self, "Legal moves:"); }
static void on_board(terminal *self) { self->board_is_stale = true; }
static void on_quit(terminal *self) { self->is_leaving = true; }
static void on_help(terminal *self);

static const struct {
    const char *name, *help;
    void (*run)(terminal *self);
    const char *argument;
    void (*run_with)(terminal *self, const char *argument);
} commands[] = {
    {"hint", "suggest a move", .run = on_hint},
    {"undo", "take back your last move", .run = on_undo},
    {"moves", "list the legal moves", .run = on_moves},
    {"history", "list the moves so far", .run = on_history},
    {"board", "draw the board again", .run = on_board},
    {"flip", "turn the board round", .run = on_flip},
    {"fen", "show the position as FEN", .run = on_fen},
    {"rules", "explain this game", .run = on_rules},
    {"level", "change the computer's level", .argument = "N", .run_with = on_level},
    {"save", "add the game to a PGN file", .argument = "[FILE]", .run_with = on_save},
    {"draw", "offer a draw", .run = on_draw},
    {"resign", "give the game up", .run = on_resign},
    {"new", "play again", .run = on_new},
    {"help", "show this list", .run = on_help},
    {"quit", "leave", .run = on_quit},
};

static void on_help(terminal *self)
{
    (void)self;
    puts("Type a move, such as e3, Bxb5, e2e3 or a8=K. Tab completes it,\n"
         "and Enter alone plays a forced one.");
    for (int i = 0; i < LG_COUNT_OF(commands); i++) {
        int width =
            printf("  %s %s", commands[i].name, commands[i].argument ? commands[i].argument : "");
        printf("%*s%s\n", 15 - width, "", commands[i].help);
    }
}

bool terminal_command(terminal *self, const char *line)
{
    char word[WORD_SIZE];
    take_word(&line, word);
    for (int i = 0; i < LG_COUNT_OF(commands); i++) {
        if (strcasecmp(word, commands[i].name) != 0)
            continue;
        if (commands[i].run)
            commands[i].run(self);
        else
            commands[i].run_with(self, skip_spaces(line));
        return true;
    }
    return false;
}

void terminal_offer_commands(terminal *self)
{
    for (int i = 0; i < LG_COUNT_OF(commands); i++)
        prompt_offer(&self->input, commands[i].name);
}
