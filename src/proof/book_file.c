#include "proof/book_file.h"

#include "proof/verify.h"

#include <largesse/fen.h>

static const char extension[] = ".lgp";

static bool read_line(lg_book_file *file, lg_error *error)
{
    lg_position position = lg_position_start(lg_rules_of(LG_ANTICHESS));
    for (const char *rest = file->source->name; strcmp(rest, extension) != 0;) {
        rest += *rest == '-';
        char uci[LG_UCI_SIZE] = "";
        size_t length = strcspn(rest, "-.");
        if (length >= sizeof uci || file->length == LG_BOOK_MAX_LINE)
            return lg_fail(error, LG_ERROR_SYNTAX, "the name is not a line such as e2e3-a7a6.lgp");
        memcpy(uci, rest, length);
        if (!lg_move_from_uci(&position, uci, &file->line[file->length], error))
            return false;
        lg_play(&position, file->line[file->length++]);
        rest += length;
    }
    const lg_position *root = &file->header.root;
    bool matches = lg_position_same(root, &position) &&
                   root->halfmove_clock >= position.halfmove_clock &&
                   memcmp(&root->rules, &position.rules, sizeof root->rules) == 0 &&
                   file->header.claim == LG_CLAIM_WIN;
    return matches || lg_fail(error, LG_ERROR_DAMAGED, "it proves no win after the line it names");
}

bool lg_book_file_open(lg_book_file *file, const lg_embedded_file *source, lg_error *error)
{
    *file = (lg_book_file){.source = source};
    if (!lg_embedded_load(source, error))
        return false;
    return (lg_proof_file_open(&file->header, source->begin, lg_embedded_size(source), error) &&
            read_line(file, error)) ||
           lg_fail_within(error, "the book's %s", source->name);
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

bool lg_book_file_fetch(void *context, const lg_position *position, lg_error *error)
{
    lg_book_file *file = context;
    lg_proof_key key = lg_proof_key_of(position);
    uint64_t hash = lg_proof_key_hash(&key);
    uint32_t cursor = 0;
    uint32_t chunk;
    while (!(file->loaded && lg_proof_has(file->loaded, position)) &&
           lg_proof_file_next_chunk(&file->header, hash, &cursor, &chunk))
        if (!load_chunk(file, chunk, error))
            return false;
    return true;
}

bool lg_book_file_name(const lg_game *game, char name[LG_BOOK_NAME_SIZE], lg_error *error)
{
    size_t length = 0;
    for (int ply = 0; ply < game->plies; ply++) {
        char uci[LG_UCI_SIZE];
        if (length + LG_UCI_SIZE + sizeof extension > LG_BOOK_NAME_SIZE)
            return lg_fail(error, LG_ERROR_LIMIT, "the line is too long for a file's name");
        length += (size_t)sprintf(name + length, "%s%s", ply ? "-" : "",
                                  lg_move_to_uci(game->moves[ply], uci));
    }
    memcpy(name + length, extension, sizeof extension);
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

bool lg_book_file_verify(const lg_book_file *file, const lg_verify_options *options,
                         lg_error *error)
{
    const lg_embedded_file *source = file->source;
    lg_proof *proof = lg_proof_from_binary(source->begin, lg_embedded_size(source), error);
    lg_bytes again = {0};
    lg_proof_file fresh;
    bool ok = proof && lg_proof_verify_with(proof, options, error) &&
              lg_proof_to_binary(proof, true, &again, error) &&
              lg_proof_file_open(&fresh, again.items, again.count, error) &&
              (same_but_for_chunks(&fresh, &file->header) ||
               lg_fail(error, LG_ERROR_DAMAGED, "its index is missing or wrong"));
    free(again.items);
    lg_proof_destroy(proof);
    return ok || lg_fail_within(error, "the book's %s", source->name);
}
