/*
 * Request bodies, one a line: the first sets a game up, and each later one is tried as every
 * action. Whatever comes of them is stored and read back as the same game.
 */
#include "fuzz/fuzz.h"

#include "base/compiler.h"
#include "table/actions.h"
#include "table/stored_form.h"
#include "table/terms.h"
#include "table/views.h"

static void check_round_trip(sitting *game)
{
    sitting_stop_clock(game, 1);
    game->declined = OFFER_NONE;
    json_t *terms = terms_to_stored(game), *progress = progress_to_stored(game);
    sitting copy;
    refusal why;
    stored_identity identity = {game->id, game->created, game->version};
    require(sitting_from_stored(&copy, identity, terms, progress, &why));
    json_t *before = state_view(game, 1), *after = state_view(&copy, 1);
    require(json_equal(before, after));
    json_decref(json_pack("[oooo]", terms, progress, before, after));
    sitting_destroy(&copy);
}

static void try_actions(sitting *game, const json_t *request)
{
    action *const actions[] = {action_move, action_offer, action_answer, action_resign};
    const char *const members[] = {"move", "offer", "accept", "resign"};
    for (int i = 0; i < LG_COUNT_OF(actions); i++) {
        lg_color by = json_object_get(request, "other") ? lg_opponent(sitting_actor(game))
                                                        : sitting_actor(game);
        deed doing = {.game = game, .by = by, .request = request, .now = 1};
        refusal why = {0};
        require(!json_object_get(request, members[i]) || actions[i](&doing, &why) || why.code);
        sitting_destroy(&doing.rematch);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size), *rest = text;
    json_t *request = json_loads(strsep(&rest, "\n"), 0, NULL);
    sitting game;
    refusal why;
    if (sitting_from_request(request, ORIGIN_HOST, &game, &why)) {
        while (rest) {
            json_t *next = json_loads(strsep(&rest, "\n"), 0, NULL);
            try_actions(&game, next);
            json_decref(next);
        }
        check_round_trip(&game);
        sitting_destroy(&game);
    }
    json_decref(request);
    free(text);
    return 0;
}
