#include "notation/pgn_write.h"

#include "notation/san_write.h"

#include <string.h>

enum { WIDTH = 79 };

typedef struct writer {
    FILE *stream;
    lg_language language;
    size_t column;
    bool opens;   /* a bracket is due before the next word */
    bool resumes; /* Black's next move needs its number */
} writer;

/* Starts a word of `length` bytes, on a new line if it would not fit, and there after `indent`. */
static void begin_word(writer *self, size_t length, bool indent)
{
    length += self->opens;
    bool breaks = self->column > 0 && self->column + 1 + length > WIDTH;
    if (breaks) {
        putc('\n', self->stream);
        self->column = 0;
    }
    if (self->column > 0 || (breaks && indent)) {
        putc(' ', self->stream);
        self->column++;
    }
    if (self->opens)
        putc('(', self->stream);
    self->opens = false;
    self->column += length;
}

static void write_word(writer *self, const char *word)
{
    begin_word(self, strlen(word), false);
    fputs(word, self->stream);
}

static void close_variation(writer *self)
{
    if (self->column + 1 > WIDTH) {
        putc('\n', self->stream);
        self->column = 0;
    }
    putc(')', self->stream);
    self->column++;
    self->resumes = true;
}

/* A command such as [%clk 0:02:58] stays on one line. */
static size_t length_of_word(const char *text)
{
    size_t command = strncmp(text, "[%", 2) == 0 ? strcspn(text + 1, "[]") + 1 : 0;
    if (text[command] != ']')
        command = 0;
    return command + strcspn(text + command, " ");
}

/* PGN cannot escape a brace, and a line that starts with % or [ might be read as no comment. */
static void write_comment(writer *self, const char *text)
{
    for (const char *word = text; word && *word;) {
        size_t length = length_of_word(word);
        bool first = word == text, last = !word[length];
        begin_word(self, first + length + last, !first && (*word == '%' || *word == '['));
        if (first)
            putc('{', self->stream);
        for (size_t i = 0; i < length; i++)
            putc(word[i] == '{' ? '(' : word[i] == '}' ? ')' : word[i], self->stream);
        if (last)
            putc('}', self->stream);
        word += length + !last;
        self->resumes = true;
    }
}

static void write_move(writer *self, const lg_pgn_node *node)
{
    char word[LG_NUMBERED_SAN_SIZE];
    write_comment(self, node->preface);
    write_word(self, lg_numbered_san(&node->parent->position, node->move, self->language,
                                     self->resumes, word));
    self->resumes = false;
    for (int i = 0; i < node->glyph_count; i++) {
        snprintf(word, sizeof word, "$%d", node->glyphs[i]);
        write_word(self, word);
    }
    write_comment(self, node->comment);
}

static bool is_main_reply(const lg_pgn_node *node)
{
    return node->parent && node->parent->next == node;
}

static const lg_pgn_node *open_variation(writer *self, const lg_pgn_node *first)
{
    self->opens = self->resumes = true;
    return first;
}

/* The move that is written after `node`, with the brackets between them; NULL at the end. */
static const lg_pgn_node *advance(writer *self, const lg_pgn_node *node)
{
    if (is_main_reply(node) && node->alternative)
        return open_variation(self, node->alternative);
    while (!node->next) {
        while (is_main_reply(node))
            node = node->parent;
        if (!node->parent)
            return NULL;
        close_variation(self);
        if (node->alternative)
            return open_variation(self, node->alternative);
        node = node->parent->next;
    }
    return node->next;
}

void lg_pgn_write_moves(const lg_pgn *pgn, lg_language language, FILE *stream)
{
    writer self = {.stream = stream, .language = language, .resumes = true};
    write_comment(&self, pgn->root->comment);
    for (const lg_pgn_node *node = pgn->root->next; node; node = advance(&self, node))
        write_move(&self, node);
    write_word(&self, lg_result_name(pgn->result));
    putc('\n', stream);
}
