/* cmocka, and what unit tests share. Whatever goes wrong in here fails the test. */
#pragma once

#include "base/file.h"
#include "base/random.h"

#include <largesse/game.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* For a call that fills `error`: a failure shows its message. */
#define assert_succeeds(call, error)                                                               \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", (error).message);                                                       \
    } while (0)

void assert_contains(const char *text, const char *part);

/* LG_NO_MOVE if there is none. */
lg_move random_move(const lg_position *position, lg_random *random);

/* For an lg_cancel. */
bool stop_at_once(void *context);

/* NULL is the start position. */
lg_position position_of(lg_variant variant, const char *fen);

/* From SAN or UCI. */
lg_move move_of(const lg_position *position, const char *text);

/* `moves` such as "e3 b5", played from position_of(). The caller destroys it. */
lg_game game_of(lg_variant variant, const char *fen, const char *moves);

/* A path in the checkout, such as "tests/samples/one.proof". Returns `path`. */
char *source_path(const char *name, char path[LG_PATH_SIZE]);

/* A path in ../shared, such as "data/tricky.perft". If it is absent, the test skips aloud. */
char *shared_path(const char *name, char path[LG_PATH_SIZE]);

/* A cmocka set-up and teardown, between which `*state` is the path of a new empty folder. */
int make_scratch_folder(void **state);
int remove_scratch_folder(void **state);
