#include "notation/pgn_replay.h"

#include "base/error.h"
#include "notation/pgn_result.h"
#include "notation/pgn_symbols.h"
#include "notation/pgn_tree.h"
#include "notation/san_read.h"

#include <string.h>

typedef struct branch {
    lg_pgn_node *replaced; /* the move that a variation stands in for */
    int opened_at;
} branch;

typedef struct replay {
    lg_pgn *pgn;
    lg_language language;
    lg_pgn_node *node;  /* the move that the next one follows */
    bool awaiting_move; /* after a bracket, where a comment introduces what comes next */
    bool empty_variation;
    lg_buffer notes; /* comments that have no place yet */
    int next_glyph;  /* a sign that stood before its move, or 0 */
    int depth;
    branch branches[LG_PGN_MAX_NESTING];
} replay;

static bool place_notes(replay *self, char **comment, lg_error *error)
{
    if (self->notes.failed)
        return lg_fail_memory(error);
    bool placed = lg_pgn_append_text(comment, lg_buffer_text(&self->notes), error);
    lg_buffer_clear(&self->notes);
    return placed;
}

static bool finish_move(replay *self, lg_error *error)
{
    return self->awaiting_move || place_notes(self, &self->node->comment, error);
}

static bool play(replay *self, const char *text, lg_error *error)
{
    lg_move move;
    if (!finish_move(self, error) ||
        !lg_read_recorded_move(&self->node->position, text, self->language, false, &move, error))
        return false;
    self->node = lg_pgn_add_move(self->pgn, self->node, move, error);
    self->awaiting_move = self->empty_variation = false;
    int glyph = self->next_glyph;
    self->next_glyph = 0;
    return self->node && (!glyph || lg_pgn_add_glyph(self->node, glyph, error)) &&
           place_notes(self, &self->node->preface, error);
}

static bool open_variation(replay *self, int index, lg_error *error)
{
    if (!self->node->parent || self->empty_variation)
        return lg_fail(error, LG_ERROR_SYNTAX, "a variation must follow the move that it replaces");
    if (self->depth == LG_PGN_MAX_NESTING)
        return lg_fail(error, LG_ERROR_LIMIT, "variations are nested too deeply");
    if (!finish_move(self, error))
        return false;
    self->branches[self->depth++] = (branch){self->node, index};
    self->node = self->node->parent;
    self->awaiting_move = self->empty_variation = true;
    return true;
}

static bool close_variation(replay *self, lg_error *error)
{
    if (self->depth == 0)
        return lg_fail(error, LG_ERROR_SYNTAX, "a ) closes no variation");
    if (!self->empty_variation && !place_notes(self, &self->node->comment, error))
        return false;
    self->node = self->branches[--self->depth].replaced;
    self->awaiting_move = true;
    self->empty_variation = false;
    return true;
}

/* "1. e3 (!)" judges e3. A glyph before any move judges nothing. */
static bool add_glyph(replay *self, int sign, lg_error *error)
{
    int glyph = sign & UINT8_MAX;
    if (sign & LG_SIGN_OF_NEXT_MOVE) {
        self->next_glyph = glyph;
        return true;
    }
    lg_pgn_node *node =
        self->empty_variation ? self->branches[self->depth - 1].replaced : self->node;
    glyph += (sign & LG_SIGN_OF_MOVER) && node->position.turn == LG_WHITE;
    return !node->parent || lg_pgn_add_glyph(node, glyph, error);
}

/* A double forfeit ends its movetext with 0-0, which is castling unless the Result tag says so. */
static bool is_forfeit(const lg_chunk *chunk, int index)
{
    int next = index + 1;
    while (lg_chunk_has(chunk, next, LG_TOKEN_COMMENT))
        next++;
    if (next < chunk->count || lg_chunk_has(chunk, index - 1, LG_TOKEN_NUMBER))
        return false;
    const char *tag = lg_chunk_tag(chunk, "Result", NULL), *word = lg_chunk_text(chunk, index);
    if (tag && strcmp(tag, word) == 0)
        return true;
    /* Nor can anyone castle at once from the usual start. */
    return strcmp(word, "0-0") == 0 && chunk->opening_moves <= 1 &&
           !lg_chunk_tag(chunk, "FEN", NULL);
}

static bool read_token(replay *self, const lg_chunk *chunk, int index, lg_error *error)
{
    const lg_token *token = &chunk->tokens[index];
    const char *text = lg_chunk_text(chunk, index);
    switch (token->kind) {
    case LG_TOKEN_TAG:
        return lg_pgn_set_tag(self->pgn, text, lg_chunk_tag_value(chunk, index), error);
    case LG_TOKEN_WORD: return is_forfeit(chunk, index) || play(self, text, error);
    case LG_TOKEN_GLYPH: return add_glyph(self, token->number, error);
    case LG_TOKEN_OPEN: return open_variation(self, index, error);
    case LG_TOKEN_CLOSE: return close_variation(self, error);
    case LG_TOKEN_NUMBER: return true;
    case LG_TOKEN_COMMENT:
        lg_buffer_add(&self->notes, text, strlen(text));
        lg_buffer_add(&self->notes, " ", 1);
        return true;
    case LG_TOKEN_RESULT:
        if (self->depth == 0)
            self->pgn->result = (lg_result)token->number;
        return true;
    default: return lg_fail(error, LG_ERROR_SYNTAX, "%s", text);
    }
}

static bool read_tokens(replay *self, const lg_chunk *chunk, int *index, lg_error *error)
{
    for (*index = 0; *index < chunk->count; ++*index)
        if (!read_token(self, chunk, *index, error))
            return false;
    if (self->depth > 0) {
        *index = self->branches[self->depth - 1].opened_at;
        return lg_fail(error, LG_ERROR_SYNTAX, "a variation is never closed with )");
    }
    if (self->pgn->result == LG_ONGOING)
        self->pgn->result = lg_pgn_tagged_result(self->pgn);
    --*index;
    return place_notes(self, &self->node->comment, error);
}

lg_pgn *lg_pgn_replay(const lg_chunk *chunk, const lg_position *start, lg_language language,
                      int *stopped_at, lg_error *error)
{
    *stopped_at = 0;
    lg_pgn *pgn = lg_pgn_create(start, error);
    if (!pgn)
        return NULL;
    pgn->line = chunk->tokens[0].line;
    replay self = {.pgn = pgn, .language = language, .node = pgn->root};
    bool read = read_tokens(&self, chunk, stopped_at, error);
    lg_buffer_destroy(&self.notes);
    if (read)
        return pgn;
    lg_pgn_destroy(pgn);
    return NULL;
}
