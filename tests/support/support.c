#include "support/support.h"

#include <largesse/fen.h>
#include <largesse/san.h>

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

lg_move random_move(const lg_position *position, lg_random *random)
{
    lg_move_list moves;
    lg_legal_moves(position, &moves);
    return moves.count ? moves.moves[lg_random_below(random, moves.count)] : LG_NO_MOVE;
}

bool stop_at_once(void *context)
{
    (void)context;
    return true;
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text ? text : "(null)");
}

lg_position position_of(lg_variant variant, const char *fen)
{
    lg_position position = lg_position_start(lg_rules_of(variant));
    lg_error error;
    if (fen)
        assert_succeeds(lg_position_from_fen(&position, lg_rules_of(variant), fen, &error), error);
    return position;
}

lg_move move_of(const lg_position *position, const char *text)
{
    lg_move move = LG_NO_MOVE;
    lg_error error;
    assert_succeeds(lg_move_from_text(position, text, LG_ENGLISH, &move, &error), error);
    return move;
}

lg_game game_of(lg_variant variant, const char *fen, const char *moves)
{
    lg_position start = position_of(variant, fen);
    lg_game game;
    lg_error error;
    assert_succeeds(lg_game_init(&game, &start, &error), error);
    assert_succeeds(lg_game_play_text(&game, moves, LG_ENGLISH, &error), error);
    return game;
}

char *source_path(const char *name, char path[LG_PATH_SIZE])
{
    assert_true(lg_path_format(path, NULL, "%s/%s", SOURCE_FOLDER, name));
    return path;
}

char *shared_path(const char *name, char path[LG_PATH_SIZE])
{
    assert_true(lg_path_format(path, NULL, "%s/../shared/%s", SOURCE_FOLDER, name));
    if (access(path, R_OK) != 0) {
        print_message("SKIPPED: ../shared/%s is absent\n", name);
        skip();
    }
    return path;
}

int make_scratch_folder(void **state)
{
    const char *parent = getenv("TMPDIR");
    char path[LG_PATH_SIZE];
    if (!lg_path_format(path, NULL, "%s/largesse-XXXXXX", parent ? parent : "/tmp") ||
        !mkdtemp(path))
        return -1;
    *state = strdup(path);
    return *state ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int remove_scratch_folder(void **state)
{
    int status = nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return status;
}
