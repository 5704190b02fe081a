#include "json/endings.h"

#include "tablebase/dtm.h"

json_t *dtm_to_json(int dtm) { return dtm == LG_NO_DTM ? json_null() : json_integer(dtm); }

static json_t *ending_to_json(lg_ending ending, int dtm)
{
    return json_pack("{si si so ss}", "wdl", ending.wdl, "dtz", ending.dtz, "dtm", dtm_to_json(dtm),
                     "value", lg_value_name(ending.value));
}

json_t *probe_to_json(lg_tables *tables, const lg_position *position, lg_ending ending,
                      const lg_ending_moves *ranked, lg_language language)
{
    json_t *moves = json_array();
    for (const lg_ending_move *next = ranked->moves; next < ranked->moves + ranked->count; next++)
        json_array_append_new(
            moves, json_joined(
                       named_move_to_json(position, next->move, language),
                       ending_to_json(next->ending, lg_dtm_of_move(tables, position, next->move))));
    json_t *answer = json_joined(json_pack("{so}", "fen", fen_to_json(position)),
                                 ending_to_json(ending, lg_dtm_of(tables, position)));
    return json_joined(answer,
                       json_pack("{so so}", "move",
                                 move_to_json(ranked->count ? ranked->moves[0].move : LG_NO_MOVE),
                                 "moves", moves));
}

static json_t *example_to_json(const lg_tb_example *example)
{
    return json_pack("{so si}", "fen", fen_to_json(&example->position), "plies", example->plies);
}

static json_t *results_to_json(const lg_tb_results *results)
{
    return json_pack("{sI sI sI sI sI so?}", "wins", (json_int_t)results->wins, "draws",
                     (json_int_t)results->draws, "losses", (json_int_t)results->losses, "spoiled",
                     (json_int_t)results->spoiled, "saved", (json_int_t)results->saved, "longest",
                     results->wins ? example_to_json(&results->longest) : NULL);
}

json_t *stats_to_json(const lg_tb_stats *stats, size_t first, size_t limit, lg_language language)
{
    json_t *zugzwangs = json_array(), *only_moves = json_array();
    json_int_t quiet = 0, full_point = 0;
    for (size_t i = 0; i < stats->zugzwangs.count; i++) {
        const lg_zugzwang *zugzwang = &stats->zugzwangs.items[i];
        quiet += zugzwang->is_quiet;
        full_point += zugzwang->is_full_point;
        if (i >= first && i - first < limit) {
            lg_position position = lg_zugzwang_position(stats, zugzwang);
            json_array_append_new(zugzwangs, fen_to_json(&position));
        }
    }
    for (size_t i = 0; i < stats->only_moves.count; i++) {
        const lg_tb_example *found = &stats->only_moves.items[i];
        json_array_append_new(
            only_moves, json_joined(example_to_json(found),
                                    named_move_to_json(&found->position, found->move, language)));
    }
    json_t *object = json_joined(json_pack("{ss}", "class", stats->name),
                                 results_to_json(&stats->results[LG_WHITE]));
    return json_joined(
        object, json_pack("{ss so so s{sI sI sI} so}", "metric", stats->is_dtm ? "dtm" : "dtz",
                          "second", results_to_json(&stats->results[LG_BLACK]), "zugzwangs",
                          zugzwangs, "zugzwang_counts", "all", (json_int_t)stats->zugzwangs.count,
                          "quiet", quiet, "full_point", full_point, "only_moves", only_moves));
}

json_t *estimate_to_json(lg_build_estimate cost)
{
    return json_pack("{si sI sI sI}", "missing", cost.tables, "core_seconds",
                     (json_int_t)(cost.core_seconds + 0.5), "disk_bytes",
                     (json_int_t)cost.disk_bytes, "memory_bytes", (json_int_t)cost.memory_bytes);
}
