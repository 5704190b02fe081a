#include "json/proofs.h"

#include "proof/book.h"

json_t *proof_to_json(const lg_proof *proof, const lg_error *fault)
{
    static const char *const claims[] = {"win", "hold", "draw"};
    const lg_position *root = lg_proof_root(proof);
    lg_claim claim = lg_proof_claim(proof);
    const char *prover = lg_color_name(lg_proof_prover(proof));
    return json_pack("{s:b, s:o, s:s, s:s, s:s, s:s?, s:s*, s:I, s:o*}", "valid", !fault, "root",
                     fen_to_json(root), "variant", lg_variant_name(root->rules.variant),
                     "stalemate", lg_stalemate_name(root->rules.stalemate), "claim", claims[claim],
                     "winner", claim == LG_CLAIM_WIN ? prover : NULL, "holder",
                     claim == LG_CLAIM_HOLD ? prover : NULL, "size",
                     (json_int_t)(fault ? proof->count : lg_proof_size(proof)), "error",
                     fault ? text_to_json(fault->message) : NULL);
}

/* Adds {value, plies} for `side` to an object, which it returns. */
static json_t *with_distance(json_t *object, const lg_proof *proof, const lg_position *position,
                             lg_color side)
{
    int plies = lg_proof_plies(proof, position);
    lg_value value = plies < 0 ? LG_UNKNOWN : side == lg_proof_prover(proof) ? LG_WIN : LG_LOSS;
    json_object_set_new(object, "value", json_string(lg_value_name(value)));
    json_object_set_new(object, "plies", plies < 0 ? json_null() : json_integer(plies));
    return object;
}

json_t *proof_position_to_json(const lg_proof *proof, const lg_position *position,
                               struct lg_tables *tables, lg_language language)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    json_t *moves = json_array();
    for (int i = 0; i < legal.count; i++) {
        lg_position after = *position;
        lg_play(&after, legal.moves[i]);
        json_t *move = named_move_to_json(position, legal.moves[i], language);
        json_array_append_new(moves, with_distance(move, proof, &after, position->turn));
    }
    json_t *object =
        json_pack("{s:o, s:o, s:o}", "fen", fen_to_json(position), "best",
                  move_to_json(lg_proof_move(proof, position, tables)), "moves", moves);
    return with_distance(object, proof, position, position->turn);
}

/* Adds the position's standing for `side` to an object, which it returns. */
static json_t *with_standing(json_t *object, lg_book *book, const lg_position *position,
                             lg_color side, uint64_t size_limit)
{
    lg_value value = lg_book_probe(book, position, NULL);
    lg_value claimed;
    const char *source = lg_book_published(position, &claimed);
    uint64_t size;
    bool proved = value != LG_UNKNOWN;
    bool counted = proved && lg_book_proof_size(book, position, size_limit, &size);
    if (side != position->turn) {
        value = lg_value_flipped(value);
        claimed = lg_value_flipped(claimed);
    }
    json_t *published = source && !proved ? json_pack("{s:s, s:s}", "claim", lg_value_name(claimed),
                                                      "source", source)
                                          : NULL;
    const char *status = proved ? "proved" : source ? "published" : "open";
    json_object_update_new(object,
                           json_pack("{s:s, s:s, s:o?, s:o?, s:b}", "value", lg_value_name(value),
                                     "status", status, "published", published, "proof_size",
                                     counted ? json_integer((json_int_t)size) : NULL, "leads_on",
                                     lg_book_leads_on(book, position)));
    return object;
}

json_t *book_to_json(lg_book *book, const lg_position *position, uint64_t size_limit,
                     lg_language language)
{
    lg_move best;
    if (lg_book_probe(book, position, &best) == LG_LOSS)
        best = lg_book_defence(book, position, size_limit);
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    json_t *moves = json_array();
    for (int i = 0; i < legal.count; i++) {
        lg_position after = *position;
        lg_play(&after, legal.moves[i]);
        json_t *move = named_move_to_json(position, legal.moves[i], language);
        json_array_append_new(moves, with_standing(move, book, &after, position->turn, size_limit));
    }
    json_t *object = json_pack("{s:o, s:o, s:o}", "fen", fen_to_json(position), "best",
                               move_to_json(best), "moves", moves);
    return with_standing(object, book, position, position->turn, size_limit);
}
