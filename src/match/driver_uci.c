/* Driving another engine by UCI. */
#include "match/driver.h"

#include "base/error.h"

#include <largesse/fen.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void notice_greeting(match_player *self, const char *line)
{
    if (take_keyword(&line, "id") && take_keyword(&line, "name")) {
        copy_trimmed(self->name, sizeof self->name, line, NULL);
    } else if (take_keyword(&line, "option") && take_keyword(&line, "name")) {
        char name[WORD_SIZE];
        copy_trimmed(name, sizeof name, line, find_keyword(line, "type"));
        driver_note_option(self, name);
        if (strcmp(name, "UCI_Variant") == 0) {
            self->has_variant_option = true;
            self->has_variant = find_keyword(line, lg_variant_name(self->rules.variant)) != NULL;
        }
    }
}

static void set_option(match_player *self, const char *name, const char *value)
{
    child_say(&self->process, "setoption name %s%s%s", name, value[0] ? " value " : "", value);
}

static bool greet(match_player *self, lg_error *error)
{
    child_say(&self->process, "uci");
    if (!driver_await(self, "uciok", notice_greeting, error) || !driver_check_greeting(self, error))
        return false;
    if (self->has_variant_option)
        set_option(self, "UCI_Variant", lg_variant_name(self->rules.variant));
    if (driver_special_stalemate(self))
        set_option(self, "Stalemate", driver_special_stalemate(self));
    return true;
}

static void notice_refusal(match_player *self, const char *line)
{
    const char *rest = line;
    if (take_keyword(&rest, "info") && take_keyword(&rest, "string") &&
        take_keyword(&rest, "error:"))
        copy_trimmed(self->refusal, sizeof self->refusal, rest, NULL);
}

static bool begin_game(match_player *self, const lg_game *game, lg_error *error)
{
    (void)game;
    child_say(&self->process, "ucinewgame");
    child_say(&self->process, "isready");
    /* A match with a network that never loaded would measure the wrong thing. */
    return driver_await(self, "readyok", notice_refusal, error) &&
           (!self->refusal[0] || lg_fail(error, LG_ERROR_UNSUPPORTED, "%s", self->refusal));
}

static void write_moves(FILE *stream, const char *keyword, const lg_move *moves, int count)
{
    char uci[LG_UCI_SIZE];
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s %s", i == 0 ? keyword : "", lg_move_to_uci(moves[i], uci));
}

static void write_go(FILE *stream, const match_limit *limit, const turn_request *request)
{
    fputs("go", stream);
    if (limit->base_ms)
        fprintf(stream, " wtime %" PRId64 " btime %" PRId64 " winc %" PRId64 " binc %" PRId64,
                request->time_ms[LG_WHITE], request->time_ms[LG_BLACK],
                request->increment_ms[LG_WHITE], request->increment_ms[LG_BLACK]);
    if (request->moves_to_go)
        fprintf(stream, " movestogo %d", request->moves_to_go);
    if (limit->move_time_ms)
        fprintf(stream, " movetime %" PRId64, limit->move_time_ms);
    if (limit->nodes)
        fprintf(stream, " nodes %" PRId64, limit->nodes);
    if (limit->depth)
        fprintf(stream, " depth %d", limit->depth);
    if (request->capturer_of != LG_NO_MOVE)
        write_moves(stream, " capturer", &request->capturer_of, 1);
    if (request->only_moves)
        write_moves(stream, " searchmoves", request->only_moves->moves, request->only_moves->count);
}

static void ask(match_player *self, const turn_request *request)
{
    char *text = NULL, fen[LG_FEN_SIZE];
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return;
    const lg_game *game = request->game;
    fprintf(stream, "position fen %s", lg_position_to_fen(&game->positions[0], fen));
    write_moves(stream, " moves", game->moves, game->plies);
    fputc('\n', stream);
    write_go(stream, &self->spec->limit, request);
    if (fclose(stream) == 0)
        child_say(&self->process, "%s", text);
    free(text);
}

static bool hear(match_player *self, engine_reply *reply, const char *line)
{
    (void)self;
    return reply_hear_uci(reply, line);
}

const driver uci_driver = {greet, set_option, begin_game, ask, hear};
