/*
 * What every binary file of Largesse has round its contents: a magic string and a version at the
 * start, and an XXH3 checksum at the end. Numbers are little-endian.
 */
#pragma once

#include <largesse/base.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "stored files hold words as little-endian machines do"
#endif

enum { LG_MAX_MAGIC = 16, LG_CHECKSUM_SIZE = 8 };

typedef struct lg_format {
    const char *name; /* for messages: "checkpoint" */
    char magic[LG_MAX_MAGIC];
    size_t magic_size, version_size; /* in bytes; the version follows the magic */
    uint32_t version;                /* the one that is written; all from 1 up to it are read */
} lg_format;

/* Writes the magic and the version at the start of a file's bytes. */
void lg_stored_stamp(const lg_format *format, void *bytes);

/* The version of a file that starts with these bytes, or 0 if this release cannot read it. */
uint32_t lg_stored_version(const lg_format *format, const void *bytes, size_t size,
                           lg_error *error);

uint64_t lg_checksum(const void *bytes, size_t size);

/* Fills the last LG_CHECKSUM_SIZE bytes with the checksum of the others, and returns it. */
uint64_t lg_stored_seal(void *bytes, size_t size);

/* Checks the magic, the version and the checksum of a file that was stamped and sealed. */
bool lg_stored_check(const lg_format *format, const void *bytes, size_t size, lg_error *error);

/* Fails with "the NAME is cut short or damaged". */
bool lg_stored_damaged(const lg_format *format, lg_error *error);

/* False if a later release wrote the file there, which must then be left alone. */
bool lg_stored_may_replace(const lg_format *format, const char *path, lg_error *error);
