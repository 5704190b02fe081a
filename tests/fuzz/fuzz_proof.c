/* Proofs in either form: one that the verifier accepts is accepted again in the other. */
#include "fuzz/fuzz.h"
#include "proof/build.h"
#include "proof/index.h"

#include <largesse/fen.h>

static bool patience_is_spent(void *context) { return ++*(int *)context > 2; }

static bool holds(lg_proof *proof)
{
    int polls = 0;
    return proof && lg_proof_verify(proof, NULL, &(lg_cancel){patience_is_spent, &polls}, NULL);
}

static void require_copy(const lg_proof *proof, void *bytes, size_t size)
{
    lg_proof *copy = lg_proof_from_bytes(bytes, size, NULL);
    require(copy && lg_proof_verify(copy, NULL, NULL, NULL));
    require(lg_proof_size(copy) == lg_proof_size(proof));
    lg_proof_destroy(copy);
    free(bytes);
}

static void check(lg_proof *proof)
{
    if (holds(proof)) {
        char *text;
        size_t size;
        FILE *stream = open_memstream(&text, &size);
        require(lg_proof_write_text(proof, stream, NULL));
        fclose(stream);
        require_copy(proof, text, size);

        lg_bytes binary = {0};
        require(lg_proof_to_binary(proof, LG_NO_INDEX, &binary, NULL));
        require_copy(proof, binary.items, binary.count);
    }
    lg_proof_destroy(proof);
}

/* Changes seldom survive decompression, so the input also stands for an unpacked chunk. */
static void check_as_chunk(const uint8_t *data, size_t size)
{
    lg_position root;
    lg_position_from_fen(&root, lg_rules_of(LG_ANTICHESS), "8/8/p7/8/8/8/7P/8 w - -", NULL);
    lg_proof *proof = lg_proof_create(&root, LG_CLAIM_WIN, LG_WHITE, NULL);
    if (size > 0 && lg_chunk_decode(proof, size % 2 ? LG_STUB_MOVE : LG_NO_MOVE, data, size, NULL))
        check(proof);
    else
        lg_proof_destroy(proof);
}

/* A lookup as the book makes it, before any checksum: the sanitizers judge its reads. */
static void check_index(const void *bytes, size_t size)
{
    lg_proof_file file;
    if (!lg_proof_file_open(&file, bytes, size, NULL))
        return;
    lg_index_cursor cursor = lg_index_find(&file, &file.root);
    lg_proof *proof = lg_proof_create(&file.root, file.claim, file.prover, NULL);
    uint32_t chunk;
    while (lg_index_next(&cursor, &chunk) && lg_proof_file_read_chunk(&file, chunk, proof, NULL))
        continue;
    lg_proof_destroy(proof);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *bytes = text_of(data, size);
    if (lg_proof_is_binary(bytes, size))
        mend_checksum(bytes, size);
    check(lg_proof_from_bytes(bytes, size, NULL));
    check_index(bytes, size);
    check_as_chunk(data, size);
    free(bytes);
    return 0;
}
