/*
 * A guide is too large to be a seed, so the input is also a list of changes to one of each version:
 * three bytes of place and one of value. Whatever is accepted must give proof numbers.
 */
#include "base/embedded.h"
#include "fuzz/fuzz.h"
#include "solver/guide.h"

enum { HEADER_SIZE = 64, CHECKSUM_AT = 16, FIRST_VERSION_SIZE = 1204544 };

extern const lg_embedded_file lg_guide_files[];

static void check(const void *bytes, size_t size)
{
    lg_nnue *guide = lg_nnue_read(bytes, size, NULL);
    lg_position start = lg_position_start(lg_rules_of(LG_ANTICHESS));
    lg_pn pn[2];
    lg_guess(guide && guide->kind == LG_NNUE_GUIDE ? guide : NULL, &start, 20, pn);
    require(pn[0] < LG_PN_MAX && pn[1] < LG_PN_MAX);
    free(guide);
}

static void change(char *file, size_t file_size, const uint8_t *data, size_t size)
{
    for (; size >= 4; data += 4, size -= 4)
        file[(size_t)(data[0] | data[1] << 8 | data[2] << 16) % file_size] = (char)data[3];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *file = text_of(data, size);
    check(file, size);
    free(file);

    size_t file_size = lg_guide_files->size;
    file = text_of(lg_guide_files->bytes, file_size);
    change(file, file_size, data, size);
    uint64_t checksum = XXH3_64bits(file + HEADER_SIZE, file_size - HEADER_SIZE);
    memcpy(file + CHECKSUM_AT, &checksum, sizeof checksum);
    check(file, file_size);

    /* These bytes are small numbers at every width. */
    for (size_t i = 0; i < FIRST_VERSION_SIZE; i++)
        file[i] = (char)(i % 4 ? 0 : 1 + i % 7);
    memcpy(file, "largesse-guide\n\0\1", 18);
    change(file, FIRST_VERSION_SIZE, data, size);
    check(file, FIRST_VERSION_SIZE);
    free(file);
    return 0;
}
