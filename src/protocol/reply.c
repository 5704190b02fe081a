#include "protocol/reply.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 10000, MAX_MATE = 10000 };

/* Leaves room to add up a long match. */
static int64_t sane_count(int64_t value) { return value < 0 || value >> 40 ? 0 : value; }

static void hear_info(engine_reply *reply, const char *line)
{
    engine_reply heard = *reply;
    char word[WORD_SIZE];
    while (take_word(&line, word) && strcmp(word, "string") != 0 && strcmp(word, "pv") != 0) {
        int64_t value;
        if (!take_integer(&line, &value))
            continue;
        if (strcmp(word, "multipv") == 0 && value > 1)
            return;
        if (strcmp(word, "depth") == 0) {
            heard.depth = narrowed(value, 0, MAX_DEPTH);
        } else if (strcmp(word, "nodes") == 0) {
            heard.nodes = sane_count(value);
        } else if (strcmp(word, "time") == 0) {
            heard.time_ms = sane_count(value);
        } else if (strcmp(word, "cp") == 0) {
            heard.score = narrowed(value, 1 - MATE_SCORE, MATE_SCORE - 1);
            heard.has_score = true;
        } else if (strcmp(word, "mate") == 0) {
            int moves = narrowed(value, -MAX_MATE, MAX_MATE);
            heard.score = moves + (moves > 0 ? MATE_SCORE : -MATE_SCORE);
            heard.has_score = true;
        }
    }
    *reply = heard;
}

bool reply_hear_uci(engine_reply *reply, const char *line)
{
    if (take_keyword(&line, "info")) {
        hear_info(reply, line);
        return false;
    }
    if (!take_keyword(&line, "bestmove"))
        return false;
    take_word(&line, reply->move);
    return true;
}

/* "depth score centiseconds nodes line". Some engines put a mark after the depth. */
static void hear_thinking(engine_reply *reply, const char *line)
{
    char depth[WORD_SIZE];
    int64_t score, centiseconds, nodes;
    if (!take_word(&line, depth) || depth[0] < '0' || depth[0] > '9' ||
        !take_integer(&line, &score) || !take_integer(&line, &centiseconds) ||
        !take_integer(&line, &nodes))
        return;
    reply->depth = narrowed(strtoll(depth, NULL, 10), 0, MAX_DEPTH);
    reply->score = narrowed(score, -MATE_SCORE - MAX_MATE, MATE_SCORE + MAX_MATE);
    reply->has_score = true;
    reply->time_ms = sane_count(centiseconds * 10);
    reply->nodes = sane_count(nodes);
}

bool reply_hear_xboard(engine_reply *reply, const char *line)
{
    if (take_keyword(&line, "move")) {
        take_word(&line, reply->move);
        return true;
    }
    bool claims_a_win = take_keyword(&line, "1-0") || take_keyword(&line, "0-1");
    reply->resigns = claims_a_win ? strstr(line, "resign") != NULL : take_keyword(&line, "resign");
    hear_thinking(reply, line);
    return reply->resigns;
}
