/* Proving as one browses: a round of work on each move of a position, whose proofs are kept. */
#include "api/coach_state.h"
#include "proof/library.h"
#include "json/values.h"

/* The engine's share of a round, as nodes for all the open moves. */
enum { OPINION_NODES_PER_MS = 100 };

typedef struct keeper {
    coach_state *state;
    int kept;
    lg_error trouble;
} keeper;

/* With its line, by which the book combines it with its siblings. */
static void keep(void *context, const lg_proof *proof)
{
    keeper *self = context;
    lg_game *line = &self->state->game;
    lg_move_list legal;
    lg_legal_moves(lg_game_position(line), &legal);
    for (int i = 0; i < legal.count && lg_library_accepts(proof, NULL) &&
                    lg_game_play(line, legal.moves[i], &self->trouble);
         i++) {
        if (lg_position_same(lg_game_position(line), lg_proof_root(proof)))
            self->kept +=
                lg_library_add(self->state->request->api->library, proof, line, &self->trouble);
        lg_game_undo(line);
    }
}

static json_t *move_to_json_with_opinion(coach_state *self, const lg_position *position,
                                         const lg_verdict *verdict, uint64_t nodes)
{
    lg_move move = verdict->line.moves[0];
    lg_value value = lg_verdict_value(verdict);
    int centipawns = 0;
    if (value == LG_UNKNOWN &&
        !lg_coach_evaluate_move(self->coach, &self->game, move, nodes, &centipawns, self->error))
        return NULL;
    return json_joined(
        named_move_to_json(position, move, LG_ENGLISH),
        json_pack("{ss so? so?}", "value", lg_value_name(value), "proof_size",
                  verdict->proof_size ? json_integer((json_int_t)verdict->proof_size) : NULL,
                  "score", value == LG_UNKNOWN ? json_integer(centipawns) : NULL));
}

json_t *proving_of(coach_state *self)
{
    const lg_position position = *self->position; /* the game's positions move as it grows */
    keeper keeping = {.state = self};
    lg_move_verdicts judged;
    if (position.rules.variant == LG_CHESS) {
        lg_error_set(self->error, LG_ERROR_UNSUPPORTED, "only antichess can be proved");
        return NULL;
    }
    bool keeps = self->request->api->library && !self->request->is_guest;
    lg_coach_on_proof(self->coach, keeps ? keep : NULL, &keeping);
    bool ok = lg_coach_judge_moves(self->coach, &position, lg_effort_for(self->time_ms), &judged,
                                   self->error);
    lg_coach_on_proof(self->coach, NULL, NULL);

    uint64_t open = 1;
    for (int i = 0; i < judged.count; i++)
        open += lg_verdict_value(&judged.verdicts[i]) == LG_UNKNOWN;
    json_t *moves = json_array();
    for (int i = 0; ok && i < judged.count; i++)
        ok = json_array_append_new(
                 moves, move_to_json_with_opinion(
                            self, &position, &judged.verdicts[i],
                            (uint64_t)self->time_ms * OPINION_NODES_PER_MS / open + 1)) == 0;
    free(judged.verdicts);
    if (ok)
        return json_pack(
            "{so si so}", "moves", moves, "kept", keeping.kept, "unkept",
            text_to_json(keeping.trouble.code == LG_OK ? NULL : keeping.trouble.message));
    json_decref(moves);
    return NULL;
}
