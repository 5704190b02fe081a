/*
 * A forged table of rook against knight may give wrong answers, but probing it is safe. The input
 * is its file of values or, by its first bytes, that of its distances to the end.
 */
#include "fuzz/stored.h"
#include "support/endings.h"

static void probe(lg_tables *tables, lg_square rook, lg_square knight, lg_color turn)
{
    lg_setup setup = {.turn = turn, .en_passant = LG_NO_SQUARE, .fullmove_number = 1};
    setup.men[LG_WHITE][LG_ROOK] = (lg_bitboard)1 << rook;
    setup.men[LG_BLACK][LG_KNIGHT] = (lg_bitboard)1 << knight;
    lg_position position;
    lg_ending ending;
    lg_ending_moves moves;
    int dtm;
    if (lg_position_from_setup(&position, lg_rules_of(LG_ANTICHESS), &setup, NULL) != LG_SETUP_OK)
        return;
    if (lg_tables_probe(tables, &position, &ending, &moves, NULL))
        require(moves.count > 0 && lg_is_legal(&position, moves.moves[0].move));
    if (lg_tables_dtm(tables, &position, &dtm))
        require(abs(dtm) <= UINT8_MAX + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[LG_PATH_SIZE];
    bool is_dtm = size >= 5 && memcmp(data, "LGDTM", 5) == 0;
    store_input("tables/win", is_dtm ? "RvN.dtm" : "RvN.table", data, size, path);
    lg_tables *tables =
        lg_tables_open(&(lg_tables_options){.folder = scratch_folder(), .cache_mb = 1}, NULL);
    require(tables && (!is_dtm || lg_tables_build(tables, material_named("RvN"), NULL, NULL)));
    for (int i = 0; i < 16; i++)
        probe(tables, i * 5 % 64, (i * 23 + 10) % 64, i % 2);
    lg_tables_close(tables);
    (void)remove(path); /* unless the probe has found it forged, and done so */
    return 0;
}
