#include "proof/extract.h"

#include "base/error.h"
#include "proof/walk.h"

typedef struct copier {
    lg_proof *proof;
    lg_color side;
    const lg_extraction *extraction;
} copier;

static lg_move choose_and_copy(void *context, const lg_position *position, int choice,
                               const lg_move_list *options, lg_error *error)
{
    const copier *c = context;
    lg_move move = lg_proof_choose((void *)c->extraction->source, position, choice, options, error);
    bool ok = move != LG_NO_MOVE && lg_proof_set(c->proof, position, choice, move, error);
    return ok ? move : LG_NO_MOVE;
}

static bool enter(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const copier *c = context;
    const lg_extraction *from = c->extraction;
    const lg_position *position = &visit->position;
    if (lg_proof_moves(position, moves) != LG_ONGOING ||
        lg_proof_entry_at(c->proof, position, c->side, visit->captured))
        return lg_walk_no_further(moves);
    if (from->limit && c->proof->count > from->limit)
        return lg_fail(error, LG_ERROR_LIMIT, "the proof is larger than was allowed");

    bool proving = position->turn == c->side;
    bool decides = proving || lg_proof_may_lean(c->proof, position, visit->captured);
    if (decides && from->fetch && !from->fetch(from->context, position, error))
        return false;
    const lg_proof_entry *entry =
        lg_proof_entry_at(from->source, position, c->side, visit->captured);
    lg_move move = entry ? entry->move : LG_NO_MOVE;
    if (!entry && proving && moves->count == 1)
        move = moves->moves[0];
    if (move != LG_NO_MOVE && !lg_proof_set_move(c->proof, position, move, error))
        return false;
    if (lg_ends_line(move) || (move == LG_NO_MOVE && proving))
        return lg_walk_no_further(moves);
    return lg_proof_narrow(position, move, (lg_chooser){choose_and_copy, context}, moves, error);
}

bool lg_proof_copy_reached(lg_proof *proof, const lg_position *position,
                           const lg_extraction *extraction, lg_error *error)
{
    copier c = {.proof = proof, .extraction = extraction};
    lg_walker walker = {.enter = enter, .context = &c, .cancel = extraction->cancel};
    for (c.side = LG_WHITE; c.side <= LG_BLACK; c.side++)
        if (lg_proof_plays(proof, c.side) && !lg_walk(position, &walker, error))
            return false;
    return true;
}

lg_proof *lg_proof_extract(const lg_proof *proof, const lg_position *position,
                           const lg_verify_options *options, lg_error *error)
{
    lg_proof *part = lg_proof_create_like(proof, position, error);
    lg_extraction extraction = {.source = proof, .cancel = &options->hooks.cancel};
    if (part && lg_proof_copy_reached(part, position, &extraction, error) &&
        lg_proof_finish_with(part, options, error))
        return part;
    lg_proof_destroy(part);
    return NULL;
}
