/* An export's club. Whatever is accepted can be shown, paired, renamed and exported. */
#include "fuzz/fuzz.h"

#include "session/club/tournament.h"
#include "support/fake_host.h"

static int status_of(fake_host *host, const char *method, const char *path, const char *body)
{
    api_request request = {0};
    fake_host_ask(host, &request, method, path, body);
    api_request_destroy(&request);
    require(request.status != REFUSED_BUSY || strcmp(path, "/api/import") == 0);
    return request.status;
}

static void try_tournament(fake_host *host, const char *id)
{
    char path[64], rounds[80];
    snprintf(path, sizeof path, "/api/tournaments/%s", id);
    snprintf(rounds, sizeof rounds, "%s/rounds", path);
    require(status_of(host, "GET", path, "") == 200);
    status_of(host, "POST", rounds, "{\"late\": true}");
    status_of(host, "POST", rounds, "{}");
    status_of(host, "POST", "/api/renamings",
              "{\"from\": \"Ada\", \"to\": \"Bo\", \"merge\": true}");
    status_of(host, "DELETE", rounds, "");
    status_of(host, "POST", rounds, "{}");
    require(status_of(host, "GET", path, "") == 200);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    fake_host *host = fake_host_create(0);
    tournaments all;
    status_of(host, "POST", "/api/import", text);
    require(status_of(host, "GET", "/api/players", "") == 200);
    require(tournaments_load(&all, &host->store, &(refusal){0}));
    for (size_t i = 0; i < all.count; i++)
        try_tournament(host, all.items[i].id);
    require(status_of(host, "GET", "/api/export", "") == 200);
    require(host->locks == 0);
    tournaments_destroy(&all);
    fake_host_destroy(host);
    free(text);
    return 0;
}
