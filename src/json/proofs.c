#include "json/proofs.h"

#include "proof/book.h"

json_t *proof_to_json(const lg_proof *proof, const lg_error *fault)
{
    static const char *const claims[] = {"win", "hold", "draw"};
    const lg_position *root = lg_proof_root(proof);
    lg_claim claim = lg_proof_claim(proof);
    const char *prover = lg_color_name(lg_proof_prover(proof));
    return json_pack("{s:b, s:o, s:s, s:s, s:s, s:s?, s:s*, s:b, s:I, s:o*}", "valid", !fault,
                     "root", fen_to_json(root), "variant", lg_variant_name(root->rules.variant),
                     "stalemate", lg_stalemate_name(root->rules.stalemate), "claim", claims[claim],
                     "winner", claim == LG_CLAIM_WIN ? prover : NULL, "holder",
                     claim == LG_CLAIM_HOLD ? prover : NULL, "fifty_moves",
                     lg_proof_fifty_moves(proof), "size",
                     (json_int_t)(fault ? proof->count : lg_proof_size(proof)), "error",
                     fault ? text_to_json(fault->message) : NULL);
}

/* The fields that say how a position stands for `side`. */
typedef json_t *standing(const void *source, const lg_position *position, lg_color side);

/* {fen, best, moves}, with a standing for the position and for each of its moves. */
static json_t *explored(const lg_position *position, lg_move best, standing *standing_of,
                        const void *source, lg_language language)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    json_t *moves = json_array();
    for (int i = 0; i < legal.count; i++) {
        lg_position after = *position;
        lg_play(&after, legal.moves[i]);
        json_t *move = named_move_to_json(position, legal.moves[i], language);
        json_array_append_new(moves,
                              json_joined(move, standing_of(source, &after, position->turn)));
    }
    json_t *object = json_pack("{s:o, s:o, s:o}", "fen", fen_to_json(position), "best",
                               move_to_json(best), "moves", moves);
    return json_joined(object, standing_of(source, position, position->turn));
}

static json_t *standing_in_proof(const void *proof, const lg_position *position, lg_color side)
{
    int plies = lg_proof_plies(proof, position);
    lg_value value = plies < 0 ? LG_UNKNOWN : side == lg_proof_prover(proof) ? LG_WIN : LG_LOSS;
    return json_pack("{s:s, s:o?}", "value", lg_value_name(value), "plies",
                     plies < 0 ? NULL : json_integer(plies));
}

json_t *proof_position_to_json(const lg_proof *proof, const lg_position *position,
                               struct lg_tables *tables, lg_language language)
{
    lg_move best = lg_proof_move(proof, position, tables);
    return explored(position, best, standing_in_proof, proof, language);
}

typedef struct book_query {
    lg_book *book;
    uint64_t size_limit;
} book_query;

static json_t *standing_in_book(const void *source, const lg_position *position, lg_color side)
{
    const book_query *query = source;
    lg_value value = lg_book_probe(query->book, position, NULL);
    lg_value claimed;
    const char *author = lg_book_published(position, &claimed);
    uint64_t size;
    bool proved = value != LG_UNKNOWN;
    bool counted = proved && lg_book_proof_size(query->book, position, query->size_limit, &size);
    if (side != position->turn) {
        value = lg_value_flipped(value);
        claimed = lg_value_flipped(claimed);
    }
    json_t *published = NULL;
    if (author && !proved)
        published = json_pack("{s:s, s:s}", "claim", lg_value_name(claimed), "source", author);
    const char *status = proved ? "proved" : author ? "published" : "open";
    return json_pack("{s:s, s:s, s:o?, s:o?, s:b}", "value", lg_value_name(value), "status", status,
                     "published", published, "proof_size",
                     counted ? json_integer((json_int_t)size) : NULL, "leads_on",
                     lg_book_leads_on(query->book, position));
}

json_t *book_to_json(lg_book *book, const lg_position *position, uint64_t size_limit,
                     lg_language language)
{
    lg_move best;
    if (lg_book_probe(book, position, &best) == LG_LOSS)
        best = lg_book_defence(book, position, size_limit);
    return explored(position, best, standing_in_book, &(book_query){book, size_limit}, language);
}
