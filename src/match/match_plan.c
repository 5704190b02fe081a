#include "match/match.h"

#include <largesse/fen.h>

#include <inttypes.h>

/* A command line need not be UTF-8, as JSON must be, so such a text stands as its hash. */
static json_t *text_or_hash(const char *text)
{
    json_t *string = json_string(text);
    uint64_t hash = 0;
    for (; !string && *text; text++)
        hash = lg_mix(hash + (unsigned char)*text);
    return string ? string : json_sprintf("%016" PRIx64, hash);
}

static json_t *options_to_json(const player_spec *spec)
{
    json_t *options = json_array();
    for (int i = 0; i < spec->option_count; i++)
        json_array_append_new(options, json_pack("[oo]", text_or_hash(spec->options[i].name),
                                                 text_or_hash(spec->options[i].value)));
    return options;
}

static json_t *engine_to_json(const player_spec *spec)
{
    return json_pack("[os]", text_or_hash(spec->command), spec->speaks_xboard ? "xboard" : "uci");
}

static json_t *limit_to_json(const match_limit *limit)
{
    char clock[TIME_CONTROL_SIZE];
    return json_pack("{s:s, s:I, s:I, s:i}", "clock", match_limit_time_control(limit, clock),
                     "move_ms", (json_int_t)limit->move_time_ms, "nodes", (json_int_t)limit->nodes,
                     "depth", limit->depth);
}

static json_t *seating_to_json(const match_seating *seating)
{
    char fen[LG_FEN_SIZE];
    return json_pack("[ss]", lg_position_to_fen(lg_game_position(seating->start), fen),
                     lg_color_name(seating->first_plays));
}

/* The keys are worded for "that match differs from this one in its ...". */
json_t *match_plan_to_json(const match_plan *plan)
{
    const player_spec *first = &plan->players[0], *second = &plan->players[1];
    const referee_rules *referee = &plan->referee;
    lg_rules rules = plan->seatings[0].start->positions[0].rules;
    json_t *openings = plan->openings ? json_pack("{s:i}", "count", plan->openings->count)
                                      : json_pack("{s:i, s:i}", "plies", plan->recipe.plies,
                                                  "balance", plan->recipe.balance_cp);
    if (plan->openings)
        json_object_set_new(openings, "digest",
                            json_sprintf("%016" PRIx64, plan->openings->digest));
    json_t *setup =
        json_pack("{s:[oo], s:[oo], s:[oo], s:[ss], s:[oo], s:I, s:o, s:{s:I, s:b, s:i, s:i}}",
                  "engines", engine_to_json(first), engine_to_json(second), "options",
                  options_to_json(first), options_to_json(second), "limits",
                  limit_to_json(&first->limit), limit_to_json(&second->limit), "rules",
                  lg_variant_name(rules.variant), lg_stalemate_name(rules.stalemate), "start",
                  seating_to_json(&plan->seatings[0]), seating_to_json(&plan->seatings[1]), "seed",
                  (json_int_t)plan->seed, "openings", openings, "adjudication", "margin_ms",
                  (json_int_t)referee->margin_ms, "mate", referee->adjudicates_mate, "decisive",
                  referee->decisive_cp, "max_moves", referee->max_moves);
    if (plan->tuning)
        json_object_set_new(setup, "games or rate",
                            json_pack("[if]", plan->tuning->pairs, plan->tuning->rate));
    return setup;
}
