/*
 * Plays the first moves of a game of antichess, lets the engine answer, and prints it as PGN.
 *
 *     cc first_moves.c $(pkg-config --cflags --libs largesse) -o first_moves
 *     ./first_moves "1. e3 b5"
 */
#include <largesse/largesse.h>

#include <stdio.h>

static bool answer(lg_game *game, lg_error *error)
{
    lg_engine_options options = lg_engine_defaults();
    lg_engine *engine = lg_engine_create(&options, error);
    if (!engine)
        return false;
    lg_line best;
    lg_engine_search(engine, game, &(lg_limits){.depth = 6}, NULL, &best);
    lg_engine_destroy(engine);
    return best.length == 0 || lg_game_play(game, best.moves[0], error);
}

static bool print(const lg_game *game, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_from_game(game, error);
    bool printed = pgn && lg_pgn_set_tag(pgn, "Annotator", lg_version(), error) &&
                   lg_pgn_write(pgn, LG_ENGLISH, stdout, error);
    lg_pgn_destroy(pgn);
    return printed;
}

int main(int argc, char **argv)
{
    lg_position start = lg_position_start(lg_rules_of(LG_ANTICHESS));
    lg_game game = {0};
    lg_error error;
    bool done = lg_game_init(&game, &start, &error) &&
                lg_game_play_text(&game, argc > 1 ? argv[1] : "", LG_ENGLISH, &error) &&
                answer(&game, &error) && print(&game, &error);
    lg_game_destroy(&game);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    return done ? 0 : 1;
}
