#include "support/support.h"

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

/* Largesse castles only with a king on the e-file and a rook in the corner. */
static bool needs_chess960_castling(const char *id)
{
    return strstr(id, "xfen-") || strstr(id, "hside-rook");
}

static void check_suite(const char *name, lg_variant variant)
{
    char path[LG_PATH_SIZE], line[256];
    FILE *suite = fopen(shared_path(name, path), "r");
    assert_non_null(suite);
    lg_position position = position_of(variant, NULL);
    int checked = 0;
    bool left_out = false;
    while (fgets(line, sizeof line, suite)) {
        if (strncmp(line, "id ", 3) == 0 && (left_out = needs_chess960_castling(line)))
            print_message("SKIPPED: Chess960 castling in %s", line + 3);
        if (left_out)
            continue;
        if (strncmp(line, "epd ", 4) == 0)
            position = position_of(variant, line + 4);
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
