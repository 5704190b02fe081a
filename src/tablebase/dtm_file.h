/* A class's distances to the end of the game, as docs/tablebases.md lays their file out. */
#pragma once

#include "base/stored.h"
#include "tablebase/wdl_bits.h"

extern const lg_format lg_dtm_format;

/* Checked bytes. A zeroed one is empty. */
typedef struct lg_dtm_file {
    const char *bytes;
    size_t size;
    bool mapped;
} lg_dtm_file;

/* It zeroes the distances that mean nothing, which then pack to nothing. */
bool lg_dtm_file_pack(lg_dtm_file *file, const lg_values *values, lg_stalemate stalemate,
                      lg_error *error);

bool lg_dtm_file_open(lg_dtm_file *file, const char *path, lg_class key, lg_stalemate stalemate,
                      lg_error *error);
void lg_dtm_file_close(lg_dtm_file *file);

/* A byte for each position of one side, which the caller frees. */
uint8_t *lg_dtm_file_unpack(const lg_dtm_file *file, const lg_layout *layout, lg_color side,
                            lg_error *error);

/* Enough for a position's moves: both sides of its class, and what they promote to or leave. */
enum { LG_DTM_CACHE_SIDES = 24 };

/* The sides that were unpacked or used last, the latest first. Start it zeroed. */
typedef struct lg_dtm_cache {
    struct lg_dtm_side {
        lg_class key;
        lg_color side;
        uint8_t *plies;
        size_t size;
    } sides[LG_DTM_CACHE_SIDES];
} lg_dtm_cache;

/* They last until the next call. NULL if they cannot be unpacked. */
const uint8_t *lg_dtm_cache_get(lg_dtm_cache *cache, const lg_dtm_file *file,
                                const lg_layout *layout, lg_color side);
void lg_dtm_cache_destroy(lg_dtm_cache *cache);
