/* The coach's routes. Each does a bounded piece of work; a page that wants more asks again. */
#include "api/coach_state.h"
#include "api/routes.h"
#include "session/records.h"
#include "json/coach.h"
#include "json/proofs.h"
#include "json/study.h"

#include <largesse/fen.h>
#include <largesse/odds.h>
#include <xxhash.h>

enum {
    USUAL_MS = 1000,
    MOST_GUEST_MS = 4000,
    MOST_HOST_MS = 30000,
    GRACE_MS = 15000, /* beyond the time asked for: tablebases may have to be built first */
    PROOF_MS = 300000,
    MAX_PROOF_BYTES = 32 << 20,
    COUNTED_POSITIONS = 5000, /* of each proof in the book */
    PUZZLE_NODES = 20000,
};

/* Takes the value over. NULL stands for the library's failure, which is in `why.error`. */
static bool reply_found(api_request *self, json_t *found)
{
    refusal *why = &self->why;
    if (reply_json(self, found))
        return true;
    if (why->error.code == LG_ERROR_CANCELLED)
        return refuse(why, REFUSED_BUSY, "too-slow", "that takes longer than a request may");
    return why->error.code == LG_ERROR_MEMORY ? refuse_memory(why) : refuse_input(why);
}

/* Answers a request about a line of play. */
static bool examine(api_request *self)
{
    int time_ms = USUAL_MS;
    if (!field_number(self->fields, "time_ms", 1, MOST_HOST_MS, &time_ms, &self->why))
        return false;
    if (self->is_guest && time_ms > MOST_GUEST_MS)
        time_ms = MOST_GUEST_MS;
    coach_state *state = coach_state_take(self, time_ms + GRACE_MS);
    if (!state)
        return reply_found(self, NULL);
    if (!terms_read_game(self->fields, &state->game, &self->why))
        return false;
    state->position = lg_game_position(&state->game);
    state->tables = lg_tb_set_for(self->api->tablebases, state->position->rules);
    state->time_ms = time_ms;
    json_t *found = self->route->examine(state);
    lg_game_destroy(&state->game);
    return reply_found(self, found);
}

/* The record in `pgn`, if there is one, lends its tags and ratings. */
static json_t *review_of(coach_state *self)
{
    const char *text = json_string_value(json_object_get(self->request->fields, "pgn"));
    static const char *const names[] = {"white_rating", "black_rating"};
    lg_review_request wanted = {.time_ms = self->time_ms};
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (!field_number(self->request->fields, names[color], 1, LG_MAX_RATING,
                          &wanted.ratings[color], &self->request->why))
            return NULL;
    lg_pgn *original = text ? record_read_first(text, NULL, NULL) : NULL;
    if (original)
        lg_review_read_ratings(original, wanted.ratings);
    lg_review review;
    json_t *found = NULL;
    if (lg_review_game(self->coach, &self->game, &wanted, &review, self->error))
        found = record_attach(review_to_json(&review, original, LG_ENGLISH),
                              lg_review_to_pgn(&review, original, NULL));
    lg_review_destroy(&review);
    lg_pgn_destroy(original);
    return found;
}

static json_t *study_of(coach_state *self)
{
    lg_study_order order = {.request = {.intended = &self->game, .time_ms = self->time_ms}};
    const char *aim = "win";
    if (!field_text(self->request->fields, "aim", &aim, &self->request->why) ||
        !coach_read_rule(self->request, &order.stipulation.fifty_moves_off) ||
        !lg_stipulation_read_aim(&order.stipulation, aim, self->error))
        return NULL;
    lg_study_report report;
    json_t *found = NULL;
    if (lg_study_report_on(self->coach, &order, &report, self->error))
        found = record_attach(study_to_json(&report, self->tables, LG_ENGLISH),
                              lg_study_report_to_pgn(&report, NULL, NULL, LG_ENGLISH, NULL));
    lg_study_report_destroy(&report);
    return found;
}

static json_t *attempt_of(coach_state *self)
{
    const char *uci;
    lg_move move;
    lg_verdict verdict;
    lg_value aim;
    lg_effort holding = lg_effort_for(self->time_ms);
    holding.question = LG_ASK_LOSS;
    if (!field_needed(self->request->fields, "move", &uci, &self->request->why) ||
        !coach_read_aim(self->request, &aim) ||
        !lg_move_from_uci(self->position, uci, &move, self->error) ||
        !(aim == LG_WIN ? lg_puzzle_try(self->coach, self->position, move, self->time_ms, &verdict,
                                        self->error)
                        : lg_coach_judge_move(self->coach, self->position, move, holding, &verdict,
                                              self->error)))
        return NULL;
    lg_coach_extend(self->coach, self->position, &verdict.line);
    return attempt_to_json(self->position, &verdict, aim, LG_ENGLISH);
}

static json_t *verdict_of(coach_state *self)
{
    lg_verdict verdict;
    if (!lg_coach_judge(self->coach, self->position, lg_effort_for(self->time_ms), &verdict,
                        self->error))
        return NULL;
    return json_pack("{ss so}", "value", lg_value_name(lg_verdict_value(&verdict)), "move",
                     move_to_json(lg_variation_move(&verdict.line, 0)));
}

static json_t *book_of(coach_state *self)
{
    lg_book_follow(self->book, &self->game);
    return book_to_json(self->book, self->position, COUNTED_POSITIONS, LG_ENGLISH);
}

static json_t *proof_position_of(coach_state *self)
{
    const lg_proof *proof = self->proof;
    json_int_t number = json_integer_value(json_object_get(self->request->fields, "proof"));
    if (!proof || number != self->proof_number) {
        lg_error_set(self->error, LG_ERROR_ILLEGAL, "that proof is no longer open");
        return NULL;
    }
    return proof_position_to_json(proof, self->position, self->tables, LG_ENGLISH);
}

/* Frees the list. */
static json_t *puzzles_to_json(lg_puzzles *puzzles, bool found)
{
    json_t *list = found ? json_array() : NULL;
    for (size_t i = 0; found && i < puzzles->count; i++)
        json_array_append_new(list, puzzle_to_json(&puzzles->items[i], LG_ENGLISH));
    free(puzzles->items);
    return json_pack("{so}", "puzzles", list);
}

static json_t *puzzles_of(coach_state *self)
{
    lg_puzzles puzzles = {0};
    bool found = lg_puzzles_mine(self->coach, &self->game, PUZZLE_NODES, &puzzles, self->error);
    return puzzles_to_json(&puzzles, found);
}

static bool list_puzzles(api_request *self)
{
    lg_puzzles puzzles = {0};
    bool found = lg_puzzles_built_in(&puzzles, &self->why.error);
    return reply_found(self, puzzles_to_json(&puzzles, found));
}

static bool open_proof(api_request *self)
{
    coach_state *state = coach_state_take(self, PROOF_MS);
    lg_proof *proof =
        state ? lg_proof_from_bytes(lg_buffer_text(&self->body), self->body.length, state->error)
              : NULL;
    lg_tables *tables =
        proof ? lg_tb_set_for(self->api->tablebases, lg_proof_root(proof)->rules) : NULL;
    if (!proof || !lg_proof_verify(proof, tables, &state->cancel, state->error)) {
        lg_proof_destroy(proof);
        return reply_found(self, NULL);
    }
    lg_proof_destroy(state->proof);
    state->proof = proof;
    /* From its bytes, so that a host which has lost it can open it again. */
    state->proof_number = (int)(XXH32(self->body.bytes, self->body.length, 0) >> 1);
    json_t *opened = proof_to_json(proof, NULL);
    json_object_set_new(opened, "proof", json_integer(state->proof_number));
    return reply_json(self, opened);
}

const route coach_routes[] = {
    {"GET", "/api/puzzles", list_puzzles, .lane = LANE_ARCHIVE},
    {"POST", "/api/puzzles", examine, LANE_COACH, .examine = puzzles_of},
    {"POST", "/api/attempt", examine, LANE_COACH, .examine = attempt_of},
    {"POST", "/api/verdict", examine, LANE_COACH, .examine = verdict_of},
    {"POST", "/api/review", examine, LANE_COACH, .examine = review_of},
    {"POST", "/api/analysis", examine, LANE_COACH, .examine = analysis_to_json},
    {"POST", "/api/study", examine, LANE_COACH, .examine = study_of},
    {"POST", "/api/book", examine, LANE_COACH, .examine = book_of},
    {"POST", "/api/prove", examine, LANE_COACH, .examine = proving_of},
    {"POST", "/api/tables/stats", examine, LANE_COACH, .examine = ending_stats_of},
    {"POST", "/api/tables/probe", examine, LANE_COACH, .examine = ending_probe_of},
    {"POST", "/api/tables/exercise", examine, LANE_COACH, .examine = ending_exercise_of},
    {"POST", "/api/proof/position", examine, LANE_COACH, .examine = proof_position_of},
    {"POST", "/api/proof", open_proof, LANE_COACH, .host_only = true,
     .file_limit = MAX_PROOF_BYTES},
    {0},
};
