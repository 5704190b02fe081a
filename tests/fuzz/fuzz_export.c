/* PGN as the web app imports it. Whatever it accepts can be shown, and outlives an export. */
#include "fuzz/fuzz.h"

#include "session/export_form.h"
#include "session/names.h"
#include "session/records.h"
#include "session/views.h"
#include "support/fake_host.h"

static void check_round_trip(const incoming *game, const session_host *host)
{
    refusal why;
    lg_pgn *written = export_record(&game->game, &why);
    require(written);
    char *text = lg_pgn_to_text(written, LG_ENGLISH, NULL);
    lg_pgn *read = record_from_text(text, &why);
    incoming copy;
    require(read && export_read(&copy, read, host, &why));
    require(!copy.game.record == !game->game.record);
    json_t *before = view_state(&game->game, 1), *after = view_state(&copy.game, 1);
    require(before && after);
    require(game->game.record ? copy.fingerprint == game->fingerprint : json_equal(before, after));
    json_decref(json_pack("[oo]", before, after));
    session_destroy(&copy.game);
    lg_pgn_destroy(read);
    free(text);
    lg_pgn_destroy(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    fake_host *host = fake_host_create(0);
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, size, "PGN", NULL, NULL);
    while (reader && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = lg_pgn_read(reader, NULL);
        incoming game;
        refusal why;
        if (pgn && export_read(&game, pgn, &host->hooks, &why)) {
            char *key = name_key(game.game.seats[LG_WHITE].name);
            require(key);
            free(key);
            check_round_trip(&game, &host->hooks);
            session_destroy(&game.game);
        }
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    fake_host_destroy(host);
    free(text);
    return 0;
}
