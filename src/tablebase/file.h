/* One class's file, checked and held in memory, still compressed. */
#pragma once

#include "tablebase/format.h"

#include <stdatomic.h>
#include <zstd.h>

typedef struct lg_tb_file {
    lg_layout layout;
    const lg_tb_header *header; /* the start of the file */
    size_t size;
    bool mapped;
    const uint32_t *tallies, *page_ends;
    const char *pages;
    struct lg_tb_file *older;  /* its owner's list */
    _Atomic uint64_t places[]; /* by page: where the cache has it */
} lg_tb_file;

/* Takes bytes from malloc(), and frees them even when it refuses them as damaged. */
lg_tb_file *lg_tb_adopt(void *bytes, size_t size, lg_class key, lg_stalemate stalemate,
                        lg_error *error);

/* A file that is not there gives LG_ERROR_UNSUPPORTED. */
lg_tb_file *lg_tb_read(const char *path, lg_class key, lg_stalemate stalemate, lg_error *error);

void lg_tb_free(lg_tb_file *table);

/* Writes lg_page_size() bytes. It fails only if a file was forged, checksum and all. */
bool lg_tb_unpack_page(const lg_tb_file *table, uint32_t page, ZSTD_DCtx *decompressor, void *out);
