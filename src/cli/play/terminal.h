/* A session hosted in the terminal, and the parts of `play` that act on it. */
#pragma once

#include "base/clock.h"
#include "base/file.h"
#include "cli/arguments.h"
#include "cli/engine/own_engine.h"
#include "cli/play/board.h"
#include "cli/play/prompt.h"
#include "session/adaptive.h"
#include "session/computer.h"

typedef struct terminal {
    session game;
    own_engine computer; /* `options.level` is that of any seat that it has */
    int rating;          /* the player's, which the computer is told; 0 when unknown */
    int64_t move_time_ms;
    int64_t longest_pause_ms; /* 0 for a computer that moves at once */

    lg_language language;
    board_style style;
    prompt input;
    lg_cancel interrupt;
    bool board_is_stale, is_leaving;

    char kept_path[LG_PATH_SIZE]; /* where the game is kept after each move; empty for nowhere */
    bool is_kept;
} terminal;

static inline const lg_position *terminal_position(const terminal *self)
{
    return lg_game_position(&self->game.game);
}

/* turns.c */

/* Gives the computer that seat at the terminal's level, or else a person. */
void terminal_seat(terminal *self, lg_color color, bool is_computer);
void terminal_reseat(terminal *self);

/* The player's own choice, after which nothing is left to the table. */
void terminal_set_level(terminal *self, int level);

/* For the actor: as the computer, or at full strength for a person. Ctrl-C only cuts it short. */
void terminal_search(terminal *self, lg_line *best);
void terminal_computer_turn(terminal *self);

/* Makes the move or the choice that a person typed, or says why not. */
void terminal_human_turn(terminal *self, const char *text);

/* Prints the actor's moves after `label`, or with NULL offers them for completion. */
void terminal_list_moves(terminal *self, const char *label);

/* Prints what a pending capture in Take Me leaves to choose. */
void terminal_list_options(const terminal *self);

/* adapting.c */

/* Chooses for a new game, after the last one that was left to the table, and says why. */
void terminal_adapt(terminal *self);

/* Says how the game after this one will differ, and why. */
void terminal_explain_next(const terminal *self);

/* commands.c */

/* Says what is played, and against whom. */
void terminal_introduce(const terminal *self);

/* False if the line is no command. */
bool terminal_command(terminal *self, const char *line);
void terminal_offer_commands(terminal *self);

/* record.c */

/*
 * Takes the last game of a PGN file, with its players if this program saved it. `args` say how to
 * read a user's file, and are NULL for the one that `play` keeps.
 */
bool terminal_load(terminal *self, const char *path, const cli_args *args, refusal *why);

/* The last game of this variant that was left to the table and finished; false if there is none. */
bool terminal_load_last_adaptive(const terminal *self, session *last);

/* Adds the game to the end of a PGN file. */
bool terminal_save(const terminal *self, const char *path, lg_error *error);

/* After any change to the game: keeps it on disk, and has the board drawn again. */
void terminal_note_change(terminal *self);
