/* A tablebase's file, as docs/tablebases.md describes it. */
#pragma once

#include "base/stored.h"
#include "tablebase/layout.h"

extern const lg_format lg_tb_format;

enum {
    LG_PAGE_WORDS = 4096,
    LG_PAGE_BYTES = LG_PAGE_WORDS * 8,
    LG_TALLY_WORDS = 512,
};

/* A plane has a bit for each position, which counts only if it is canonical with no capture. */
typedef enum lg_plane {
    LG_PLANE_LOSES,   /* saved or not; 0 wherever it does not count */
    LG_PLANE_WINS,    /* spoiled or not; it does not count where the position loses */
    LG_PLANE_SPOILED, /* the fifty-move rule draws it */
    LG_PLANES
} lg_plane;

/*
 * After it come the tallies, the pages' ends, the pages and a checksum. A tally is the number of
 * losses before a run of LG_TALLY_WORDS words, which finds a loss's byte among the distances.
 */
typedef struct lg_tb_header {
    char magic[8];
    uint32_t version;
    uint32_t stalemate;
    char name[LG_CLASS_NAME_SIZE];
    uint32_t losses;
    uint32_t page_count;
} lg_tb_header;

LG_INLINE uint32_t lg_runs_of(uint32_t count, uint32_t run) { return (count + run - 1) / run; }

LG_INLINE uint32_t lg_plane_pages(const lg_layout *layout)
{
    return lg_runs_of(layout->words, LG_PAGE_WORDS);
}

/* Pages run by side, then plane. */
LG_INLINE uint32_t lg_plane_start(const lg_layout *layout, int side, lg_plane plane)
{
    return (uint32_t)(side * LG_PLANES + (int)plane) * lg_plane_pages(layout);
}

/* The distances follow them, a byte for each loss. */
LG_INLINE uint32_t lg_distances_start(const lg_layout *layout)
{
    return lg_plane_start(layout, layout->sides, 0);
}

LG_INLINE uint32_t lg_side_tallies(const lg_layout *layout)
{
    return lg_runs_of(layout->words, LG_TALLY_WORDS);
}

/* Where the pages begin. */
LG_INLINE size_t lg_tb_preamble(const lg_layout *layout, uint32_t page_count)
{
    return sizeof(lg_tb_header) +
           sizeof(uint32_t) * ((size_t)layout->sides * lg_side_tallies(layout) + page_count);
}

/* The unpacked size of a page. */
LG_INLINE size_t lg_page_size(const lg_layout *layout, uint32_t losses, uint32_t page)
{
    uint32_t start = lg_distances_start(layout);
    size_t left = page < start ? layout->words * sizeof(lg_bitboard)
                               : losses - (size_t)(page - start) * LG_PAGE_BYTES;
    return left < LG_PAGE_BYTES ? left : LG_PAGE_BYTES;
}
