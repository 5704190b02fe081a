/* Splits PGN into tokens. It knows no chess, and text that it cannot read is a token too. */
#pragma once

#include "notation/buffer.h"
#include "notation/text_source.h"

typedef enum lg_token_kind {
    LG_TOKEN_END,
    LG_TOKEN_NOTHING, /* a check sign, an escaped line, a long run of spaces */
    LG_TOKEN_TAG,     /* its text is the name, and the value follows that terminator */
    LG_TOKEN_NUMBER,
    LG_TOKEN_WORD, /* a move, if all is well */
    LG_TOKEN_GLYPH,
    LG_TOKEN_COMMENT,
    LG_TOKEN_OPEN,
    LG_TOKEN_CLOSE,
    LG_TOKEN_RESULT,
    /* The text of these says what is wrong. */
    LG_TOKEN_BAD_TAG,
    LG_TOKEN_CUT_COMMENT,
    LG_TOKEN_TOO_LONG,
} lg_token_kind;

typedef struct lg_token {
    long line;
    uint32_t text;   /* where its text begins among the lexer's `words` */
    uint16_t number; /* a move number, a glyph or an lg_result */
    uint8_t kind;
    uint8_t line_ends; /* those just before it: 1 if it starts a line, 2 after a blank one */
} lg_token;

/* Zero it, and set up `source`. */
typedef struct lg_lexer {
    lg_text_source source;
    lg_buffer words; /* the text of every token since the caller last cleared it */
    bool after_tag;
} lg_lexer;

lg_token lg_lexer_next(lg_lexer *lexer);

/* Whether a comment comes next on this line. */
bool lg_lexer_at_comment(lg_lexer *lexer);

/* The ASCII letters and digits of the next move or tag's name, cut to fit. Nothing is taken. */
void lg_lexer_peek_word(lg_lexer *lexer, char *word, size_t size);

const char *lg_token_text(const lg_lexer *lexer, const lg_token *token);

void lg_lexer_destroy(lg_lexer *lexer);
