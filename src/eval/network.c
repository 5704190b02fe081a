#include "eval/network.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>
#include <xxhash.h>

extern const lg_embedded_file lg_network_files[];

enum { VERSION = 2, ALIGNMENT = 64, MAX_BIAS = 1 << 24 };

static const char magic[8] = "LGNET\r\n";

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t width;
    uint64_t checksum; /* of all that follows the header */
    uint32_t plays_chess;
    char padding[36];
} header;

static size_t rows_size(size_t width, bool plays_chess)
{
    return (size_t)(lg_input_count(plays_chess) + 1) * width * sizeof(int16_t);
}

static size_t file_size(size_t width, bool plays_chess)
{
    return sizeof(header) + LG_HEADS * sizeof(lg_head) + rows_size(width, plays_chess);
}

static lg_network view_of(const void *file)
{
    const header *top = file;
    const lg_head *heads = (const lg_head *)(top + 1);
    return (lg_network){(int)top->width, heads, (const int16_t *)(heads + LG_HEADS), NULL,
                        top->plays_chess};
}

lg_network lg_network_builtin(lg_variant variant)
{
    if (variant == LG_GIVEAWAY || variant == LG_SUICIDE || variant == LG_TAKEME)
        variant = LG_ANTICHESS;
    const char *name = lg_variant_name(variant);
    for (const lg_embedded_file *file = lg_network_files; file->name; file++)
        if (strncmp(file->name, name, strlen(name)) == 0)
            return view_of(file->begin);
    return (lg_network){0};
}

/* Larger numbers could overflow a sum. */
static bool is_in_range(const lg_head *head)
{
    for (int unit = 0; unit < LG_HIDDEN; unit++) {
        if (llabs(head->bias[unit]) > MAX_BIAS || llabs(head->output[unit]) > MAX_BIAS)
            return false;
        for (int i = 0; i < LG_MAX_WIDTH; i++)
            if (abs(head->weights[i / 2][unit][i % 2]) > LG_MAX_WEIGHT)
                return false;
    }
    return true;
}

static bool check_file(const unsigned char *bytes, size_t size, lg_error *error)
{
    header top;
    if (size < sizeof top || memcmp(bytes, magic, sizeof magic) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "not a Largesse network");
    memcpy(&top, bytes, sizeof top);
    if (top.version == 1 && top.plays_chess)
        return lg_fail(error, LG_ERROR_DAMAGED,
                       "a chess network of version 1, which has other inputs; "
                       "'largesse train fit' makes a new one from its samples");
    if (top.version < 1 || top.version > VERSION)
        return lg_fail(error, LG_ERROR_DAMAGED, "a network of version %u, which is not known here",
                       top.version);
    if ((top.width != 64 && top.width != 128 && top.width != 256) ||
        size != file_size(top.width, top.plays_chess) ||
        top.checksum != XXH3_64bits(bytes + sizeof top, size - sizeof top))
        return lg_fail(error, LG_ERROR_DAMAGED, "the network is cut or damaged");
    return true;
}

bool lg_network_read(lg_network *network, const void *bytes, size_t size, lg_error *error)
{
    if (!check_file(bytes, size, error))
        return false;
    void *copy = aligned_alloc(ALIGNMENT, size);
    if (!copy)
        return lg_fail_memory(error);
    lg_network read = view_of(memcpy(copy, bytes, size));
    for (int head = 0; head < LG_HEADS; head++)
        if (!is_in_range(&read.heads[head])) {
            free(copy);
            return lg_fail(error, LG_ERROR_DAMAGED, "the network has a weight out of range");
        }
    *network = read;
    network->owned = copy;
    return true;
}

bool lg_network_load(lg_network *network, const char *path, lg_error *error)
{
    size_t size;
    void *bytes = lg_file_read(path, file_size(LG_MAX_WIDTH, true), &size, error);
    if (!bytes)
        return false;
    bool read = lg_network_read(network, bytes, size, error);
    free(bytes);
    return read || lg_fail_within(error, "%s", path);
}

void lg_network_destroy(lg_network *network)
{
    free(network->owned);
    *network = (lg_network){0};
}

bool lg_network_save(const lg_network *network, const char *path, uint64_t *checksum,
                     lg_error *error)
{
    size_t size = file_size((size_t)network->width, network->plays_chess);
    header *top = calloc(1, size);
    if (!top)
        return lg_fail_memory(error);
    lg_head *heads = memcpy(top + 1, network->heads, LG_HEADS * sizeof *heads);
    memcpy(heads + LG_HEADS, network->rows,
           rows_size((size_t)network->width, network->plays_chess));
    memcpy(top->magic, magic, sizeof magic);
    top->version = VERSION;
    top->plays_chess = network->plays_chess;
    top->width = (uint32_t)network->width;
    *checksum = top->checksum = XXH3_64bits(heads, size - sizeof *top);
    bool saved = lg_file_write(path, top, size, error);
    free(top);
    return saved;
}
