#include "tablebase/dtm_file.h"

#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 1, CACHE_BYTES = 48 << 20 };

const lg_format lg_dtm_format = {"table of distances", "LGDTM", 8, 4, .version = 1};

typedef struct dtm_header {
    char magic[8];
    uint32_t version;
    uint32_t stalemate;
    char name[LG_CLASS_NAME_SIZE];
    uint32_t frame_sizes[2]; /* by side */
} dtm_header;

static size_t side_size(const lg_layout *layout) { return (size_t)layout->words * 64; }

static void clear_draws(const lg_values *values, lg_color side)
{
    for (uint32_t word = 0; word < values->layout.words; word++) {
        lg_placement at;
        lg_bitboard occupied, positions = lg_word_placement(&values->layout, word, &at, &occupied);
        const lg_bitboard *reaching = values->wdl[side][word].reaching;
        LG_EACH_SQUARE (
            square, ~positions | (reaching[LG_DRAWN_OR_BETTER] & ~reaching[LG_SPOILED_OR_BETTER]))
            values->distance[side][(size_t)word * 64 + square] = 0;
    }
}

bool lg_dtm_file_pack(lg_dtm_file *file, const lg_values *values, lg_stalemate stalemate,
                      lg_error *error)
{
    const lg_layout *layout = &values->layout;
    size_t bound = ZSTD_compressBound(side_size(layout)), size = sizeof(dtm_header);
    char *bytes = malloc(size + 2 * bound + LG_CHECKSUM_SIZE);
    dtm_header header = {.stalemate = stalemate};
    for (int side = 0; bytes && side < layout->sides; side++) {
        clear_draws(values, side);
        size_t packed = ZSTD_compress(bytes + size, bound, values->distance[side],
                                      side_size(layout), COMPRESSION_LEVEL);
        if (ZSTD_isError(packed)) {
            free(bytes);
            bytes = NULL;
        }
        size += header.frame_sizes[side] = (uint32_t)packed;
    }
    if (!bytes)
        return lg_fail_memory(error);
    lg_class_name(layout->key, header.name);
    lg_stored_stamp(&lg_dtm_format, &header);
    memcpy(bytes, &header, sizeof header);
    lg_stored_seal(bytes, size += LG_CHECKSUM_SIZE);
    char *trimmed = realloc(bytes, size);
    *file = (lg_dtm_file){trimmed ? trimmed : bytes, size, false};
    return true;
}

static bool check_file(const lg_dtm_file *file, lg_class key, lg_stalemate stalemate,
                       lg_error *error)
{
    const dtm_header *header = (const dtm_header *)file->bytes;
    char name[LG_CLASS_NAME_SIZE] = "";
    if (!lg_stored_check(&lg_dtm_format, file->bytes, file->size, error))
        return false;
    bool fits = file->size >= sizeof *header + LG_CHECKSUM_SIZE &&
                (uint64_t)header->frame_sizes[0] + header->frame_sizes[1] ==
                    file->size - sizeof *header - LG_CHECKSUM_SIZE &&
                header->stalemate == stalemate &&
                memcmp(header->name, lg_class_name(key, name), sizeof name) == 0;
    return fits || lg_stored_damaged(&lg_dtm_format, error);
}

bool lg_dtm_file_open(lg_dtm_file *file, const char *path, lg_class key, lg_stalemate stalemate,
                      lg_error *error)
{
    *file = (lg_dtm_file){.mapped = true};
    if (!(file->bytes = lg_file_map(path, &file->size, error)))
        return false;
    if (check_file(file, key, stalemate, error))
        return true;
    lg_dtm_file_close(file);
    return lg_fail_within(error, "%s cannot be used", path);
}

void lg_dtm_file_close(lg_dtm_file *file)
{
    if (!file->bytes)
        return;
    if (file->mapped)
        lg_file_unmap(file->bytes, file->size);
    else
        free((void *)file->bytes);
    *file = (lg_dtm_file){0};
}

uint8_t *lg_dtm_file_unpack(const lg_dtm_file *file, const lg_layout *layout, lg_color side,
                            lg_error *error)
{
    const dtm_header *header = (const dtm_header *)file->bytes;
    const char *frame = file->bytes + sizeof *header + (side ? header->frame_sizes[0] : 0);
    size_t size = side_size(layout);
    uint8_t *plies = malloc(size);
    if (!plies)
        lg_fail_memory(error);
    else if (ZSTD_decompress(plies, size, frame, header->frame_sizes[side]) == size)
        return plies;
    else
        lg_stored_damaged(&lg_dtm_format, error);
    free(plies);
    return NULL;
}

const uint8_t *lg_dtm_cache_get(lg_dtm_cache *cache, const lg_dtm_file *file,
                                const lg_layout *layout, lg_color side)
{
    int place = 0;
    while (place < LG_DTM_CACHE_SIDES - 1 &&
           (cache->sides[place].key != layout->key || cache->sides[place].side != side))
        place++;
    struct lg_dtm_side found = cache->sides[place];
    if (found.key != layout->key || found.side != side || !found.plies) {
        free(found.plies);
        found = (struct lg_dtm_side){
            layout->key, side, lg_dtm_file_unpack(file, layout, side, NULL), side_size(layout)};
    }
    memmove(cache->sides + 1, cache->sides, (size_t)place * sizeof found);
    cache->sides[0] = found;
    for (size_t i = 0, bytes = 0; i < LG_DTM_CACHE_SIDES; i++)
        if ((bytes += cache->sides[i].size) > CACHE_BYTES) {
            free(cache->sides[i].plies);
            cache->sides[i] = (struct lg_dtm_side){0};
        }
    return found.plies;
}

void lg_dtm_cache_destroy(lg_dtm_cache *cache)
{
    for (int i = 0; i < LG_DTM_CACHE_SIDES; i++)
        free(cache->sides[i].plies);
}
