#include "base/file.h"
#include "base/error.h"
#include "base/stored.h"
#include "nnue/nnue.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 23 };

static const lg_format format = {"network", "LGNET\r\n", 8, 4, 2};

/* The guide's version 1 is a file of its own, with no checksum. */
static const lg_format old_guide_format = {"guide", "largesse-guide\n", 16, 4, 1};

enum { OLD_WIDTH = 128, EXPOSURES = 3 };

typedef struct {
    char stamp[20];
    float output_biases[2];
    char padding[36];
    int16_t places[3072][OLD_WIDTH], roles[1152][OLD_WIDTH], counts[448][OLD_WIDTH];
    int16_t weights[OLD_WIDTH * 32];
    int32_t biases[32];
    int16_t output_weights[2 * 32];
} old_guide;

static size_t file_size(lg_nnue_shape shape)
{
    lg_nnue_tensor rows = lg_nnue_tensor_of(shape, 0, LG_ROWS);
    return rows.offset + rows.count * sizeof(int16_t);
}

lg_nnue *lg_nnue_create(lg_nnue_shape shape, lg_error *error)
{
    lg_nnue *network = aligned_alloc(_Alignof(lg_nnue), file_size(shape));
    if (!network) {
        lg_fail_memory(error);
        return NULL;
    }
    memset(network, 0, file_size(shape));
    network->width = (uint32_t)shape.width;
    network->kind = shape.kind;
    return network;
}

static bool check_file(const char *bytes, size_t size, lg_nnue_shape *shape, lg_error *error)
{
    lg_nnue header = {0};
    uint32_t version = lg_stored_version(&format, bytes, size, error);
    if (!version)
        return false;
    memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    if (version == 1 && header.kind == LG_NNUE_CHESS)
        return lg_fail(error, LG_ERROR_DAMAGED,
                       "a chess network of version 1, which has other inputs; "
                       "'largesse train fit' makes a new one from its samples");
    if (header.kind >= LG_NNUE_KINDS)
        return lg_fail(error, LG_ERROR_DAMAGED, "a network of kind %u, which is not known here",
                       header.kind);
    *shape = lg_nnue_shape_of(header.kind, (int)header.width);
    return ((header.width == 64 || header.width == 128 || header.width == 256) &&
            size == file_size(*shape) &&
            header.checksum == lg_checksum(bytes + sizeof header, size - sizeof header)) ||
           lg_fail(error, LG_ERROR_DAMAGED, "the network is cut or damaged");
}

/* Weights start at random, so a long run of one byte is damage. Noise and text are out of range. */
static bool check_old_guide(const char *bytes, size_t size, lg_error *error)
{
    enum { RUN = 128 };
    bool whole = size == sizeof(old_guide);
    for (size_t first = 0; whole && first + RUN <= size; first += RUN / 2)
        whole = memcmp(bytes + first, bytes + first + 1, RUN - 1) != 0;
    return lg_stored_version(&old_guide_format, bytes, size, error) &&
           (whole || lg_stored_damaged(&old_guide_format, error));
}

/* It judges as it did: alike in every head and at every exposure, and blind to the later counts. */
static void import_guide(lg_nnue *guide, lg_nnue_shape shape, const old_guide *old)
{
    char *rows = lg_nnue_at(guide, shape, 0, LG_ROWS);
    memcpy(rows, old->places, sizeof old->places);
    rows += sizeof old->places;
    for (int i = 0; i < EXPOSURES; i++, rows += sizeof old->roles)
        memcpy(rows, old->roles, sizeof old->roles);
    memcpy(rows, old->counts, sizeof old->counts);
    for (int head = 0; head < shape.heads; head++) {
        int32_t *output_weights = lg_nnue_at(guide, shape, head, LG_OUTPUT_WEIGHTS);
        for (int i = 0; i < LG_COUNT_OF(old->output_weights); i++)
            output_weights[i] = old->output_weights[i];
        memcpy(lg_nnue_at(guide, shape, head, LG_HIDDEN_WEIGHTS), old->weights,
               sizeof old->weights);
        memcpy(lg_nnue_at(guide, shape, head, LG_HIDDEN_BIASES), old->biases, sizeof old->biases);
        memcpy(lg_nnue_at(guide, shape, head, LG_OUTPUT_BIASES), old->output_biases,
               sizeof old->output_biases);
    }
}

lg_nnue *lg_nnue_read(const void *bytes, size_t size, lg_error *error)
{
    lg_nnue_shape shape = lg_nnue_shape_of(LG_NNUE_GUIDE, OLD_WIDTH);
    bool is_old = size >= LG_MAX_MAGIC && memcmp(bytes, old_guide_format.magic, LG_MAX_MAGIC) == 0;
    bool sound =
        is_old ? check_old_guide(bytes, size, error) : check_file(bytes, size, &shape, error);
    lg_nnue *network = sound ? lg_nnue_create(shape, error) : NULL;
    if (network && is_old)
        import_guide(network, shape, bytes);
    else if (network)
        memcpy(network, bytes, size);
    if (!network || lg_nnue_dequantise(network, shape, NULL))
        return network;
    free(network);
    lg_error_set(error, LG_ERROR_DAMAGED, "the network is damaged: a weight is out of range");
    return NULL;
}

lg_nnue *lg_nnue_load(const char *path, unsigned kinds, const char *name, lg_error *error)
{
    size_t size;
    void *bytes = lg_file_read(path, MAX_FILE_SIZE, &size, error);
    if (!bytes)
        return NULL;
    lg_nnue *network = lg_nnue_read(bytes, size, error);
    free(bytes);
    if (network && kinds >> network->kind & 1)
        return network;
    if (network)
        lg_error_set(error, LG_ERROR_DAMAGED, "it is a network of another kind");
    free(network);
    lg_error_prefix(error, "%s is not a whole %s that can be read here", path, name);
    return NULL;
}

bool lg_nnue_save(lg_nnue *network, const char *path, lg_error *error)
{
    size_t size = file_size(lg_nnue_shape_of(network->kind, (int)network->width));
    lg_stored_stamp(&format, network);
    network->checksum = lg_checksum(network + 1, size - sizeof *network);
    return lg_stored_may_replace(&format, path, error) && lg_file_write(path, network, size, error);
}
