#pragma once
#ifdef LG_TUNE
__attribute__((weak)) _Thread_local int lg_tuned;
#define T(name, value)                                                                             \
    ({                                                                                             \
        static int v = INT32_MIN;                                                                  \
        if (LG_UNLIKELY(v == INT32_MIN)) {                                                         \
            const char *e = getenv("T_" #name);                                                    \
            v = e ? atoi(e) : (value);                                                             \
        }                                                                                          \
        lg_tuned ? v : (value);                                                                    \
    })
#else
#define T(name, value) (value)
#endif
