#include "wasm/script.h"

#include <stdlib.h>

/* In script.js. The caller frees the JSON. */
char *script_exchange(const char *service, const char *json);

json_t *script_call(const char *service, json_t *argument)
{
    char *asked = json_dumps(argument, JSON_COMPACT | JSON_ENCODE_ANY);
    char *answered = asked ? script_exchange(service, asked) : NULL;
    json_t *answer = answered ? json_loads(answered, JSON_DECODE_ANY, NULL) : NULL;
    free(answered);
    free(asked);
    json_decref(argument);
    return answer;
}

bool script_agrees(const char *service, json_t *argument)
{
    json_t *answer = script_call(service, argument);
    bool agrees = json_is_true(answer);
    json_decref(answer);
    return agrees;
}
