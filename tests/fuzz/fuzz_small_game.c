/* The body of a request for a small game. A move that the reply chooses is one that it lists. */
#include "fuzz/fuzz.h"

#include "api/api.h"
#include "support/fake_host.h"

static bool lists(const json_t *moves, const json_t *uci)
{
    for (size_t i = 0; i < json_array_size(moves); i++)
        if (json_equal(json_object_get(json_array_get(moves, i), "uci"), uci))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    fake_host *host = fake_host_create(0);
    api_request request = {0};
    fake_host_ask(host, &request, "POST", "/api/small-game", text);
    require(request.json && (request.status == 200 || request.status / 100 == 4));
    const json_t *chosen = json_object_get(request.json, "move");
    require(!json_is_string(chosen) || lists(json_object_get(request.json, "moves"), chosen));
    api_request_destroy(&request);
    fake_host_destroy(host);
    free(text);
    return 0;
}
