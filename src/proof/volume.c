#include "proof/volume.h"

#include "proof/verify.h"

#include <largesse/fen.h>

static const char extension[] = ".lgp";

static bool read_line(lg_volume *volume, lg_error *error)
{
    lg_position position = lg_position_start(lg_rules_of(LG_ANTICHESS));
    for (const char *rest = volume->source->name; strcmp(rest, extension) != 0;) {
        rest += *rest == '-';
        char uci[LG_UCI_SIZE] = "";
        size_t length = strcspn(rest, "-.");
        if (length >= sizeof uci || volume->length == LG_BOOK_MAX_LINE)
            return lg_fail(error, LG_ERROR_SYNTAX, "the name is not a line such as e2e3-a7a6.lgp");
        memcpy(uci, rest, length);
        if (!lg_move_from_uci(&position, uci, &volume->line[volume->length], error))
            return false;
        lg_play(&position, volume->line[volume->length++]);
        rest += length;
    }
    const lg_position *root = &volume->file.root;
    bool matches = lg_position_same(root, &position) &&
                   root->halfmove_clock >= position.halfmove_clock &&
                   memcmp(&root->rules, &position.rules, sizeof root->rules) == 0 &&
                   volume->file.claim == LG_CLAIM_WIN;
    return matches || lg_fail(error, LG_ERROR_DAMAGED, "it proves no win after the line it names");
}

bool lg_volume_open(lg_volume *volume, const lg_embedded_file *source, lg_error *error)
{
    *volume = (lg_volume){.source = source};
    return (lg_proof_file_open(&volume->file, source->begin, lg_embedded_size(source), error) &&
            read_line(volume, error)) ||
           lg_fail_within(error, "the book's %s", source->name);
}

void lg_volume_unload(lg_volume *volume)
{
    lg_proof_destroy(volume->loaded);
    free(volume->chunk_loaded);
    volume->loaded = NULL;
    volume->chunk_loaded = NULL;
}

static bool load_chunk(lg_volume *volume, uint32_t chunk, lg_error *error)
{
    const lg_proof_file *file = &volume->file;
    if (!volume->loaded) {
        volume->loaded = lg_proof_create(&file->root, file->claim, file->prover, error);
        volume->chunk_loaded = calloc(file->chunk_count, sizeof(bool));
        if (!volume->loaded || !volume->chunk_loaded) {
            lg_volume_unload(volume);
            return lg_fail_memory(error);
        }
    }
    if (!volume->chunk_loaded[chunk])
        volume->chunk_loaded[chunk] = lg_proof_file_read_chunk(file, chunk, volume->loaded, error);
    return volume->chunk_loaded[chunk];
}

bool lg_volume_fetch(void *volume, const lg_position *position, lg_error *error)
{
    lg_volume *v = volume;
    lg_proof_key key = lg_proof_key_of(position);
    uint64_t hash = lg_proof_key_hash(&key);
    uint32_t cursor = 0;
    uint32_t chunk;
    while (!(v->loaded && lg_proof_has(v->loaded, position)) &&
           lg_proof_file_next_chunk(&v->file, hash, &cursor, &chunk))
        if (!load_chunk(v, chunk, error))
            return false;
    return true;
}

bool lg_volume_name(const lg_game *game, char name[LG_BOOK_NAME_SIZE], lg_error *error)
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

bool lg_volume_verify(const lg_volume *volume, const lg_verify_options *options, lg_error *error)
{
    const lg_embedded_file *source = volume->source;
    lg_proof *proof = lg_proof_from_binary(source->begin, lg_embedded_size(source), error);
    lg_bytes again = {0};
    lg_proof_file file;
    bool ok = proof && lg_proof_verify_with(proof, options, error) &&
              lg_proof_to_binary(proof, true, &again, error) &&
              lg_proof_file_open(&file, again.items, again.count, error) &&
              (same_but_for_chunks(&file, &volume->file) ||
               lg_fail(error, LG_ERROR_DAMAGED, "its index is missing or wrong"));
    free(again.items);
    lg_proof_destroy(proof);
    return ok || lg_fail_within(error, "the book's %s", source->name);
}
