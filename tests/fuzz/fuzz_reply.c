/* What a match reads: another engine's lines in either protocol, and the limits on its thinking. */
#include "fuzz/fuzz.h"
#include "match/limit.h"
#include "protocol/reply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size), *rest = text;
    engine_reply reply = {0};
    for (const char *line; (line = strsep(&rest, "\n"));) {
        reply_hear_uci(&reply, line);
        reply_hear_xboard(&reply, line);
        require(memchr(reply.move, '\0', sizeof reply.move));

        match_limit limit;
        char time_control[TIME_CONTROL_SIZE];
        if (match_limit_parse(line, &limit, NULL))
            require(limit.base_ms >= 0 && *match_limit_time_control(&limit, time_control));
    }
    free(text);
    return 0;
}
