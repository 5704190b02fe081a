/* The file around the chunks: header, compression and checksum. */
#include "proof/binary.h"

#include "base/file.h"
#include "proof/fields.h"
#include "proof/index.h"

#include <largesse/fen.h>

#include <zstd.h>

const lg_format lg_proof_format = {"proof", "\x89LGP\r\n\x1A\n", 8, 2, .version = 2};
const lg_format lg_outline_format = {"outline", "\x89LGO\r\n\x1A\n", 8, 2, .version = 2};

/* Where the header's fields lie. Numbers are little-endian. */
enum {
    AT_VARIANT = 10,
    AT_STALEMATE = 11,
    AT_CLAIM = 12,
    AT_PROVER = 13,
    AT_QUIET_RUN = 14,
    AT_BASIS = 15, /* always 0 in version 1 */
    AT_SIZE = 16,
    AT_CHUNK_COUNT = 20,
    AT_BUCKET_COUNT = 24,
    AT_POSTING_COUNT = 28,
    AT_ROOT = 32,
    HEADER_SIZE = 132,
};

enum { FIFTY_MOVES_OFF = 1, FIVE_MEN = 2, STUBS_LEAN = 4 };

enum { COMPRESSION_LEVEL = 12 };

static const lg_format *format_of(const void *bytes, size_t size)
{
    const lg_format *outline = &lg_outline_format;
    return size >= outline->magic_size && memcmp(bytes, outline->magic, outline->magic_size) == 0
               ? outline
               : &lg_proof_format;
}

bool lg_proof_is_binary(const void *bytes, size_t size)
{
    size_t most = lg_proof_format.magic_size;
    return size > 0 && memcmp(bytes, format_of(bytes, size)->magic, size < most ? size : most) == 0;
}

static bool damaged(lg_error *error) { return lg_stored_damaged(&lg_proof_format, error); }

static bool read_claim(lg_proof_file *file, const uint8_t *header, lg_error *error)
{
    lg_rules rules = {header[AT_VARIANT], header[AT_STALEMATE]};
    file->claim = header[AT_CLAIM];
    file->prover = header[AT_PROVER];
    file->basis = (lg_basis){header[AT_BASIS] & FIFTY_MOVES_OFF, header[AT_BASIS] & FIVE_MEN};
    int flags = FIFTY_MOVES_OFF | FIVE_MEN | (lg_is_outline(file) ? STUBS_LEAN : 0);
    bool sound = !(header[AT_BASIS] & ~flags) && rules.variant < LG_CHESS &&
                 rules.stalemate <= LG_STALEMATE_DRAW && file->claim <= LG_CLAIM_DRAW &&
                 file->prover <= LG_BLACK && header[HEADER_SIZE - 1] == '\0' &&
                 lg_position_from_fen(&file->root, rules, (const char *)header + AT_ROOT, NULL);
    return sound || damaged(error);
}

bool lg_proof_file_read_header(lg_proof_file *file, const uint8_t *header, size_t size,
                               lg_error *error)
{
    const lg_format *format = format_of(header, size);
    uint32_t version = lg_stored_version(format, header, size, error);
    if (!version)
        return false;
    if (size < HEADER_SIZE + LG_CHECKSUM_SIZE)
        return damaged(error);
    *file = (lg_proof_file){
        .stub =
            format == &lg_outline_format ? lg_stub_move(header[AT_BASIS] & STUBS_LEAN) : LG_NO_MOVE,
        .size = lg_field(header + AT_SIZE, 4),
        .longest_quiet_run = header[AT_QUIET_RUN],
        .chunk_count = (uint32_t)lg_field(header + AT_CHUNK_COUNT, 4),
        .bucket_count = (uint32_t)lg_field(header + AT_BUCKET_COUNT, 4),
        .posting_count = (uint32_t)lg_field(header + AT_POSTING_COUNT, 4),
    };
    if (file->bucket_count > 0)
        file->indexing =
            lg_is_outline(file) && version > 1 ? LG_INDEX_FAMILIES : LG_INDEX_POSITIONS;
    uint64_t lists = ((uint64_t)file->chunk_count + file->bucket_count) * LG_END_SIZE +
                     (uint64_t)file->posting_count * LG_POSTING_SIZE;
    if (lists > size - HEADER_SIZE - LG_CHECKSUM_SIZE || file->size > LG_PROOF_MAX_ENTRIES)
        return damaged(error);
    file->chunks_size = size - HEADER_SIZE - LG_CHECKSUM_SIZE - lists;
    return read_claim(file, header, error);
}

void lg_proof_file_attach(lg_proof_file *file, const uint8_t *bytes)
{
    file->chunk_ends = bytes + HEADER_SIZE;
    file->bucket_ends = file->chunk_ends + (size_t)file->chunk_count * LG_END_SIZE;
    file->postings = file->bucket_ends + (size_t)file->bucket_count * LG_END_SIZE;
    file->chunks = file->postings + (size_t)file->posting_count * LG_POSTING_SIZE;
}

bool lg_proof_file_open(lg_proof_file *file, const void *bytes, size_t size, lg_error *error)
{
    if (!lg_proof_file_read_header(file, bytes, size, error))
        return false;
    lg_proof_file_attach(file, bytes);
    return true;
}

bool lg_proof_file_read_chunk(const lg_proof_file *file, uint32_t chunk, lg_proof *proof,
                              lg_error *error)
{
    uint32_t begin = lg_boundary(file->chunk_ends, chunk);
    uint32_t end = lg_boundary(file->chunk_ends, (size_t)chunk + 1);
    if (begin > end || end > file->chunks_size)
        return damaged(error);
    unsigned long long count = ZSTD_getFrameContentSize(file->chunks + begin, end - begin);
    if (count == 0 || count > LG_MAX_CHUNK_TOKENS)
        return damaged(error);
    uint8_t *tokens = malloc(count);
    if (!tokens)
        return lg_fail_memory(error);
    bool ok = ZSTD_decompress(tokens, count, file->chunks + begin, end - begin) == count
                  ? lg_chunk_decode(proof, file->stub, tokens, count, error)
                  : damaged(error);
    free(tokens);
    return ok || lg_fail_within(error, "chunk %u", chunk);
}

static bool read_chunks(const lg_proof_file *file, lg_proof *proof, lg_error *error)
{
    for (uint32_t chunk = 0; chunk < file->chunk_count; chunk++) {
        if (!lg_proof_file_read_chunk(file, chunk, proof, error))
            return false;
        if (proof->count > file->size)
            return damaged(error);
    }
    return true;
}

lg_proof *lg_proof_from_binary(const void *bytes, size_t size, lg_error *error)
{
    lg_proof_file file;
    if (!lg_stored_check(format_of(bytes, size), bytes, size, error) ||
        !lg_proof_file_open(&file, bytes, size, error))
        return NULL;
    lg_proof *proof = lg_proof_create_on(file.basis, &file.root, file.claim, file.prover, error);
    if (proof && read_chunks(&file, proof, error))
        return proof;
    lg_proof_destroy(proof);
    return NULL;
}

static void write_header(uint8_t *header, const lg_proof *proof, const lg_chunks *chunks)
{
    lg_move stub = lg_proof_stub_move(proof);
    lg_format format = stub != LG_NO_MOVE ? lg_outline_format : lg_proof_format;
    int flags = proof->basis.fifty_moves_off * FIFTY_MOVES_OFF | proof->basis.five_men * FIVE_MEN |
                (stub == LG_LEANING_STUB_MOVE) * STUBS_LEAN;
    if (!flags && chunks->indexing != LG_INDEX_FAMILIES)
        format.version = 1;
    lg_stored_stamp(&format, header);
    header[AT_VARIANT] = proof->root.rules.variant;
    header[AT_STALEMATE] = proof->root.rules.stalemate;
    header[AT_CLAIM] = (uint8_t)proof->claim;
    header[AT_PROVER] = (uint8_t)proof->prover;
    header[AT_QUIET_RUN] = (uint8_t)proof->longest_quiet_run;
    header[AT_BASIS] = (uint8_t)flags;
    lg_set_field(header + AT_SIZE, 4, proof->size);
    lg_set_field(header + AT_CHUNK_COUNT, 4, chunks->count);
    lg_set_field(header + AT_BUCKET_COUNT, 4, lg_index_bucket_count(chunks));
    lg_set_field(header + AT_POSTING_COUNT, 4, chunks->posting_count);
    lg_position_to_fen(&proof->root, (char *)header + AT_ROOT);
}

/* The chunks, compressed one by one as the walk cuts them. */
typedef struct packer {
    ZSTD_CCtx *compressor;
    lg_bytes frames;
    LG_ARRAY(uint32_t) ends;
} packer;

static bool pack(void *context, const lg_bytes *tokens, lg_error *error)
{
    packer *self = context;
    size_t room = ZSTD_compressBound(tokens->count);
    if (!LG_ARRAY_ROOM(&self->frames, room, error))
        return false;
    size_t size = ZSTD_compressCCtx(self->compressor, self->frames.items + self->frames.count, room,
                                    tokens->items, tokens->count, COMPRESSION_LEVEL);
    if (ZSTD_isError(size))
        return lg_fail_memory(error);
    self->frames.count += size;
    return LG_ARRAY_PUSH(&self->ends, (uint32_t)self->frames.count, error);
}

static bool write_file(lg_bytes *bytes, const lg_proof *proof, const lg_chunks *chunks,
                       const packer *packed, lg_error *error)
{
    if (chunks->indexing != LG_NO_INDEX && chunks->count > LG_MAX_INDEXED_CHUNKS)
        return lg_fail(error, LG_ERROR_LIMIT, "the proof is too large for an index");
    size_t postings = chunks->posting_count;
    size_t buckets = lg_index_bucket_count(chunks);
    size_t index_at = HEADER_SIZE + (size_t)chunks->count * LG_END_SIZE;
    size_t chunks_at = index_at + buckets * LG_END_SIZE + postings * LG_POSTING_SIZE;
    size_t size = chunks_at + packed->frames.count + LG_CHECKSUM_SIZE;
    if (!LG_ARRAY_ROOM(bytes, size, error))
        return false;
    bytes->count = size;
    memset(bytes->items, 0, HEADER_SIZE);
    write_header(bytes->items, proof, chunks);
    memcpy(bytes->items + HEADER_SIZE, packed->ends.items, index_at - HEADER_SIZE);
    memcpy(bytes->items + chunks_at, packed->frames.items, packed->frames.count);
    if (!lg_index_write(bytes->items + index_at, proof, chunks, error))
        return false;
    lg_stored_seal(bytes->items, bytes->count);
    return true;
}

bool lg_proof_to_binary(const lg_proof *proof, lg_indexing indexing, lg_bytes *bytes,
                        lg_error *error)
{
    packer packed = {.compressor = ZSTD_createCCtx()};
    lg_chunks chunks = {.take = pack, .context = &packed, .indexing = indexing};
    bool ok = (packed.compressor || lg_fail_memory(error)) &&
              lg_proof_require_verified(proof, error) && lg_chunks_encode(&chunks, proof, error) &&
              (indexing != LG_INDEX_FAMILIES || lg_index_join_families(&chunks, proof, error)) &&
              write_file(bytes, proof, &chunks, &packed, error);
    ZSTD_freeCCtx(packed.compressor);
    free(packed.frames.items);
    free(packed.ends.items);
    free(chunks.places);
    return ok;
}

static bool save(const lg_proof *proof, lg_indexing indexing, const char *path, lg_error *error)
{
    lg_bytes bytes = {0};
    bool ok = lg_proof_to_binary(proof, indexing, &bytes, error) &&
              lg_file_write(path, bytes.items, bytes.count, error);
    free(bytes.items);
    return ok;
}

bool lg_proof_save(const lg_proof *proof, const char *path, lg_error *error)
{
    return save(proof, LG_NO_INDEX, path, error);
}

bool lg_proof_save_indexed(const lg_proof *proof, const char *path, lg_error *error)
{
    return save(proof, lg_proof_has_stubs(proof) ? LG_INDEX_FAMILIES : LG_INDEX_POSITIONS, path,
                error);
}
