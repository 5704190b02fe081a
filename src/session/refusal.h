/* Why something was refused: in English for scripts, and as a code that the page translates. */
#pragma once

#include "base/error.h"
#include "notation/refusal.h"

/* The API's statuses. It promises a 4xx for every error, so a full disk is a failed dependency. */
typedef enum refusal_kind {
    REFUSED_INPUT = 400,
    REFUSED_FORBIDDEN = 403,
    REFUSED_MISSING = 404,
    REFUSED_METHOD = 405,
    REFUSED_NOT_NOW = 409,
    REFUSED_TOO_LARGE = 413,
    REFUSED_STORAGE = 424,
    REFUSED_BUSY = 429,
} refusal_kind;

typedef struct refusal {
    refusal_kind kind;
    const char *code;
    lg_move_fault fault; /* of a refused move: finer than `code` */
    lg_error error;
} refusal;

/* Each returns false, so that `return refuse(...)` reads well. */
#define refuse(why, its_kind, its_code, ...)                                                       \
    (lg_error_set(&(why)->error, LG_ERROR_ILLEGAL, __VA_ARGS__), refuse_as(why, its_kind, its_code))

/* For a message that the library has already left in `why->error`. */
static inline bool refuse_as(refusal *why, refusal_kind kind, const char *code)
{
    why->kind = kind;
    why->code = code;
    why->fault = LG_NO_FAULT;
    return false;
}

/* For a move whose refusal the library has left in `why->error`. */
static inline bool refuse_move(refusal *why, const char *code, lg_move_fault fault)
{
    refuse_as(why, REFUSED_INPUT, code);
    why->fault = fault;
    return false;
}

static inline bool refuse_input(refusal *why) { return refuse_as(why, REFUSED_INPUT, "bad-input"); }

static inline bool refuse_memory(refusal *why)
{
    return refuse(why, REFUSED_BUSY, "busy", "the server is out of memory");
}

static inline bool refuse_method(refusal *why)
{
    return refuse(why, REFUSED_METHOD, "bad-input", "this address takes another method");
}
