#include "base/error.h"
#include "proof/walk.h"

#include <largesse/fen.h>

#include <stdlib.h>

typedef struct writer {
    const lg_proof *proof;
    lg_color side;
    FILE *stream;
    bool *written; /* by entry */
} writer;

/* False if the entry is no part of the proof, or has been written before. */
static bool write_entry(const writer *w, const lg_position *position, const lg_proof_entry *entry)
{
    bool *written = &w->written[lg_proof_index_of(w->proof, entry)];
    if (*written || entry->mark != LG_FINISHED)
        return false;
    *written = true;
    char fen[LG_FEN_SIZE];
    char uci[LG_UCI_SIZE];
    const char *word = entry->choice >= LG_CHOICE_CAPTURER ? "capturer " : "";
    fprintf(w->stream, "%s %s%s\n", lg_position_to_short_fen(position, fen),
            entry->choice >= LG_CHOICE_PROMOTION ? "promotion " : word,
            entry->move == LG_TABLE_MOVE ? "table" : lg_move_to_uci(entry->move, uci));
    return true;
}

static lg_move choose_and_write(void *context, const lg_position *position, int choice,
                                const lg_move_list *options, lg_error *error)
{
    const writer *w = context;
    lg_move move = lg_proof_choose((void *)w->proof, position, choice, options, error);
    if (move != LG_NO_MOVE)
        write_entry(w, position, lg_proof_find(w->proof, position, choice));
    return move;
}

static bool enter(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const writer *w = context;
    const lg_position *position = &visit->position;
    if (ferror(w->stream))
        return lg_fail_errno(error, "cannot write the proof");
    if (lg_proof_moves(position, moves) != LG_ONGOING)
        return true;
    const lg_proof_entry *entry = lg_proof_entry_at(w->proof, position, w->side, visit->captured);
    bool leads_on = entry ? write_entry(w, position, entry) && entry->move != LG_TABLE_MOVE
                          : position->turn != w->side;
    /* A hold has no choices past the fifty-move rule, and needs none. */
    lg_chooser chooser = {choose_and_write, context};
    if (leads_on &&
        lg_proof_narrow(position, entry ? entry->move : LG_NO_MOVE, chooser, moves, NULL))
        return true;
    return lg_walk_no_further(moves);
}

static void write_header(const lg_proof *proof, FILE *stream)
{
    char fen[LG_FEN_SIZE];
    bool is_usual = lg_basis_is_usual(proof->basis);
    fprintf(stream, "largesse-proof %d\nvariant %s\nstalemate %s\n", is_usual ? 1 : 2,
            lg_variant_name(proof->root.rules.variant),
            lg_stalemate_name(proof->root.rules.stalemate));
    if (!is_usual)
        fprintf(stream, "fifty-moves %s\ntables %d\n", proof->basis.fifty_moves_off ? "off" : "on",
                lg_basis_table_men(proof->basis));
    fprintf(stream, "root %s\n%s %s\n", lg_position_to_fen(&proof->root, fen),
            proof->claim == LG_CLAIM_WIN ? "winner" : "holder",
            proof->claim == LG_CLAIM_DRAW ? "both" : lg_color_name(proof->prover));
}

bool lg_proof_write_text(const lg_proof *proof, FILE *stream, lg_error *error)
{
    if (!lg_proof_require_verified(proof, error))
        return false;
    writer w = {.proof = proof, .stream = stream, .written = calloc(proof->count + 1, 1)};
    if (!w.written)
        return lg_fail_memory(error);
    write_header(proof, stream);
    lg_walker walker = {.enter = enter, .context = &w};
    bool ok = true;
    for (w.side = LG_WHITE; ok && w.side <= LG_BLACK; w.side++)
        ok = !lg_proof_plays(proof, w.side) || lg_walk(&proof->root, &walker, error);
    free(w.written);
    return ok && ((fflush(stream) == 0 && !ferror(stream)) ||
                  lg_fail_errno(error, "cannot write the proof"));
}
