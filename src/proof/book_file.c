#include "proof/book_file.h"

#include "base/file.h"
#include "proof/index.h"
#include "rules/bitboard.h"

bool lg_book_line_leads_to(const lg_game *game, const lg_position *root)
{
    lg_position start = lg_position_start(root->rules);
    return lg_position_same(game->positions, &start) &&
           lg_position_same(lg_game_position(game), root);
}

static bool read_line(lg_book_file *file, lg_error *error)
{
    const char *name = lg_path_name(file->source->name);
    if (strncmp(name, LG_NO_LINE, strlen(LG_NO_LINE)) == 0)
        return true;
    lg_game game = {0};
    lg_position start = lg_position_start(file->header.root.rules);
    bool ok = lg_game_init(&game, &start, error) && lg_play_line_name(&game, name, error) &&
              (lg_book_line_leads_to(&game, &file->header.root) ||
               lg_fail(error, LG_ERROR_DAMAGED, "it does not start after the line that it names"));
    for (; ok && file->length < game.plies; file->length++)
        file->line[file->length] = game.moves[file->length];
    lg_game_destroy(&game);
    return ok;
}

bool lg_book_takes_basis(lg_basis basis, lg_error *error)
{
    return lg_basis_is_usual(basis) ||
           lg_fail(error, LG_ERROR_UNSUPPORTED, "a proof %s cannot be combined with others",
                   basis.fifty_moves_off ? "without the fifty-move rule"
                                         : "that leans on five men");
}

bool lg_book_file_open(lg_book_file *file, const lg_embedded_file *source, lg_error *error)
{
    *file = (lg_book_file){.source = source};
    const uint8_t *head = source->head ? source->head : source->bytes;
    return (lg_proof_file_read_header(&file->header, head, source->size, error) &&
            (file->header.claim == LG_CLAIM_WIN ||
             lg_fail(error, LG_ERROR_DAMAGED, "it proves no win")) &&
            lg_book_takes_basis(file->header.basis, error) && read_line(file, error)) ||
           lg_fail_within(error, "%s", source->name);
}

void lg_book_file_unload(lg_book_file *file)
{
    lg_proof_destroy(file->loaded);
    free(file->chunk_loaded);
    file->loaded = NULL;
    file->chunk_loaded = NULL;
}

static bool load_chunk(lg_book_file *file, uint32_t chunk, lg_error *error)
{
    if (!file->loaded) {
        file->loaded =
            lg_proof_create(&file->header.root, file->header.claim, file->header.prover, error);
        file->chunk_loaded = calloc(file->header.chunk_count, sizeof(bool));
        if (!file->loaded || !file->chunk_loaded) {
            lg_book_file_unload(file);
            return lg_fail_memory(error);
        }
    }
    if (!file->chunk_loaded[chunk])
        file->chunk_loaded[chunk] =
            lg_proof_file_read_chunk(&file->header, chunk, file->loaded, error);
    return file->chunk_loaded[chunk];
}

/* No move adds a man, or puts a pawn on its first square. */
static bool may_lead_to(const lg_position *root, const lg_position *position)
{
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        lg_bitboard unmoved = lg_men(position, color, LG_PAWN) & lg_relative_rank(color, 1);
        if (unmoved & ~lg_men(root, color, LG_PAWN) ||
            lg_count(position->by_color[color]) > lg_count(root->by_color[color]))
            return false;
    }
    return true;
}

/*
 * Any search comes to positions that might lie in most of the book, and almost none of them does.
 * So only the few whole proofs of a first move or a reply are loaded on the chance.
 */
static bool awaits_its_root(const lg_book_file *file)
{
    return (lg_is_outline(&file->header) || file->length > 2) && !lg_embedded_bytes(file->source);
}

/* NULL if the source cannot be loaded. */
static const uint8_t *attach(lg_book_file *file, lg_error *error)
{
    const uint8_t *bytes = lg_embedded_load(file->source, error);
    if (bytes && !file->header.chunks)
        lg_proof_file_attach(&file->header, bytes);
    return bytes;
}

bool lg_book_file_fetch(void *context, const lg_position *position, lg_error *error)
{
    lg_book_file *file = context;
    if (!may_lead_to(&file->header.root, position) || awaits_its_root(file))
        return true;
    if (!attach(file, error))
        return false;
    lg_index_cursor cursor = lg_index_find(&file->header, position);
    uint32_t chunk;
    while (!(file->loaded && lg_proof_has(file->loaded, position)) &&
           lg_index_next(&cursor, &chunk))
        if (!load_chunk(file, chunk, error))
            return false;
    return true;
}

/* The compressed chunks may differ with the version of zstd; all that comes before them may not. */
static bool same_but_for_chunks(const lg_proof_file *a, const lg_proof_file *b)
{
    return a->size == b->size && a->longest_quiet_run == b->longest_quiet_run &&
           a->chunk_count == b->chunk_count && a->bucket_count == b->bucket_count &&
           a->posting_count == b->posting_count &&
           memcmp(a->bucket_ends, b->bucket_ends, (size_t)(a->chunks - a->bucket_ends)) == 0;
}

bool lg_book_file_verify(lg_book_file *file, const lg_verify_options *options, lg_stub_check *stubs,
                         lg_error *error)
{
    const lg_embedded_file *source = file->source;
    const uint8_t *bytes = attach(file, error);
    lg_proof *proof = bytes ? lg_proof_from_binary(bytes, source->size, error) : NULL;
    lg_bytes again = {0};
    lg_proof_file fresh;
    bool is_outline = lg_is_outline(&file->header) && stubs;
    bool ok = proof && (is_outline ? lg_outline_verify(proof, options, stubs, error)
                                   : lg_proof_verify_with(proof, options, error));
    if (ok && is_outline)
        proof->size = file->header.size; /* that of the proof which it was cut from */
    lg_indexing indexing =
        file->header.indexing == LG_NO_INDEX ? LG_INDEX_POSITIONS : file->header.indexing;
    ok = ok && lg_proof_to_binary(proof, indexing, &again, error) &&
         lg_proof_file_open(&fresh, again.items, again.count, error) &&
         (same_but_for_chunks(&fresh, &file->header) ||
          lg_fail(error, LG_ERROR_DAMAGED, "its index is missing or wrong"));
    free(again.items);
    lg_proof_destroy(proof);
    return ok || lg_fail_within(error, "%s", source->name);
}
