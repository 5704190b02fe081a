/*
 * Times the search's probe on random four-man positions of every class, which is the worst case
 * for the processor's caches, beside listing the same positions' legal moves.
 *
 *   cc -O2 -Iinclude -Isrc bench/tables_probe.c build/liblargesse.a -lzstd -lxxhash -lm -pthread
 *   ./a.out DATA_FOLDER
 */
#include "base/random.h"

#include <largesse/tables.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { POSITIONS = 1 << 20, MEN = 4 };

static lg_position random_position(lg_random *random)
{
    lg_position position;
    lg_setup setup;
    do {
        setup = (lg_setup){.turn = lg_random_below(random, 2), .en_passant = LG_NO_SQUARE};
        for (int i = 0; i < MEN; i++)
            setup.men[i < 2 ? i : lg_random_below(random, 2)][lg_random_below(random, 6)] |=
                UINT64_C(1) << lg_random_below(random, 64);
    } while (lg_position_from_setup(&position, lg_rules_of(LG_ANTICHESS), &setup, NULL));
    return position;
}

static void report(const char *what, clock_t start)
{
    printf("%-28s %6.0f ns\n", what, (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / POSITIONS);
}

int main(int argc, char **argv)
{
    static lg_position positions[POSITIONS];
    lg_error error = {.message = "usage: tables_probe DATA_FOLDER"};
    lg_tables *tables =
        argc == 2 ? lg_tables_open(&(lg_tables_options){.folder = argv[1]}, &error) : NULL;
    if (!tables || !lg_tables_build_all(tables, MEN, NULL, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    lg_random random = {1};
    for (int i = 0; i < POSITIONS; i++)
        positions[i] = random_position(&random);

    for (int pass = 0; pass < 2; pass++) {
        clock_t start = clock();
        for (int i = 0; i < POSITIONS; i++)
            lg_tables_wdl(tables, &positions[i], MEN);
        report(pass ? "probe, pages unpacked" : "probe, unpacking every page", start);
    }
    lg_move_list moves;
    clock_t start = clock();
    for (int i = 0; i < POSITIONS; i++)
        lg_legal_moves(&positions[i], &moves);
    report("legal moves", start);
    lg_tables_close(tables);
    return EXIT_SUCCESS;
}
