#include "notation/pgn_chunk.h"

#include "base/error.h"
#include "notation/move_pattern.h"
#include "notation/pgn_prose.h"

#include <largesse/pgn.h>

#include <string.h>
#include <strings.h>

/* Room for a number, a glyph, a comment and a bracket beside every move. */
enum { MOST_TOKENS = 5 * LG_PGN_MAX_NODES };

const char *lg_chunk_tag_value(const lg_chunk *chunk, int index)
{
    const char *name = lg_chunk_text(chunk, index);
    return *name ? name + strlen(name) + 1 : name;
}

const char *lg_chunk_tag(const lg_chunk *chunk, const char *name, long *line)
{
    const char *value = NULL;
    for (int i = 0, seen = 0; i < chunk->count && seen < chunk->tag_count; i++) {
        seen += chunk->tokens[i].kind == LG_TOKEN_TAG;
        if (chunk->tokens[i].kind == LG_TOKEN_TAG && !strcasecmp(lg_chunk_text(chunk, i), name)) {
            value = lg_chunk_tag_value(chunk, i);
            if (line)
                *line = chunk->tokens[i].line;
        }
    }
    return value;
}

/* Forgets the tokens, and keeps the text of one that is held. */
static void forget_tokens(lg_chunk *chunk)
{
    lg_buffer *words = &chunk->lexer.words;
    bool keeps = chunk->holding && !words->failed;
    size_t kept = keeps ? words->length - chunk->held.text : 0;
    if (keeps)
        memmove(words->bytes, words->bytes + chunk->held.text, kept);
    lg_buffer_clear(words);
    words->length = kept;
    chunk->holding = keeps;
    chunk->held.text = 0;
    lg_buffer_clear(&chunk->storage);
    chunk->count = 0;
}

static bool is_tag(const lg_token *token)
{
    return token->kind == LG_TOKEN_TAG || token->kind == LG_TOKEN_BAD_TAG;
}

/* A second "1." may also number Black's first move, which never ends on ranks 3 or 4. */
static bool restarts_moves(lg_chunk *chunk, const lg_token *number)
{
    if (number->number != 1 || chunk->depth > 0 || chunk->opening_moves == 0)
        return false;
    if (chunk->opening_moves == 2 && number->line_ends > 1)
        return true;
    char move[16];
    lg_lexer_peek_word(&chunk->lexer, move, sizeof move);
    if (!lg_looks_like_move(move) || (chunk->prose_on_line && !number->line_ends))
        return false;
    return chunk->opening_moves == 2 || (strpbrk(move, "34") && !lg_chunk_tag(chunk, "FEN", NULL));
}

/* A header may give its Event twice; another game's goes on to repeat the other tags. */
static bool restarts_tags(lg_chunk *chunk, const lg_token *tag)
{
    const char *name = lg_token_text(&chunk->lexer, tag);
    if (tag->line_ends > 1)
        return lg_chunk_tag(chunk, name, NULL);
    if (strcmp(name, "Event") != 0 || !lg_chunk_tag(chunk, name, NULL))
        return false;
    char next[32];
    lg_lexer_peek_word(&chunk->lexer, next, sizeof next);
    return lg_chunk_tag(chunk, next, NULL);
}

/* A game need not end with a result, or even have moves. */
static bool begins_another_game(lg_chunk *chunk, const lg_token *token)
{
    if (token->kind == LG_TOKEN_NUMBER)
        return restarts_moves(chunk, token);
    return is_tag(token) && (chunk->in_movetext || (chunk->tag_count == 0 && chunk->count > 0) ||
                             restarts_tags(chunk, token));
}

/* Handwritten lists number their moves "1)". */
static bool is_idle(const lg_chunk *chunk, const lg_token *token)
{
    return token->kind == LG_TOKEN_NOTHING ||
           (token->kind == LG_TOKEN_CLOSE && chunk->depth == 0 &&
            lg_chunk_has(chunk, chunk->count - 1, LG_TOKEN_NUMBER));
}

static void store(lg_chunk *chunk, const lg_token *token)
{
    chunk->tag_count += is_tag(token);
    chunk->prose_on_line &= !token->line_ends;
    if (token->kind == LG_TOKEN_WORD && chunk->depth == 0 && chunk->opening_moves < 2) {
        bool is_move = lg_looks_like_move(lg_token_text(&chunk->lexer, token));
        chunk->opening_moves += is_move;
        chunk->prose_on_line |= !is_move;
    }
    /* A few comments may stand among the tags, which are searched as each one comes. */
    bool among_tags = token->kind == LG_TOKEN_COMMENT && chunk->count < LG_PGN_MAX_TAGS;
    chunk->in_movetext |= !is_tag(token) && !among_tags;
    chunk->depth +=
        (token->kind == LG_TOKEN_OPEN) - (token->kind == LG_TOKEN_CLOSE && chunk->depth);
    lg_buffer_add(&chunk->storage, token, sizeof *token);
    chunk->tokens = (const void *)chunk->storage.bytes;
    chunk->count = (int)(chunk->storage.length / sizeof *token);
}

static bool check_limits(const lg_chunk *chunk, const lg_token *token, uint64_t began,
                         lg_error *error)
{
    if (chunk->storage.failed || chunk->lexer.words.failed)
        return lg_fail_memory(error);
    if (token->kind == LG_TOKEN_TOO_LONG)
        return lg_fail(error, LG_ERROR_LIMIT, "%s", lg_token_text(&chunk->lexer, token));
    if (chunk->depth > LG_PGN_MAX_NESTING)
        return lg_fail(error, LG_ERROR_LIMIT, "variations are nested past the limit of %d",
                       LG_PGN_MAX_NESTING);
    if (chunk->tag_count > LG_PGN_MAX_TAGS)
        return lg_fail(error, LG_ERROR_LIMIT, "a game is past the limit of %d tags",
                       LG_PGN_MAX_TAGS);
    if (chunk->count > MOST_TOKENS)
        return lg_fail(error, LG_ERROR_LIMIT, "a game is past the limit of %d moves and notes",
                       MOST_TOKENS);
    return chunk->lexer.source.taken - began <= LG_PGN_MAX_BYTES ||
           lg_fail(error, LG_ERROR_LIMIT, "a game is past the limit of %d MB",
                   LG_PGN_MAX_BYTES >> 20);
}

static lg_token take(lg_chunk *chunk)
{
    bool holding = chunk->holding;
    chunk->holding = false;
    return holding ? chunk->held : lg_lexer_next(&chunk->lexer);
}

/* Reads to the end of a game, or of what stands between two. */
static bool gather(lg_chunk *chunk, lg_error *error)
{
    uint64_t began = chunk->lexer.source.taken;
    for (bool finished = false; !finished || lg_lexer_at_comment(&chunk->lexer);) {
        lg_token token = take(chunk);
        if (token.kind == LG_TOKEN_END)
            break;
        if (begins_another_game(chunk, &token)) {
            chunk->held = token;
            chunk->holding = true;
            break;
        }
        if (!is_idle(chunk, &token))
            store(chunk, &token);
        finished |= token.kind == LG_TOKEN_RESULT && chunk->depth == 0;
        if (chunk->abandoned) {
            forget_tokens(chunk);
            chunk->tag_count = chunk->opening_moves = 0;
            chunk->depth = chunk->depth > 0;
        } else if (!check_limits(chunk, &token, began, error)) {
            return lg_fail_within(error, "line %ld", token.line);
        }
    }
    return true;
}

static void drop_prose(lg_chunk *chunk)
{
    int first = lg_length_of_prose(chunk);
    chunk->saw_prose |= first > 0;
    chunk->tokens += first;
    chunk->count -= first;
}

bool lg_chunk_next(lg_chunk *chunk, lg_error *error)
{
    if (chunk->abandoned) {
        forget_tokens(chunk);
        gather(chunk, NULL);
    }
    do {
        forget_tokens(chunk);
        chunk->tag_count = chunk->opening_moves = chunk->depth = 0;
        chunk->in_movetext = chunk->prose_on_line = chunk->abandoned = false;
        if (!gather(chunk, error)) {
            chunk->abandoned = true;
            return false;
        }
        if (chunk->count == 0)
            break;
        if (chunk->tag_count == 0)
            drop_prose(chunk);
    } while (chunk->count == 0);
    return true;
}

void lg_chunk_destroy(lg_chunk *chunk)
{
    lg_lexer_destroy(&chunk->lexer);
    lg_buffer_destroy(&chunk->storage);
}
