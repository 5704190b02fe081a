/* A proof's walk as tokens, and back. */
#include "proof/binary.h"
#include "proof/walk.h"
#include "rules/move_list.h"

/* Reading one takes well under a millisecond. */
enum { CHUNK_TOKENS = 2048 };

/* But an index has room for only 65,536 chunks, and wastes many reads when it nears that. */
enum { LARGE_PROOF_PARTS = 2048 };

/* The opponent's turn needs a token only if the prover can decide something in it. */
static bool needs_token(const lg_proof *proof, const lg_position *position, bool captured)
{
    return position->rules.variant == LG_TAKEME || lg_proof_may_lean(proof, position, captured);
}

typedef struct encoder {
    const lg_proof *proof;
    lg_color side;
    lg_chunks *chunks;
    lg_bytes tokens; /* of the open chunk */
    size_t cut_at;   /* the token count at which the open chunk is full */
} encoder;

static bool put(encoder *e, int token, lg_error *error)
{
    for (; token >= LG_TOKEN_MORE; token -= LG_TOKEN_MORE)
        if (!LG_ARRAY_PUSH(&e->tokens, LG_TOKEN_MORE, error))
            return false;
    return LG_ARRAY_PUSH(&e->tokens, (uint8_t)token, error);
}

static bool close_chunk(encoder *e, lg_error *error)
{
    e->chunks->count++;
    return e->chunks->take(e->chunks->context, &e->tokens, error);
}

/* Begins a chunk with the way from the root to `visit`, skipping the branches that are done. */
static bool open_chunk(encoder *e, lg_visit *visit, lg_error *error)
{
    lg_bytes *tokens = &e->tokens;
    size_t begin = tokens->count;
    if (!put(e, (int)e->side, error))
        return false;
    for (lg_visit *above = visit - visit->depth; above != visit; above++) {
        size_t skips = (size_t)above->branches_met - 1;
        if (!LG_ARRAY_ROOM(tokens, above->token_count + skips, error))
            return false;
        uint8_t *end = tokens->items + tokens->count;
        memcpy(end, tokens->items + above->first_token, above->token_count);
        memset(end + above->token_count, LG_TOKEN_SKIP, skips);
        above->first_token = tokens->count - begin;
        tokens->count += above->token_count + skips;
    }
    size_t way = tokens->count -= begin;
    memmove(tokens->items, tokens->items + begin, way);
    /* However deep the walk is, at least half of a chunk is new. */
    size_t share =
        e->chunks->indexing == LG_NO_INDEX ? 0 : (size_t)e->proof->size / LARGE_PROOF_PARTS;
    size_t room = share > CHUNK_TOKENS ? share : CHUNK_TOKENS;
    e->cut_at = tokens->count + (way > room ? way : room);
    return way < LG_MAX_CHUNK_TOKENS / 4 ||
           lg_fail(error, LG_ERROR_LIMIT, "the proof is too deep to be stored");
}

static lg_move choose_and_put(void *context, const lg_position *position, int choice,
                              const lg_move_list *options, lg_error *error)
{
    encoder *e = context;
    lg_move move = lg_proof_choose((void *)e->proof, position, choice, options, error);
    return move != LG_NO_MOVE && put(e, lg_move_list_index(options, move), error) ? move
                                                                                  : LG_NO_MOVE;
}

static bool put_entry(encoder *e, const lg_position *position, const lg_proof_entry *entry,
                      lg_move_list *moves, lg_error *error)
{
    bool table = lg_ends_line(entry->move);
    bool is_indexed = e->chunks->indexing != LG_NO_INDEX && (table || moves->count > 1);
    e->chunks->posting_count += is_indexed;
    e->chunks->places[lg_proof_index_of(e->proof, entry)] =
        is_indexed ? LG_FIRST_CHUNK + e->chunks->count : LG_NOT_INDEXED;
    if (table)
        return put(e, LG_TOKEN_TABLE, error) && lg_walk_no_further(moves);
    return put(e, LG_TOKEN_FIRST_MOVE + lg_move_list_index(moves, entry->move), error) &&
           lg_proof_narrow(position, entry->move, (lg_chooser){choose_and_put, e}, moves, error);
}

static bool put_visit(encoder *e, const lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const lg_position *position = &visit->position;
    bool proving = position->turn == e->side;
    bool ongoing = lg_proof_moves(position, moves) == LG_ONGOING;
    if (!proving && !needs_token(e->proof, position, visit->captured))
        return true;
    const lg_proof_entry *entry = lg_proof_entry_at(e->proof, position, e->side, visit->captured);
    if (entry && entry->mark == LG_FINISHED &&
        !e->chunks->places[lg_proof_index_of(e->proof, entry)])
        return put_entry(e, position, entry, moves, error);

    /* A hold has no choices past the fifty-move rule, and needs none. */
    size_t before = e->tokens.count;
    lg_error failure = {0};
    if (ongoing && !entry && !proving && put(e, LG_TOKEN_FIRST_MOVE, &failure) &&
        lg_proof_narrow(position, LG_NO_MOVE, (lg_chooser){choose_and_put, e}, moves, &failure))
        return true;
    if (failure.code == LG_ERROR_MEMORY)
        return lg_fail_memory(error);
    e->tokens.count = before;
    return put(e, LG_TOKEN_SKIP, error) && lg_walk_no_further(moves);
}

static bool enter_encoding(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    encoder *e = context;
    const lg_bytes *tokens = &e->tokens;
    bool full = visit->depth > 0 && tokens->count >= e->cut_at;
    if ((full && !close_chunk(e, error)) ||
        ((full || visit->depth == 0) && !open_chunk(e, visit, error)))
        return false;
    visit->first_token = tokens->count;
    bool ok = put_visit(e, visit, moves, error);
    visit->token_count = tokens->count - visit->first_token;
    return ok;
}

bool lg_chunks_encode(lg_chunks *chunks, const lg_proof *proof, lg_error *error)
{
    encoder e = {.proof = proof, .chunks = chunks};
    chunks->places = calloc(proof->count + 1, sizeof *chunks->places);
    lg_walker walker = {.enter = enter_encoding, .context = &e};
    bool ok = chunks->places || lg_fail_memory(error);
    for (e.side = LG_WHITE; ok && e.side <= LG_BLACK; e.side++)
        if (lg_proof_plays(proof, e.side))
            ok = lg_walk(&proof->root, &walker, error) && close_chunk(&e, error);
    free(e.tokens.items);
    return ok;
}

typedef struct decoder {
    lg_proof *proof;
    lg_color side;
    lg_move stub;
    const uint8_t *next;
    const uint8_t *end;
} decoder;

/* Past the end of a chunk, everything is skipped. */
static int take(decoder *d)
{
    int token = 0;
    while (d->next < d->end && token <= LG_MAX_MOVES) {
        token += *d->next;
        if (*d->next++ != LG_TOKEN_MORE)
            break;
    }
    return token;
}

static lg_move move_at(const lg_move_list *moves, int rank, lg_error *error)
{
    if (rank < moves->count)
        return moves->moves[rank];
    lg_error_set(error, LG_ERROR_DAMAGED, "it names a move that does not exist");
    return LG_NO_MOVE;
}

static lg_move take_and_set(void *context, const lg_position *position, int choice,
                            const lg_move_list *options, lg_error *error)
{
    decoder *d = context;
    lg_move move = move_at(options, take(d), error);
    bool ok = move != LG_NO_MOVE && lg_proof_set(d->proof, position, choice, move, error);
    return ok ? move : LG_NO_MOVE;
}

static bool enter_decoding(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    decoder *d = context;
    const lg_position *position = &visit->position;
    bool proving = position->turn == d->side;
    bool has_token = proving || needs_token(d->proof, position, visit->captured);
    int token = has_token ? take(d) : LG_TOKEN_FIRST_MOVE;
    if (token == LG_TOKEN_SKIP)
        return true;

    lg_move move = token == LG_TOKEN_TABLE ? LG_TABLE_MOVE : LG_NO_MOVE;
    if (token != LG_TOKEN_TABLE) {
        lg_proof_moves(position, moves);
        if (proving && (move = move_at(moves, token - LG_TOKEN_FIRST_MOVE, error)) == LG_NO_MOVE)
            return false;
    }
    if (move != LG_NO_MOVE) {
        lg_proof_entry *entry = lg_proof_touch(d->proof, position, LG_CHOICE_MOVE, error);
        if (!entry)
            return false;
        bool is_stub =
            move == LG_TABLE_MOVE && d->stub != LG_NO_MOVE && !lg_proof_is_ending(position);
        entry->move = is_stub ? d->stub : move;
        entry->clock = (uint8_t)position->halfmove_clock;
    }
    return move == LG_TABLE_MOVE ||
           lg_proof_narrow(position, move, (lg_chooser){take_and_set, d}, moves, error);
}

bool lg_chunk_decode(lg_proof *proof, lg_move stub, const uint8_t *tokens, size_t count,
                     lg_error *error)
{
    if (count == 0 || tokens[0] > LG_BLACK)
        return lg_fail(error, LG_ERROR_DAMAGED, "it names no side");
    decoder d = {proof, tokens[0], stub, tokens + 1, tokens + count};
    lg_walker walker = {.enter = enter_decoding, .context = &d};
    return lg_walk(&proof->root, &walker, error) &&
           (d.next == d.end || lg_fail(error, LG_ERROR_DAMAGED, "it goes on past its end"));
}
