#include "api/coach_state.h"

#include "base/compiler.h"
#include "json/values.h"

enum { LINES = 3, SHOWN_PLIES = 16, ENGINE_HASH_MB = 32, MEN_BUILT_UNASKED = 4 };

typedef struct best_lines {
    const lg_position *position;
    json_t *by_rank;
} best_lines;

static const json_t *first_move(const json_t *noted)
{
    return json_array_get(json_object_get(noted, "line"), 0);
}

static void note_line(void *context, const lg_line *line)
{
    best_lines *self = context;
    int length = lg_min(line->length, SHOWN_PLIES);
    char san[SHOWN_PLIES * LG_NUMBERED_SAN_SIZE + 1];
    if (length == 0)
        return;
    json_t *noted = json_pack(
        "{si sb si so ss}", "score", line->score.centipawns, "decided", line->score.decided,
        "depth", line->depth, "line", line_to_json(line->moves, length), "san",
        lg_line_to_san(self->position, line->moves, length, LG_ENGLISH, san, sizeof san));
    /* The search may stop between two ranks, so the move's older line must go. */
    size_t count = json_array_size(self->by_rank), rank = (size_t)line->rank;
    for (size_t i = count; i-- > 0;)
        if (json_equal(first_move(json_array_get(self->by_rank, i)), first_move(noted)) &&
            json_array_remove(self->by_rank, i) == 0)
            count--;
    json_array_insert_new(self->by_rank, rank <= count ? rank - 1 : count, noted);
    json_array_remove(self->by_rank, LINES);
}

static json_t *engine_lines(coach_state *self, int time_ms)
{
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = ENGINE_HASH_MB;
    options.level = LG_MAX_LEVEL;
    options.lines = LINES;
    options.use_book = false;
    options.tables = self->tables;
    lg_engine *engine = searcher_engine(
        &self->analyst, &options, lg_variant_name(self->position->rules.variant), self->error);
    if (!engine)
        return NULL;
    best_lines found = {self->position, json_array()};
    lg_search_hooks hooks = {.on_line = note_line, .context = &found, .cancel = self->cancel};
    lg_line best;
    lg_engine_search(engine, &self->game, &(lg_limits){.move_time_ms = time_ms}, &hooks, &best);
    return found.by_rank;
}

static json_t *move_verdict_to_json(const lg_position *position, const lg_verdict *verdict,
                                    const lg_ending_moves *ending_moves)
{
    lg_move move = verdict->line.moves[0];
    json_t *dtz = NULL, *named = named_move_to_json(position, move, LG_ENGLISH);
    for (int i = 0; i < ending_moves->count; i++)
        if (ending_moves->moves[i].move == move)
            dtz = json_integer(ending_moves->moves[i].ending.dtz);
    json_t *size = verdict->proof_size ? json_integer((json_int_t)verdict->proof_size) : NULL;
    return json_joined(named,
                       json_pack("{ss so? so?}", "value", lg_value_name(lg_verdict_value(verdict)),
                                 "proof_size", size, "dtz", dtz));
}

static bool prepare_tables(const coach_state *self, const lg_position *position)
{
    int men = __builtin_popcountll(position->by_color[LG_WHITE] | position->by_color[LG_BLACK]);
    lg_tables_hooks hooks = {.on_progress = self->request->api->on_progress,
                             .cancel = self->cancel};
    return !self->tables || men > MEN_BUILT_UNASKED || !lg_tables_apply(self->tables, position) ||
           lg_tables_prepare(self->tables, position, &hooks, self->error);
}

static json_t *proved_moves(const coach_state *self, const lg_position *position, int time_ms)
{
    lg_ending value;
    lg_ending_moves ending_moves;
    lg_move_verdicts judged = {0};
    json_t *moves = NULL;
    if (prepare_tables(self, position) &&
        lg_coach_judge_moves(self->coach, position, lg_effort_for(time_ms), &judged, self->error)) {
        if (!self->tables || !lg_tables_probe(self->tables, position, &value, &ending_moves, NULL))
            ending_moves.count = 0;
        moves = json_array();
        for (int i = 0; i < judged.count; i++)
            json_array_append_new(
                moves, move_verdict_to_json(position, &judged.verdicts[i], &ending_moves));
    }
    free(judged.verdicts);
    return moves;
}

json_t *analysis_to_json(coach_state *self)
{
    bool is_chess = self->position->rules.variant == LG_CHESS;
    int share_ms = is_chess ? self->time_ms : (self->time_ms + 1) / 2;
    json_t *moves = is_chess ? json_null() : proved_moves(self, self->position, share_ms);
    return moves ? json_pack("{so so}", "lines", engine_lines(self, share_ms), "moves", moves)
                 : NULL;
}
