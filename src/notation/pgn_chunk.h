/*
 * Cuts the stream of tokens into games, and passes over the prose between them. A whole game is
 * gathered before any move is played, because its piece letters are settled from all of it.
 */
#pragma once

#include "notation/pgn_lexer.h"

/* Zero it, and set up `lexer.source`. */
typedef struct lg_chunk {
    lg_lexer lexer;
    lg_buffer storage;
    const lg_token *tokens;
    int count;

    lg_token held; /* read, but it begins the next game */
    bool holding;

    int tag_count, depth;
    int opening_moves; /* of the main line, counted up to two */
    bool prose_on_line;
    bool in_movetext;
    bool abandoned; /* the rest of this game is to be skipped */
    bool saw_prose;
} lg_chunk;

/*
 * Gathers the next game; `count` is 0 when there is none. A game past a limit is refused at once,
 * with a message that begins "line N: ", and the next call skips the rest of it.
 */
bool lg_chunk_next(lg_chunk *chunk, lg_error *error);

/* The value of the last tag of that name, or NULL. `line` may be NULL. */
const char *lg_chunk_tag(const lg_chunk *chunk, const char *name, long *line);

static inline const char *lg_chunk_text(const lg_chunk *chunk, int index)
{
    return lg_token_text(&chunk->lexer, &chunk->tokens[index]);
}

/* False for an index outside the chunk. */
static inline bool lg_chunk_has(const lg_chunk *chunk, int index, lg_token_kind kind)
{
    return index >= 0 && index < chunk->count && chunk->tokens[index].kind == kind;
}

const char *lg_chunk_tag_value(const lg_chunk *chunk, int index);

void lg_chunk_destroy(lg_chunk *chunk);
