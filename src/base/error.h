/* Filling in an lg_error. Each function returns false, so that `return lg_fail(...)` reads well. */
#pragma once

#include <largesse/base.h>

__attribute__((format(printf, 3, 4))) void lg_error_set(lg_error *error, lg_error_code code,
                                                        const char *format, ...);
__attribute__((format(printf, 2, 3))) void lg_error_set_errno(lg_error *error, const char *format,
                                                              ...);
__attribute__((format(printf, 2, 3))) void lg_error_prefix(lg_error *error, const char *format,
                                                           ...);

/* Macros, so that compilers and analysers see the false. */
static inline bool lg_false(void) { return false; }

#define lg_fail(...) (lg_error_set(__VA_ARGS__), lg_false())
#define lg_fail_memory(error) lg_fail(error, LG_ERROR_MEMORY, "out of memory")
#define lg_fail_cancelled(error) lg_fail(error, LG_ERROR_CANCELLED, "interrupted")

/* Hands on a failure that was kept aside. */
#define lg_fail_as(error, failure) lg_fail(error, (failure).code, "%s", (failure).message)

/* "<your words>: <the system's words for errno>" */
#define lg_fail_errno(...) (lg_error_set_errno(__VA_ARGS__), lg_false())

/* Puts "<your words>: " before the message that is already there. */
#define lg_fail_within(...) (lg_error_prefix(__VA_ARGS__), lg_false())

static inline bool lg_cancelled(const lg_cancel *cancel)
{
    return cancel && cancel->requested && cancel->requested(cancel->context);
}
