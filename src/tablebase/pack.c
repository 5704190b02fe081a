#include "tablebase/pack.h"

#include "base/error.h"
#include "base/threads.h"
#include "tablebase/canonical.h"
#include "tablebase/format.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* Level 9 saves another 8% of the disk, and doubles the time that a class takes. */
enum { COMPRESSION_LEVEL = 3, PAGES_PER_JOB = 64 };

typedef struct packed_page {
    void *bytes;
    size_t size; /* 0 for a page of zeros; SIZE_MAX if memory ran out */
} packed_page;

typedef struct packer {
    lg_solved_class *solution;
    const lg_layout *layout;
    uint32_t *tallies;
    uint32_t losses, page_count;
    packed_page *pages;
} packer;

/* From here on `quiet` holds just the positions that the file keeps. */
static void keep_canonical(void *context, uint32_t begin, uint32_t end)
{
    const packer *packing = context;
    for (uint32_t word = begin; word < end; word++) {
        lg_bitboard canonical = lg_canonical_positions(packing->layout, word);
        for (int side = 0; side < packing->layout->sides; side++)
            packing->solution->quiet[side][word] &= canonical;
    }
}

static lg_bitboard losses_of(const lg_solved_class *solution, int side, uint32_t word)
{
    return solution->quiet[side][word] &
           ~solution->values.wdl[side][word].reaching[LG_DRAWN_OR_BETTER];
}

/* Closes up the distances of both sides' losses, at the start of the first side's array. */
static void gather_distances(packer *packing)
{
    const lg_solved_class *solution = packing->solution;
    uint32_t *tally = packing->tallies, count = 0;
    uint8_t *gathered = solution->values.distance[0];
    for (int side = 0; side < packing->layout->sides; side++)
        for (uint32_t word = 0; word < packing->layout->words; word++) {
            if (word % LG_TALLY_WORDS == 0)
                *tally++ = count;
            const uint8_t *distances = &solution->values.distance[side][(size_t)word * 64];
            LG_EACH_SQUARE (square, losses_of(solution, side, word))
                gathered[count++] = distances[square];
        }
    packing->losses = count;
}

/* Sets the bits that do not count so that the word repeats an earlier one, or has plain bytes. */
static lg_bitboard most_compressible(const lg_bitboard *page, int word, lg_bitboard wins,
                                     lg_bitboard others)
{
    const lg_bitboard all = ~(lg_bitboard)0;
    const lg_bitboard likely[] = {word > 0 ? page[word - 1] : all, all, 0,
                                  word >= LG_TILE_WORDS ? page[word - LG_TILE_WORDS] : all,
                                  word >= 8 ? page[word - 8] : all};
    for (int i = 0; i < LG_COUNT_OF(likely); i++)
        if ((likely[i] & (wins | others)) == wins)
            return likely[i];
    lg_bitboard filled = ~others;
    for (lg_bitboard rank = LG_RANK_1; rank; rank <<= 8)
        filled &= !(wins & rank) && others & rank ? ~rank : all;
    return filled;
}

static void make_plane_page(const packer *packing, uint32_t number, lg_bitboard *page, int words)
{
    uint32_t pages = lg_plane_pages(packing->layout), first = number % pages * LG_PAGE_WORDS;
    int side = (int)(number / pages / LG_PLANES);
    lg_plane plane = number / pages % LG_PLANES;
    const lg_wdl_bits *wdl = &packing->solution->values.wdl[side][first];
    const lg_bitboard *kept = &packing->solution->quiet[side][first];
    for (int i = 0; i < words; i++) {
        const lg_bitboard *reaching = wdl[i].reaching;
        lg_bitboard safe = kept[i] & reaching[LG_DRAWN_OR_BETTER];
        lg_bitboard wins = safe & reaching[LG_SPOILED_OR_BETTER];
        if (plane == LG_PLANE_LOSES)
            page[i] = kept[i] & ~safe;
        else if (plane == LG_PLANE_WINS)
            page[i] = most_compressible(page, i, wins, safe & ~wins);
        else
            page[i] = (kept[i] & reaching[LG_NOT_LOST] & ~safe) | (wins & ~reaching[LG_WON]);
    }
}

static packed_page compress_page(ZSTD_CCtx *compressor, const char *bytes, size_t size)
{
    if (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0)
        return (packed_page){NULL, 0};
    char buffer[ZSTD_COMPRESSBOUND(LG_PAGE_BYTES)];
    size = ZSTD_compressCCtx(compressor, buffer, sizeof buffer, bytes, size, COMPRESSION_LEVEL);
    void *copy = ZSTD_isError(size) ? NULL : malloc(size);
    return copy ? (packed_page){memcpy(copy, buffer, size), size} : (packed_page){NULL, SIZE_MAX};
}

static void compress_pages(void *context, uint32_t begin, uint32_t end)
{
    const packer *packing = context;
    uint32_t distances_start = lg_distances_start(packing->layout);
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    for (uint32_t number = begin; number < end; number++) {
        size_t size = lg_page_size(packing->layout, packing->losses, number);
        lg_bitboard page[LG_PAGE_WORDS] = {0};
        const void *bytes = page;
        if (number < distances_start)
            make_plane_page(packing, number, page, (int)(size / sizeof *page));
        else
            bytes = packing->solution->values.distance[0] +
                    (size_t)(number - distances_start) * sizeof page;
        packing->pages[number] =
            compressor ? compress_page(compressor, bytes, size) : (packed_page){NULL, SIZE_MAX};
    }
    ZSTD_freeCCtx(compressor);
}

static void *assemble(const packer *packing, lg_stalemate stalemate, size_t *size)
{
    size_t preamble = lg_tb_preamble(packing->layout, packing->page_count);
    *size = preamble + LG_CHECKSUM_SIZE;
    for (uint32_t i = 0; i < packing->page_count; i++) {
        if (packing->pages[i].size == SIZE_MAX)
            return NULL;
        *size += packing->pages[i].size;
    }
    lg_tb_header *header = malloc(*size);
    if (!header)
        return NULL;
    *header = (lg_tb_header){
        .stalemate = stalemate, .losses = packing->losses, .page_count = packing->page_count};
    lg_stored_stamp(&lg_tb_format, header);
    lg_class_name(packing->layout->key, header->name);

    size_t tally_count = (size_t)packing->layout->sides * lg_side_tallies(packing->layout);
    uint32_t *tallies = memcpy(header + 1, packing->tallies, tally_count * sizeof *tallies);
    uint32_t *ends = tallies + tally_count, end = 0;
    char *pages = (char *)header + preamble;
    for (uint32_t i = 0; i < packing->page_count; i++) {
        if (packing->pages[i].bytes)
            memcpy(pages + end, packing->pages[i].bytes, packing->pages[i].size);
        ends[i] = end += (uint32_t)packing->pages[i].size;
    }
    lg_stored_seal(header, *size);
    return header;
}

void *lg_pack(lg_solved_class *solution, lg_stalemate stalemate, int threads, size_t *size,
              lg_error *error)
{
    const lg_layout *layout = &solution->values.layout;
    packer packing = {.solution = solution, .layout = layout};
    void *bytes = NULL;
    packing.tallies = calloc(2 * (size_t)lg_side_tallies(layout), sizeof *packing.tallies);
    if (packing.tallies) {
        lg_parallel_for(threads, layout->words, LG_WORDS_PER_JOB, keep_canonical, &packing);
        gather_distances(&packing);
        packing.page_count = lg_distances_start(layout) + lg_runs_of(packing.losses, LG_PAGE_BYTES);
        packing.pages = calloc(packing.page_count, sizeof *packing.pages);
    }
    if (packing.pages) {
        lg_parallel_for(threads, packing.page_count, PAGES_PER_JOB, compress_pages, &packing);
        bytes = assemble(&packing, stalemate, size);
        for (uint32_t i = 0; i < packing.page_count; i++)
            free(packing.pages[i].bytes);
    }
    free(packing.pages);
    free(packing.tallies);
    if (!bytes)
        lg_fail_memory(error);
    return bytes;
}
