#include "support/support.h"

#include <largesse/fen.h>

#include <stdlib.h>
#include <string.h>

/* Deeper counts are the benchmark's to check. */
enum { MOST_LINES = 5000000 };

static void counts_from_the_start(void **state)
{
    (void)state;
    lg_position antichess = position_of(LG_ANTICHESS, NULL), chess = position_of(LG_CHESS, NULL);
    assert_int_equal(lg_perft(&antichess, 0), 1);
    assert_int_equal(lg_perft(&antichess, 5), 2732672);
    assert_int_equal(lg_perft(&chess, 5), 4865609);
}

/* The chess suite has Chess960 positions, with their rights in X-FEN. */
static lg_position read_position(lg_variant variant, const char *fen)
{
    lg_setup setup;
    lg_position position;
    assert_true(lg_setup_from_fen(&setup, fen, NULL));
    setup.chess960 = true;
    assert_int_equal(lg_position_from_setup(&position, lg_rules_of(variant), &setup, NULL),
                     LG_SETUP_OK);
    return position;
}

static void check_suite(const char *name, lg_variant variant)
{
    char path[LG_PATH_SIZE], line[256];
    FILE *suite = fopen(shared_path(name, path), "r");
    assert_non_null(suite);
    lg_position position = position_of(variant, NULL);
    int checked = 0;
    while (fgets(line, sizeof line, suite)) {
        if (strncmp(line, "epd ", 4) == 0)
            position = read_position(variant, line + 4);
        if (strncmp(line, "perft ", 6) != 0)
            continue;
        char *rest;
        int depth = (int)strtol(line + 6, &rest, 10);
        uint64_t count = strtoull(rest, NULL, 10);
        if (count <= MOST_LINES) {
            assert_int_equal(lg_perft(&position, depth), count);
            checked++;
        }
    }
    fclose(suite);
    assert_true(checked > 20);
}

static void the_antichess_suite_matches(void **state)
{
    (void)state;
    check_suite("data/antichess.perft", LG_ANTICHESS);
}

static void the_chess_suite_matches(void **state)
{
    (void)state;
    check_suite("data/tricky.perft", LG_CHESS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_from_the_start),
        cmocka_unit_test(the_antichess_suite_matches),
        cmocka_unit_test(the_chess_suite_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
