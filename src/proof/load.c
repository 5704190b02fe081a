#include "base/error.h"
#include "base/file.h"
#include "proof/binary.h"
#include "proof/text.h"

static const size_t max_file_size = (size_t)4000 << 20;

lg_proof *lg_proof_from_bytes(const void *bytes, size_t size, lg_error *error)
{
    if (!lg_proof_is_binary(bytes, size))
        return lg_proof_from_text(bytes, size, error);
    lg_proof *proof = lg_proof_from_binary(bytes, size, error);
    if (!proof || !lg_proof_has_stubs(proof))
        return proof;
    lg_proof_destroy(proof);
    lg_error_set(error, LG_ERROR_UNSUPPORTED,
                 "it is an outline, of which `largesse book --proof` writes the whole proof");
    return NULL;
}

lg_proof *lg_proof_load(const char *path, lg_error *error)
{
    size_t size;
    void *bytes = lg_file_read(path, max_file_size, &size, error);
    if (!bytes)
        return NULL;
    lg_proof *proof = lg_proof_from_bytes(bytes, size, error);
    free(bytes);
    if (!proof)
        lg_error_prefix(error, "%s", path);
    return proof;
}
