#include "protocol/protocol.h"

#include "base/error.h"
#include "protocol/dialect.h"
#include "protocol/lines.h"
#include "protocol/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct conversation {
    const protocol_setup *setup;
    thinker engine;
    const dialect *speaks;
    void *session; /* NULL until the first line */
} conversation;

static void wait_for_news(conversation *self)
{
    self->setup->input->wait(self->setup->input);
    if (self->engine.has_ended)
        self->speaks->search_ended(self->session);
}

static bool open_session(conversation *self, const char *line)
{
    bool is_xboard = take_keyword(&line, "xboard") || take_keyword(&line, "protover");
    self->speaks = is_xboard ? &xboard_dialect : &uci_dialect;
    self->session = self->speaks->open(&self->engine, self->setup->output);
    return self->session != NULL;
}

static bool converse(conversation *self, lg_error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    FILE *output = self->setup->output;
    for (bool goes_on = true; goes_on;) {
        const char *line = "";
        line_status status = line_reader_next(&self->setup->input->lines, &line);
        if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
            line += strlen(byte_order_mark);

        if (status == LINE_PENDING) {
            wait_for_news(self);
        } else if (status == LINE_ENDED) {
            goes_on = false;
            if (self->session)
                self->speaks->input_ended(self->session);
        } else if (status == LINE_TOO_LONG || *skip_spaces(line)) {
            if (!self->session && !open_session(self, line))
                return lg_fail_memory(error);
            if (status == LINE_TOO_LONG)
                self->speaks->refuse_long_line(self->session);
            else
                goes_on = self->speaks->hear(self->session, line);
        }
        goes_on &= fflush(output) == 0 && !ferror(output);
    }
    return true;
}

bool protocol_serve(const protocol_setup *setup, lg_error *error)
{
    conversation *self = calloc(1, sizeof *self);
    if (!self)
        return lg_fail_memory(error);
    self->setup = setup;
    self->speaks = &uci_dialect;
    bool worked = thinker_init(&self->engine, setup->input, setup->tablebases, error);
    if (worked) {
        lg_engine_use_library(self->engine.engine, setup->library);
        engine_settings *settings = &self->engine.settings;
        settings->offers_take_me = setup->offers_take_me;
        settings->threads = setup->threads ? setup->threads : settings->threads;
        settings->hash_mb = setup->hash_mb ? setup->hash_mb : settings->hash_mb;
        self->engine.settings_changed = true;
        self->engine.stand_in = setup->stand_in;
        worked = converse(self, error);
        thinker_destroy(&self->engine);
    }
    if (self->session)
        self->speaks->close(self->session);
    free(self);
    return worked;
}

void protocol_rehearse(const char *script, FILE *output)
{
    conversation *self = calloc(1, sizeof *self);
    char *line = malloc(LINE_LIMIT + 1);
    if (!self || !line) {
        free(self);
        free(line);
        return;
    }
    self->setup = &(protocol_setup){.output = output};
    settings_init(&self->engine.settings);
    self->engine.settings.offers_take_me = true;
    for (bool goes_on = true; goes_on && *script; script += *script == '\n') {
        const char *end = script + strcspn(script, "\n");
        copy_trimmed(line, LINE_LIMIT, script, end);
        script = end;
        if (*line)
            goes_on = (self->session || open_session(self, line)) &&
                      self->speaks->hear(self->session, line);
        else if (self->session && self->engine.busy)
            self->speaks->search_ended(self->session);
    }
    if (self->session)
        self->speaks->close(self->session);
    lg_game_destroy(&self->engine.game);
    free(line);
    free(self);
}
