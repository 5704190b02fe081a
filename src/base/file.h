/* Whole files: read at once, and written so that no reader ever sees half of one. */
#pragma once

#include <largesse/base.h>

#include <stdio.h>

enum { LG_PATH_SIZE = 4096 };

/* printf for a path; one that is too long is an error. */
__attribute__((format(printf, 3, 4))) bool lg_path_format(char path[LG_PATH_SIZE], lg_error *error,
                                                          const char *format, ...);

/* What follows the last slash. */
const char *lg_path_name(const char *path);

/* Like mkdir -p. */
bool lg_make_folders(const char *path, lg_error *error);

/* Reads at most `limit` bytes ("-" is standard input) and adds a NUL. The caller frees them. */
void *lg_file_read(const char *path, size_t limit, size_t *size, lg_error *error);

/* The bytes of a file that is not empty, read as they are touched. Unmapping NULL is safe. */
const void *lg_file_map(const char *path, size_t *size, lg_error *error);
void lg_file_unmap(const void *bytes, size_t size);

/*
 * A file that grows under a temporary name, and takes its own only once it is whole on disk. A
 * symbolic link stays, and the file that it names is replaced.
 */
typedef struct lg_draft {
    FILE *stream;
    char path[LG_PATH_SIZE];
    char temporary[LG_PATH_SIZE];
} lg_draft;

bool lg_draft_open(lg_draft *draft, const char *path, lg_error *error);

/* Reports any write to the stream that failed. Either way the draft is closed. */
bool lg_draft_commit(lg_draft *draft, lg_error *error);
void lg_draft_discard(lg_draft *draft);

bool lg_file_write(const char *path, const void *bytes, size_t size, lg_error *error);

/* Skips the wait for the disk, for a file that can be made again if its checksum fails. */
bool lg_file_write_unsynced(const char *path, const void *bytes, size_t size, lg_error *error);

/* Opens a file for lg_file_append(), creating it if need be. Returns a descriptor, or -1. */
int lg_file_open_to_append(const char *path, lg_error *error);

/* Adds all of `text` to the end of a file, or leaves the file as it was. */
bool lg_file_append(int descriptor, const char *path, const char *text, lg_error *error);
