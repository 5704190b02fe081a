/* Why the table said no: in English for scripts, and as a code that the page translates. */
#pragma once

#include "base/error.h"
#include "notation/refusal.h"

typedef enum refusal_kind {
    REFUSED_INPUT,
    REFUSED_FORBIDDEN,
    REFUSED_MISSING,
    REFUSED_METHOD,
    REFUSED_NOT_NOW,
    REFUSED_TOO_LARGE,
    REFUSED_BUSY,
    REFUSED_STORAGE,
} refusal_kind;

typedef struct refusal {
    refusal_kind kind;
    const char *code;
    const char *reason; /* finer than `code`, or NULL */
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
    why->reason = NULL;
    return false;
}

/* For a move whose refusal the library has left in `why->error`. */
static inline bool refuse_move(refusal *why, const char *code, lg_move_fault fault)
{
    refuse_as(why, REFUSED_INPUT, code);
    why->reason = lg_move_fault_name(fault);
    return false;
}

static inline bool refuse_input(refusal *why) { return refuse_as(why, REFUSED_INPUT, "bad-input"); }

static inline bool refuse_memory(refusal *why)
{
    return refuse(why, REFUSED_BUSY, "busy", "the server is out of memory");
}
