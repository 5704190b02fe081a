#include "api/coach_state.h"

#include "api/game_index.h"
#include "session/fields.h"

#include <stdlib.h>

enum { SOLVER_HASH_MB = 96 };

static bool must_stop(void *context)
{
    const coach_state *self = context;
    const session_host *host = self->request->api->games->host;
    return host->now_ms(host->context) >= self->deadline_ms ||
           lg_cancelled(&self->request->closing) || lg_cancelled(&self->request->abandoned);
}

coach_state *coach_state_take(api_request *request, int64_t time_ms)
{
    api *owner = request->api;
    if (!owner->coach && !(owner->coach = calloc(1, sizeof *owner->coach))) {
        lg_fail_memory(&request->why.error);
        return NULL;
    }
    coach_state *self = owner->coach;
    self->request = request;
    self->error = &request->why.error;
    self->deadline_ms = request->now + time_ms;
    self->cancel = (lg_cancel){must_stop, self};
    lg_coach_options options = {
        .hash_mb = owner->coach_hash_mb ? owner->coach_hash_mb : SOLVER_HASH_MB,
        .hooks = {.on_progress = owner->on_progress, .cancel = self->cancel}};
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        options.tables[rule] =
            lg_tb_set_for(owner->tablebases, (lg_rules){LG_ANTICHESS, (uint8_t)rule});
    bool is_ready = (self->coach || (self->coach = lg_coach_create(&options, self->error))) &&
                    (self->book || (self->book = lg_book_open(self->error)));
    if (!is_ready)
        return NULL;
    lg_coach_use_library(self->coach, owner->library);
    lg_book_use_library(self->book, owner->library);
    lg_book_use_tables(self->book, options.tables[LG_STALEMATE_WIN]);
    return self;
}

bool coach_read_rule(api_request *request, bool *is_off)
{
    static const char *const rules[] = {"on", "off", NULL};
    int rule = 0;
    bool ok = field_word(request->fields, "fifty_moves", rules, &rule, &request->why);
    *is_off = rule == 1;
    return ok;
}

bool coach_read_aim(api_request *request, lg_value *aim)
{
    static const char *const aims[] = {"hold", "win", NULL};
    int index = LG_WIN;
    bool ok = field_word(request->fields, "aim", aims, &index, &request->why);
    *aim = (lg_value)index;
    return ok;
}

void api_close(api *self)
{
    game_index_destroy(self->index);
    if (!self->coach)
        return;
    lg_coach_destroy(self->coach->coach);
    lg_book_close(self->coach->book);
    lg_engine_destroy(self->coach->analyst.engine);
    lg_proof_destroy(self->coach->proof);
    free(self->coach);
}
