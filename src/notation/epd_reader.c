#include "base/error.h"
#include "notation/text_source.h"

#include <largesse/epd.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct lg_epd_reader {
    lg_text_source source;
    lg_rules rules;
    bool inside_long_line;
    char name[];
};

lg_epd_reader *lg_epd_reader_create(FILE *stream, const char *name, lg_rules rules, lg_error *error)
{
    if (!name)
        name = "EPD";
    lg_epd_reader *reader = malloc(sizeof *reader + strlen(name) + 1);
    if (!reader) {
        lg_fail_memory(error);
        return NULL;
    }
    *reader = (lg_epd_reader){.source = {.stream = stream}, .rules = rules};
    memcpy(reader->name, name, strlen(name) + 1);
    return reader;
}

void lg_epd_reader_destroy(lg_epd_reader *reader)
{
    if (reader)
        lg_text_destroy(&reader->source);
    free(reader);
}

bool lg_epd_reader_set_encoding(lg_epd_reader *reader, const char *encoding, lg_error *error)
{
    return lg_text_set_encoding(&reader->source, encoding, error);
}

static bool at_comment(lg_text_source *text)
{
    uint32_t first = lg_text_peek(text, 0);
    return first == '#' || first == '%' || first == ';' ||
           (first == '/' && lg_text_peek(text, 1) == '/');
}

bool lg_epd_reader_has_more(lg_epd_reader *reader)
{
    bool skipping = reader->inside_long_line;
    reader->inside_long_line = false;
    for (uint32_t character; (character = lg_plain_at(&reader->source, 0));) {
        skipping = character != '\n' && (skipping || at_comment(&reader->source));
        if (!skipping && character != ' ' && character != '\n')
            return true;
        lg_text_take(&reader->source);
    }
    return reader->source.failure != 0;
}

/* Stops once the line is too long. Typography is undone, except inside the quotes of an operand. */
static void read_line(lg_epd_reader *reader, char line[LG_EPD_SIZE + LG_UTF8_MAX])
{
    size_t used = 0;
    bool quoted = false;
    for (uint32_t character; used < LG_EPD_SIZE && (character = lg_text_take(&reader->source));) {
        if (character == '\n')
            break;
        quoted ^= character == '"';
        used +=
            (size_t)lg_utf8_encode(quoted ? character : lg_plain_character(character), line + used);
    }
    line[used] = '\0';
    reader->inside_long_line = used >= LG_EPD_SIZE;
}

/* A FEN is also found after its own name, in a PGN tag, and in a spreadsheet's quotes. */
static const char *unwrapped(char *line)
{
    line += *line == '[';
    if (strncasecmp(line, "fen", 3) == 0)
        line += 3 + strspn(line + 3, ": ");
    char *closing = *line == '"' ? strrchr(line + 1, '"') : NULL;
    if (!closing)
        return line;
    *closing = '\0';
    return line + 1;
}

bool lg_epd_read(lg_epd_reader *reader, lg_epd *epd, lg_error *error)
{
    if (!lg_epd_reader_has_more(reader))
        return lg_fail(error, LG_ERROR_SYNTAX, "%s: there is no position left in it", reader->name);
    long number = lg_text_line(&reader->source);
    char line[LG_EPD_SIZE + LG_UTF8_MAX];
    read_line(reader, line);
    if (!lg_text_check(&reader->source, reader->name, error))
        return false;
    if (!lg_epd_from_text(epd, reader->rules, reader->inside_long_line ? line : unwrapped(line),
                          error))
        return lg_fail_within(error, "%s, line %ld", reader->name, number);
    epd->line = number;
    return true;
}
