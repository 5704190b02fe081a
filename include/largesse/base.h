/** @file What every part of the library shares: its version, errors and cancellation. */
#ifndef LARGESSE_BASE_H
#define LARGESSE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LG_API extern "C" __attribute__((visibility("default")))
#else
#define LG_API __attribute__((visibility("default")))
#endif

/** The library's version, as "major.minor.patch". */
LG_API const char *lg_version(void);

/** The kind of a failure. New kinds are only ever added at the end. */
typedef enum lg_error_code {
    LG_OK,
    LG_ERROR_SYNTAX,      /**< text that cannot be read */
    LG_ERROR_ILLEGAL,     /**< a move or position that the rules forbid */
    LG_ERROR_LIMIT,       /**< input past a stated limit */
    LG_ERROR_MEMORY,      /**< memory or threads ran out */
    LG_ERROR_IO,          /**< the system refused a read or a write */
    LG_ERROR_DAMAGED,     /**< a stored file is cut, altered or of a later version */
    LG_ERROR_UNSUPPORTED, /**< a fair request that these rules or this build cannot serve */
    LG_ERROR_CANCELLED,   /**< the caller asked to stop */
} lg_error_code;

/** Filled by a function that returns false or NULL. Every such function accepts NULL for it. */
typedef struct lg_error {
    lg_error_code code;
    char message[512]; /**< names the place and the cause: "FEN, rank 3: nine squares" */
} lg_error;

/**
 * Lets the caller end long work early. The work polls `requested`, perhaps from several threads
 * at once. A zeroed value never cancels.
 */
typedef struct lg_cancel {
    bool (*requested)(void *context);
    void *context;
} lg_cancel;

#endif
