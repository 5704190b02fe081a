#include "base/error.h"

#include <largesse/epd.h>

#include <stdlib.h>
#include <string.h>

enum { POSITION_FIELDS = 4, FEN_FIELDS = 6 };

static const char spaces[] = " \t\r\n";
static const char separators[] = " \t\r\n;";

typedef struct operation {
    const char *opcode, *operands;
    size_t opcode_length, operands_length;
} operation;

static size_t without_trailing(const char *text, size_t length, const char *unwanted)
{
    while (length > 0 && strchr(unwanted, text[length - 1]))
        length--;
    return length;
}

/* Reads the operation at `*text` and moves past it; false when none is left. */
static bool next_operation(const char **text, operation *out)
{
    const char *at = *text + strspn(*text, separators);
    out->opcode = at;
    out->opcode_length = strcspn(at, separators);
    at += out->opcode_length;
    at += strspn(at, spaces);
    out->operands = at;
    for (bool quoted = false; *at && (quoted || *at != ';'); at++) {
        if (*at == '"')
            quoted = !quoted;
        else if (*at == '\\' && quoted && at[1])
            at++;
    }
    out->operands_length = without_trailing(out->operands, (size_t)(at - out->operands), spaces);
    *text = at;
    return out->opcode_length > 0;
}

static bool has_opcode(const operation *op, const char *opcode)
{
    return op->opcode_length == strlen(opcode) && !strncmp(op->opcode, opcode, op->opcode_length);
}

static void unquote(const operation *op, char *operand, size_t size)
{
    size_t used = 0;
    bool quoted = false;
    for (size_t i = 0; i < op->operands_length && used + 1 < size; i++) {
        const char *at = op->operands + i;
        if (*at == '"')
            quoted = !quoted;
        else if (quoted && *at == '\\' && (at[1] == '"' || at[1] == '\\'))
            operand[used++] = op->operands[++i];
        else
            operand[used++] = *at;
    }
    if (size > 0)
        operand[used] = '\0';
}

bool lg_epd_operand(const lg_epd *epd, const char *opcode, char *operand, size_t size)
{
    operation op;
    for (const char *rest = epd->operations; next_operation(&rest, &op);) {
        if (has_opcode(&op, opcode)) {
            unquote(&op, operand, size);
            return true;
        }
    }
    return false;
}

static bool refuse_length(lg_error *error)
{
    return lg_fail(error, LG_ERROR_LIMIT, "the line is past the limit of %d bytes",
                   LG_EPD_SIZE - 1);
}

/* Operations begin with a letter, so whatever else follows the fourth field is a clock. */
static size_t length_of_fen(const char *text)
{
    size_t end = 0;
    for (int field = 0; field <= FEN_FIELDS; field++) {
        size_t begin = end + strspn(text + end, spaces);
        int lower = text[begin] | 0x20;
        size_t length = strcspn(text + begin, separators);
        if (length == 0 || (field >= POSITION_FIELDS && lower >= 'a' && lower <= 'z'))
            break;
        end = begin + length;
    }
    return end;
}

static bool read_clock(const lg_epd *epd, const char *opcode, uint16_t *clock, lg_error *error)
{
    char digits[16], *end;
    if (!lg_epd_operand(epd, opcode, digits, sizeof digits))
        return true;
    long value = strtol(digits, &end, 10);
    if (end == digits || *end || value < 0 || value > UINT16_MAX)
        return lg_fail(error, LG_ERROR_SYNTAX, "EPD: %s must be a number from 0 to %d", opcode,
                       UINT16_MAX);
    *clock = (uint16_t)value;
    return true;
}

bool lg_epd_from_text(lg_epd *epd, lg_rules rules, const char *text, lg_error *error)
{
    if (strlen(text) >= LG_EPD_SIZE)
        return refuse_length(error);
    char fen[LG_EPD_SIZE];
    size_t length = length_of_fen(text);
    snprintf(fen, sizeof fen, "%.*s", (int)length, text);
    if (!lg_position_from_fen(&epd->position, rules, fen, error))
        return false;

    text += length + strspn(text + length, separators);
    snprintf(epd->operations, sizeof epd->operations, "%.*s",
             (int)without_trailing(text, strlen(text), spaces), text);
    epd->line = 0;
    if (!read_clock(epd, "hmvc", &epd->position.halfmove_clock, error) ||
        !read_clock(epd, "fmvn", &epd->position.fullmove_number, error))
        return false;
    epd->position.fullmove_number += epd->position.fullmove_number == 0;
    return true;
}

/* The standard's strings are names and comments: id, and c0 to c9. */
static bool needs_quotes(const char *opcode, const char *operand)
{
    bool is_comment = opcode[0] == 'c' && opcode[1] >= '0' && opcode[1] <= '9';
    return is_comment || strcmp(opcode, "id") == 0 || !*operand || strpbrk(operand, ";\"\\");
}

static bool append(char *line, size_t *used, char byte)
{
    if (*used + 1 >= LG_EPD_SIZE - LG_FEN_SIZE)
        return false;
    line[(*used)++] = (char)((unsigned char)byte < ' ' ? ' ' : byte);
    return true;
}

static bool append_text(char *line, size_t *used, const char *text, bool quoted)
{
    bool fits = !quoted || append(line, used, '"');
    for (; fits && *text; text++)
        fits = (!quoted || !strchr("\"\\", *text) || append(line, used, '\\')) &&
               append(line, used, *text);
    return fits && (!quoted || append(line, used, '"'));
}

bool lg_epd_add(lg_epd *epd, const char *opcode, const char *operand, lg_error *error)
{
    int lower = opcode[0] | 0x20;
    if (lower < 'a' || lower > 'z' || strpbrk(opcode, " \t\r\n;\""))
        return lg_fail(error, LG_ERROR_SYNTAX, "'%s' cannot be an EPD opcode", opcode);
    char *line = epd->operations;
    size_t before = strlen(line), used = before;
    const char *separator = before == 0 ? "" : line[before - 1] == ';' ? " " : "; ";
    bool fits = append_text(line, &used, separator, false) &&
                append_text(line, &used, opcode, false) &&
                (!operand || (append(line, &used, ' ') &&
                              append_text(line, &used, operand, needs_quotes(opcode, operand)))) &&
                append(line, &used, ';');
    line[fits ? used : before] = '\0';
    return fits || refuse_length(error);
}

bool lg_epd_write(const lg_epd *epd, FILE *stream, lg_error *error)
{
    const lg_position *position = &epd->position;
    char fen[LG_FEN_SIZE];
    fputs(lg_position_to_short_fen(position, fen), stream);
    if (position->halfmove_clock != 0 || position->fullmove_number != 1)
        fprintf(stream, " hmvc %u; fmvn %u;", position->halfmove_clock, position->fullmove_number);
    operation op;
    for (const char *rest = epd->operations; next_operation(&rest, &op);)
        if (!has_opcode(&op, "hmvc") && !has_opcode(&op, "fmvn"))
            fprintf(stream, " %.*s%s%.*s;", (int)op.opcode_length, op.opcode,
                    op.operands_length ? " " : "", (int)op.operands_length, op.operands);
    putc('\n', stream);
    return !ferror(stream) || lg_fail_errno(error, "cannot write the position");
}
