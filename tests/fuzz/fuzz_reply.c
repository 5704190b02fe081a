/* What a match reads: another engine's lines, the limits on its thinking and the options to tune.
 */
#include "fuzz/fuzz.h"
#include "match/limit.h"
#include "match/tuning.h"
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

        tuning tuned = {.count = 1, .pairs = 100};
        const tuned_option *option = tuned.options;
        if (tuned_option_parse(line, tuned.options, NULL)) {
            double trial = (double)tuning_trial(&tuned, 0, option->start, 0, 0);
            require(trial >= option->least - 0.5 && trial <= option->most + 0.5);
        }
    }
    free(text);
    return 0;
}
