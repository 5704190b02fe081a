/*
 * A network's file is too large to be a seed, so the input is also a list of changes to the
 * built-in one: three bytes of place and one of value. Every kernel must agree on whatever is
 * accepted.
 */
#include "base/embedded.h"
#include "eval/evaluator.h"
#include "fuzz/fuzz.h"
#include "support/kernels.h"

enum { HEADER_SIZE = 64, CHECKSUM_AT = 16 };

extern const lg_embedded_file lg_network_files[];

static void check(const void *bytes, size_t size)
{
    lg_nnue *network = lg_nnue_read(bytes, size, NULL);
    lg_position start = lg_position_start(lg_rules_of(LG_ANTICHESS));
    const lg_kernel *kernels[MAX_KERNELS];
    int values[MAX_KERNELS];
    for (int i = 0, count = list_kernels(kernels);
         network && LG_EVALUATION_KINDS >> network->kind & 1 && i < count; i++) {
        lg_evaluator evaluator;
        lg_evaluator_init(&evaluator, LG_ANTICHESS, network);
        values[i] = kernels[i]->evaluate(&evaluator, &start);
        require(values[i] == values[0] && abs(values[i]) <= LG_MAX_EVAL);
    }
    free(network);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check(data, size);
    size_t file_size = lg_network_files->size;
    char *file = text_of(lg_network_files->bytes, file_size);
    for (; size >= 4; data += 4, size -= 4)
        file[(size_t)(data[0] | data[1] << 8 | data[2] << 16) % file_size] = (char)data[3];
    uint64_t checksum = XXH3_64bits(file + HEADER_SIZE, file_size - HEADER_SIZE);
    memcpy(file + CHECKSUM_AT, &checksum, sizeof checksum);
    check(file, file_size);
    free(file);
    return 0;
}
