/*
 * Request bodies, one a line: the first sets a game up, and each later one is tried as every
 * action. Whatever comes of them is stored and read back as the same game.
 */
#include "fuzz/fuzz.h"

#include "base/compiler.h"
#include "session/views.h"
#include "support/fake_host.h"

static void check_round_trip(fake_host *host, const session *game)
{
    session copy;
    refusal why;
    require(store_load(&host->store, game->id, &copy, &why));
    copy.running_since = game->running_since;
    json_t *before = view_state(game, host->now), *after = view_state(&copy, host->now);
    require(json_equal(before, after));
    json_decref(json_pack("[oo]", before, after));
    session_destroy(&copy);
}

static void try_actions(fake_host *host, const session *game, json_t *fields)
{
    const char *const actions[] = {"moves", "offers", "answers", "resignation"};
    const char *const members[] = {"move", "offer", "accept", "resign"};
    for (int i = 0; i < LG_COUNT_OF(actions); i++) {
        if (!json_object_get(fields, members[i]))
            continue;
        lg_color by = json_object_get(fields, "other") ? lg_opponent(session_actor(game))
                                                       : session_actor(game);
        json_object_set_new(fields, "seat", json_string(game->seats[by].secret));
        char path[64];
        snprintf(path, sizeof path, "/api/games/%s/%s", game->id, actions[i]);
        api_request request = {.fields = json_incref(fields)};
        fake_host_ask(host, &request, "POST", path, "");
        require(request.json && (request.status == 200 || request.status / 100 == 4));
        require(request.status != REFUSED_BUSY && request.status != REFUSED_STORAGE);
        api_request_destroy(&request);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size), *rest = text;
    fake_host *host = fake_host_create(0);
    api_request request = {0};
    fake_host_ask(host, &request, "POST", "/api/games", strsep(&rest, "\n"));
    if (request.status == 200) {
        require(host->games.count == 1);
        const session *game = &host->games.open[0]->game;
        while (rest) {
            json_t *next = json_loads(strsep(&rest, "\n"), 0, NULL);
            try_actions(host, game, next);
            json_decref(next);
        }
        check_round_trip(host, game);
    }
    require(!host->told_unstored);
    api_request_destroy(&request);
    fake_host_destroy(host);
    free(text);
    return 0;
}
