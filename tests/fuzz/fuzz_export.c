/* PGN as the table imports it. Whatever it accepts can be shown, and outlives an export. */
#include "fuzz/fuzz.h"

#include "table/export_form.h"
#include "table/names.h"
#include "table/records.h"
#include "table/views.h"

static void check_round_trip(const incoming *game)
{
    refusal why;
    lg_pgn *written = export_record(&game->kept, &why);
    require(written);
    char *text = lg_pgn_to_text(written, LG_ENGLISH, NULL);
    lg_pgn *read = record_from_text(text, &why);
    incoming copy;
    require(read && incoming_from_record(&copy, read, &why));
    require(!copy.kept.record == !game->kept.record);
    json_t *before = state_view(&game->kept.game, 1), *after = state_view(&copy.kept.game, 1);
    require(before && after);
    require(game->kept.record ? copy.fingerprint == game->fingerprint : json_equal(before, after));
    json_decref(json_pack("[oo]", before, after));
    stored_game_destroy(&copy.kept);
    lg_pgn_destroy(read);
    free(text);
    lg_pgn_destroy(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, size, "PGN", NULL, NULL);
    while (reader && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = lg_pgn_read(reader, NULL);
        incoming game;
        refusal why;
        if (pgn && incoming_from_record(&game, pgn, &why)) {
            char *key = name_key(game.kept.game.seats[LG_WHITE].name);
            require(key);
            free(key);
            check_round_trip(&game);
            stored_game_destroy(&game.kept);
        }
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    free(text);
    return 0;
}
