/* The coach's routes. Each does a bounded piece of work; a page that wants more asks again. */
#include "http/routes.h"

#include "base/clock.h"
#include "http/analysis.h"
#include "http/desk.h"
#include "http/pasted_games.h"
#include "table/fields.h"
#include "table/records.h"
#include "table/terms.h"
#include "table/views.h"
#include "tablebase/set.h"

#include "json/coach.h"
#include "json/proofs.h"
#include <largesse/fen.h>

enum {
    USUAL_MS = 1000,
    MOST_GUEST_MS = 4000,
    MOST_HOST_MS = 30000,
    GRACE_MS = 15000, /* beyond the time asked for: tables may have to be built first */
    PROOF_MS = 300000,
    MAX_PROOF_BYTES = 32 << 20,
    COUNTED_POSITIONS = 5000, /* of each proof in the book */
    PUZZLE_NODES = 20000,
};

/* A request about a line of play. */
typedef struct inquiry {
    request *request;
    desk *desk;
    const lg_game *game;
    const lg_position *position; /* the latest */
    int time_ms;
    lg_error *error;
} inquiry;

/* NULL leaves the cause in `error`. */
typedef json_t *finding(const inquiry *self);

static bool inquire(request *self, finding *find)
{
    lg_game game;
    int time_ms = USUAL_MS;
    if (!field_number(self->fields, "time_ms", 1, MOST_HOST_MS, &time_ms, &self->why) ||
        !game_from_request(self->fields, &game, &self->why))
        return false;
    if (!self->visitor->is_host && time_ms > MOST_GUEST_MS)
        time_ms = MOST_GUEST_MS;
    inquiry asked = {self,    desk_take(self, time_ms + GRACE_MS),
                     &game,   lg_game_position(&game),
                     time_ms, &self->why.error};
    json_t *found = find(&asked);
    lg_game_destroy(&game);
    return found ? reply_json(self, found) : desk_refuse(self);
}

/* Takes both over, and returns the object. */
static json_t *with_pgn(json_t *object, lg_pgn *pgn)
{
    char *text = pgn ? lg_pgn_to_text(pgn, LG_ENGLISH, NULL) : NULL;
    json_object_set_new(object, "pgn", text_to_json(text));
    free(text);
    lg_pgn_destroy(pgn);
    return object;
}

/* The record in `pgn`, if there is one, lends its tags and ratings. */
static json_t *review_of(const inquiry *self)
{
    const char *text = json_string_value(json_object_get(self->request->fields, "pgn"));
    lg_pgn *original = text ? record_read_first(text, NULL, NULL) : NULL;
    lg_review_request wanted = {.time_ms = self->time_ms};
    if (original)
        lg_review_read_ratings(original, wanted.ratings);
    lg_review review;
    json_t *found = NULL;
    if (lg_review_game(self->desk->coach, self->game, &wanted, &review, self->error))
        found = with_pgn(review_to_json(&review, original, LG_ENGLISH),
                         lg_review_to_pgn(&review, original, NULL));
    lg_review_destroy(&review);
    lg_pgn_destroy(original);
    return found;
}

static json_t *study_of(const inquiry *self)
{
    static const char *const aims[] = {"draw", "win", NULL};
    int aim = LG_WIN;
    if (!field_word(self->request->fields, "aim", aims, &aim, &self->request->why))
        return NULL;
    lg_study_request wanted = {.intended = self->game, .aim = aim, .time_ms = self->time_ms};
    lg_study study;
    json_t *found = NULL;
    if (lg_study_check(self->desk->coach, &wanted, &study, self->error))
        found = with_pgn(study_to_json(&study, LG_ENGLISH),
                         lg_study_to_pgn(&study, NULL, LG_ENGLISH, NULL));
    lg_study_destroy(&study);
    return found;
}

static json_t *analysis_of(const inquiry *self)
{
    analyst who = {.coach = self->desk->coach,
                   .worker = self->request->worker,
                   .tables =
                       lg_tb_set_for(self->request->services->tablebases, self->position->rules),
                   .cancel = self->desk->cancel};
    return analysis_to_json(&who, self->game, self->time_ms, self->error);
}

static json_t *attempt_of(const inquiry *self)
{
    const char *uci;
    lg_move move;
    lg_verdict verdict;
    return field_needed(self->request->fields, "move", &uci, &self->request->why) &&
                   lg_move_from_uci(self->position, uci, &move, self->error) &&
                   lg_puzzle_try(self->desk->coach, self->position, move, self->time_ms, &verdict,
                                 self->error)
               ? attempt_to_json(self->position, &verdict, LG_ENGLISH)
               : NULL;
}

static json_t *verdict_of(const inquiry *self)
{
    lg_verdict verdict;
    lg_effort effort = {.deadline_ms = lg_now_ms() + self->time_ms};
    if (!lg_coach_judge(self->desk->coach, self->position, effort, &verdict, self->error))
        return NULL;
    return json_pack("{ss so}", "value", lg_value_name(lg_verdict_value(&verdict)), "move",
                     move_to_json(lg_variation_move(&verdict.line, 0)));
}

static json_t *book_of(const inquiry *self)
{
    return book_to_json(self->desk->book, self->position, COUNTED_POSITIONS, LG_ENGLISH);
}

static json_t *proof_position_of(const inquiry *self)
{
    const lg_proof *proof = self->desk->proof;
    json_int_t number = json_integer_value(json_object_get(self->request->fields, "proof"));
    if (!proof || number != self->desk->proof_number) {
        lg_error_set(self->error, LG_ERROR_ILLEGAL, "that proof is no longer open");
        return NULL;
    }
    lg_tables *tables = lg_tb_set_for(self->request->services->tablebases, self->position->rules);
    return proof_position_to_json(proof, self->position, tables, LG_ENGLISH);
}

/* Frees the list. */
static json_t *puzzles_to_json(lg_puzzles *puzzles, bool found)
{
    json_t *list = json_array();
    for (size_t i = 0; found && i < puzzles->count; i++)
        json_array_append_new(list, puzzle_to_json(&puzzles->items[i], LG_ENGLISH));
    free(puzzles->items);
    if (found)
        return json_pack("{so}", "puzzles", list);
    json_decref(list);
    return NULL;
}

static json_t *puzzles_of(const inquiry *self)
{
    lg_puzzles puzzles = {0};
    bool found =
        lg_puzzles_mine(self->desk->coach, self->game, PUZZLE_NODES, &puzzles, self->error);
    return puzzles_to_json(&puzzles, found);
}

static bool review(request *self) { return inquire(self, review_of); }
static bool check_study(request *self) { return inquire(self, study_of); }
static bool analyse(request *self) { return inquire(self, analysis_of); }
static bool try_move(request *self) { return inquire(self, attempt_of); }
static bool judge(request *self) { return inquire(self, verdict_of); }
static bool look_up_book(request *self) { return inquire(self, book_of); }
static bool look_up_proof(request *self) { return inquire(self, proof_position_of); }
static bool mine_puzzles(request *self) { return inquire(self, puzzles_of); }

static bool list_puzzles(request *self)
{
    lg_puzzles puzzles = {0};
    bool found = lg_puzzles_built_in(&puzzles, &self->why.error);
    return reply_json(self, puzzles_to_json(&puzzles, found)) || desk_refuse(self);
}

static bool open_proof(request *self)
{
    desk *at = desk_take(self, PROOF_MS);
    lg_error *error = &self->why.error;
    lg_proof *proof = lg_proof_from_bytes(self->size ? self->body : "", self->size, error);
    if (!proof || !lg_proof_verify(
                      proof, lg_tb_set_for(self->services->tablebases, lg_proof_root(proof)->rules),
                      &at->cancel, error)) {
        lg_proof_destroy(proof);
        return desk_refuse(self);
    }
    lg_proof_destroy(at->proof);
    at->proof = proof;
    json_t *opened = proof_to_json(proof, NULL);
    json_object_set_new(opened, "proof", json_integer(++at->proof_number));
    return reply_json(self, opened);
}

/* The first game of some pasted text. `variant` is for one that names none. */
static bool read_record(request *self)
{
    const char *text;
    lg_position start;
    if (!field_needed(self->fields, "pgn", &text, &self->why) ||
        !start_from_request(self->fields, &start, &self->why))
        return false;
    lg_pgn_options options = lg_pgn_defaults();
    options.rules = start.rules;
    lg_pgn *pgn = record_read_first(text, &options, &self->why.error);
    lg_game game;
    if (!pgn || !lg_pgn_main_line(pgn, &game, &self->why.error)) {
        lg_pgn_destroy(pgn);
        return refuse_input(&self->why);
    }
    json_t *record = json_pack("{so so so}", "line", line_view(&game), "white",
                               text_to_json(lg_pgn_get_tag(pgn, "White")), "black",
                               text_to_json(lg_pgn_get_tag(pgn, "Black")));
    json_object_update_new(record, start_view(game.positions));
    lg_game_destroy(&game);
    return reply_json(self, with_pgn(record, pgn));
}

static bool list_records(request *self)
{
    const char *text;
    lg_position start;
    if (!field_needed(self->fields, "pgn", &text, &self->why) ||
        !start_from_request(self->fields, &start, &self->why))
        return false;
    json_t *games = pasted_games_to_json(
        text, request_names_start(self->fields) ? &start.rules : NULL, &self->why.error);
    return games ? reply_json(self, json_pack("{so}", "records", games)) : desk_refuse(self);
}

const route coach_routes[] = {
    {"POST", "/api/records", list_records, .lane = LANE_ERRANDS},
    {"POST", "/api/record", read_record, .lane = LANE_ERRANDS},
    {"GET", "/api/puzzles", list_puzzles, .lane = LANE_ERRANDS},
    {"POST", "/api/puzzles", mine_puzzles, .lane = LANE_COACH},
    {"POST", "/api/attempt", try_move, .lane = LANE_COACH},
    {"POST", "/api/verdict", judge, .lane = LANE_COACH},
    {"POST", "/api/review", review, .lane = LANE_COACH},
    {"POST", "/api/analysis", analyse, .lane = LANE_COACH},
    {"POST", "/api/study", check_study, .lane = LANE_COACH},
    {"POST", "/api/book", look_up_book, .lane = LANE_COACH},
    {"POST", "/api/proof/position", look_up_proof, .lane = LANE_COACH},
    {"POST", "/api/proof", open_proof, .lane = LANE_COACH, .host_only = true,
     .file_limit = MAX_PROOF_BYTES},
    {0},
};
