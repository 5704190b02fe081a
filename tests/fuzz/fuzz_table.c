/* A forged table of rook against knight may give wrong answers, but probing it is safe. */
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <largesse/tables.h>

static void *folder;

static void remove_folder(void) { remove_scratch_folder(&folder); }

static void store(const uint8_t *data, size_t size)
{
    char path[LG_PATH_SIZE], *bytes = text_of(data, size);
    if (!folder)
        require(make_scratch_folder(&folder) == 0 && atexit(remove_folder) == 0);
    require(lg_path_format(path, NULL, "%s/tables/win", (char *)folder) &&
            lg_make_folders(path, NULL));
    require(lg_path_format(path, NULL, "%s/tables/win/RvN.table", (char *)folder));
    mend_checksum(bytes, size);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    free(bytes);
}

static void probe(lg_tables *tables, lg_square rook, lg_square knight, lg_color turn)
{
    lg_setup setup = {.turn = turn, .en_passant = LG_NO_SQUARE, .fullmove_number = 1};
    setup.men[LG_WHITE][LG_ROOK] = (lg_bitboard)1 << rook;
    setup.men[LG_BLACK][LG_KNIGHT] = (lg_bitboard)1 << knight;
    lg_position position;
    lg_ending ending;
    lg_ending_moves moves;
    if (lg_position_from_setup(&position, lg_rules_of(LG_ANTICHESS), &setup, NULL) == LG_SETUP_OK &&
        lg_tables_probe(tables, &position, &ending, &moves, NULL))
        require(moves.count > 0 && lg_is_legal(&position, moves.moves[0].move));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    store(data, size);
    lg_tables *tables = lg_tables_open(&(lg_tables_options){.folder = folder, .cache_mb = 1}, NULL);
    require(tables);
    for (int i = 0; i < 16; i++)
        probe(tables, i * 5 % 64, (i * 23 + 10) % 64, i % 2);
    lg_tables_close(tables);
    return 0;
}
