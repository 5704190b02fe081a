/* One sitting at the terminal: the game, who plays it, and the parts of `play` that act on it. */
#pragma once

#include "base/file.h"
#include "cli/arguments.h"
#include "cli/engine/own_engine.h"
#include "cli/play/board.h"
#include "cli/play/prompt.h"

#include <largesse/pgn.h>

typedef struct sitting {
    lg_game game;
    bool is_computer[2];
    lg_result agreed;    /* by resignation or agreement, or LG_ONGOING */
    own_engine computer; /* `options.level` is the game's level */
    int64_t move_time_ms;

    lg_language language;
    board_style style;
    prompt input;
    lg_cancel interrupt;
    bool board_is_stale, is_leaving;

    char kept_path[LG_PATH_SIZE]; /* where the game is kept after each move; empty for nowhere */
    bool is_kept;
} sitting;

static inline lg_result sitting_result(const sitting *self)
{
    return self->agreed != LG_ONGOING ? self->agreed : lg_game_outcome(&self->game).result;
}

/* turns.c */

/* Searches as the computer, or at full strength for a hint. Ctrl-C only cuts it short. */
void sitting_search(sitting *self, const lg_move_list *only_moves, bool is_hint, lg_line *best);
void sitting_computer_turn(sitting *self);

/* Plays the move that a person typed, or says why not. */
void sitting_human_turn(sitting *self, const char *text);

/* Prints the legal moves after `label`, or with NULL offers them for completion. */
void sitting_list_moves(sitting *self, const char *label);

/* commands.c */

/* False if the line is no command. */
bool sitting_command(sitting *self, const char *line);
void sitting_offer_commands(sitting *self);

/* record.c */

/*
 * Takes the last game of a PGN file, with its players if this program saved it. `args` say how to
 * read a user's file, and are NULL for the one that `play` keeps.
 */
bool sitting_load(sitting *self, const char *path, const cli_args *args, lg_error *error);

/* Adds the game to the end of a PGN file. */
bool sitting_save(const sitting *self, const char *path, lg_error *error);

/* After any change to the game: keeps it on disk, and has the board drawn again. */
void sitting_note_change(sitting *self);
