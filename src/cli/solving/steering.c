/* --steer and --steer-file. */
#include "cli/solving/solver.h"

#include <largesse/fen.h>

bool cli_solver_steer(cli_solver *self, const lg_position *position, lg_move move, lg_error *error)
{
    bool added = LG_ARRAY_PUSH(&self->steering, ((lg_steering){*position, move}), error);
    self->request.steering = self->steering.items;
    self->request.steering_count = self->steering.count;
    return added;
}

static bool steer_along(cli_solver *self, const char *line, lg_error *error)
{
    lg_game game = {0};
    bool ok = lg_game_init(&game, &self->position, error) &&
              (lg_game_play_text(&game, line, cli_language(self->args), error) ||
               lg_fail_within(error, "--steer"));
    for (int ply = 0; ok && ply < game.plies; ply++)
        ok = cli_solver_steer(self, &game.positions[ply], game.moves[ply], error);
    lg_game_destroy(&game);
    return ok;
}

/* Every variation is followed, and in each position the main reply is the one to try. */
static bool steer_by_game(cli_solver *self, const lg_pgn *pgn, lg_error *error)
{
    for (const lg_pgn_node *node = pgn->root; node;) {
        if (node->next) {
            if (!cli_solver_steer(self, &node->position, node->next->move, error))
                return false;
            node = node->next;
            continue;
        }
        while (node && !node->alternative)
            node = node->parent;
        node = node ? node->alternative : NULL;
    }
    return true;
}

static bool steer_by_file(cli_solver *self, const char *path, lg_error *error)
{
    const char *name;
    FILE *stream = cli_open_input(path, &name, error);
    if (!stream)
        return false;
    lg_pgn_options options = cli_pgn_options(self->args);
    options.rules = self->position.rules;
    lg_pgn_reader *reader = cli_pgn_reader(self->args, stream, name, &options, error);
    bool ok = reader != NULL;
    while (ok && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = lg_pgn_read(reader, error);
        ok = pgn && steer_by_game(self, pgn, error);
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    cli_close_input(stream);
    return ok;
}

/* The defender's moves steer nothing, so it does not matter which of them are ignored. */
static bool may_attack(const cli_solver *self, lg_color color)
{
    lg_question question = self->request.question;
    return question != (color == self->position.turn ? LG_ASK_LOSS : LG_ASK_WIN);
}

static bool warn_of_circles(const cli_solver *self, lg_error *error)
{
    lg_keymap heeded = {0};
    bool ok = lg_steer_as_asked(&heeded, &self->request, error);
    for (size_t i = 0; ok && i < self->steering.count; i++) {
        const lg_steering *step = &self->steering.items[i];
        const lg_position *position = &step->position;
        if (lg_steering_move(&heeded, position->key) || !may_attack(self, position->turn))
            continue;
        cli_fail(
            "%s: not steered to %s, as the defender could repeat the position",
            lg_position_to_short_fen(position, (char[LG_FEN_SIZE]){0}),
            lg_move_to_san(position, step->move, cli_language(self->args), (char[LG_SAN_SIZE]){0}));
        ok = lg_keymap_set(&heeded, position->key, step->move, error); /* so that it is told once */
    }
    lg_keymap_clear(&heeded);
    return ok;
}

bool cli_solver_read_steering(cli_solver *self, lg_error *error)
{
    const char *text;
    for (int i = 0; (text = cli_repeated(self->args, "steer", i)); i++)
        if (!steer_along(self, text, error))
            return false;
    for (int i = 0; (text = cli_repeated(self->args, "steer-file", i)); i++)
        if (!steer_by_file(self, text, error))
            return false;
    return warn_of_circles(self, error);
}
