#include "proof/text.h"

#include "base/error.h"
#include "proof/strategy.h"

#include <largesse/fen.h>

#include <string.h>

enum { LINE_SIZE = 256, FEN_FIELDS = 4 };

typedef struct reader {
    const char *next;
    const char *end;
    long number;
    char line[LINE_SIZE]; /* with single spaces between its words, and empty at the end */
} reader;

static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static bool copy_line(reader *r, lg_error *error)
{
    size_t length = 0;
    r->number++;
    for (bool gap = false; r->next < r->end && *r->next != '\n'; r->next++) {
        char c = *r->next;
        if (is_space(c)) {
            gap = length > 0;
            continue;
        }
        if (c < ' ' || c > '~')
            return lg_fail(error, LG_ERROR_SYNTAX, "this is not the text of a proof");
        if (length + 2 >= LINE_SIZE)
            return lg_fail(error, LG_ERROR_LIMIT, "longer than %d characters", LINE_SIZE - 2);
        if (gap)
            r->line[length++] = ' ';
        r->line[length++] = c;
        gap = false;
    }
    r->next += r->next < r->end;
    r->line[length] = '\0';
    return true;
}

static bool next_line(reader *r, lg_error *error)
{
    r->line[0] = '\0';
    while (r->line[0] == '\0' && r->next < r->end)
        if (!copy_line(r, error))
            return false;
    return true;
}

/* What follows `word` and a space at the start of `text`, or NULL. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && text[length] == ' ' ? text + length + 1 : NULL;
}

static bool read_field(reader *r, const char *name, const char **value, lg_error *error)
{
    if (!next_line(r, error))
        return false;
    *value = after_word(r->line, name);
    return *value || lg_fail(error, LG_ERROR_SYNTAX, "expected a line that begins \"%s\"", name);
}

static bool read_switch(reader *r, const char *name, const char *usual, const char *other,
                        bool *departs, lg_error *error)
{
    const char *value;
    if (!read_field(r, name, &value, error))
        return false;
    *departs = strcmp(value, other) == 0;
    return *departs || strcmp(value, usual) == 0 ||
           lg_fail(error, LG_ERROR_SYNTAX, "%s is either %s or %s", name, usual, other);
}

static bool read_basis(reader *r, lg_basis *basis, lg_error *error)
{
    return read_switch(r, "fifty-moves", "on", "off", &basis->fifty_moves_off, error) &&
           read_switch(r, "tables", "4", "5", &basis->five_men, error);
}

static bool read_root(reader *r, lg_position *root, lg_basis *basis, lg_error *error)
{
    const char *value;
    lg_variant variant;
    lg_stalemate stalemate;
    if (!read_field(r, "largesse-proof", &value, error))
        return false;
    bool has_basis = strcmp(value, "2") == 0;
    if (!has_basis && strcmp(value, "1") != 0)
        return lg_fail(error, LG_ERROR_DAMAGED,
                       "the proof is of version %s, and this Largesse reads version 2", value);
    return read_field(r, "variant", &value, error) &&
           lg_variant_from_name(value, &variant, error) &&
           read_field(r, "stalemate", &value, error) &&
           lg_stalemate_from_name(value, &stalemate, error) &&
           (!has_basis || read_basis(r, basis, error)) && read_field(r, "root", &value, error) &&
           lg_position_from_fen(root, (lg_rules){variant, stalemate}, value, error);
}

static lg_proof *read_header(reader *r, lg_error *error)
{
    lg_position root;
    lg_basis basis = {0};
    if (!read_root(r, &root, &basis, error) || !next_line(r, error))
        return NULL;
    if (strcmp(r->line, "holder both") == 0)
        return lg_proof_create_on(basis, &root, LG_CLAIM_DRAW, LG_WHITE, error);
    const char *winner = after_word(r->line, "winner");
    const char *name = winner ? winner : after_word(r->line, "holder");
    lg_color prover;
    if (!name) {
        lg_error_set(error, LG_ERROR_SYNTAX, "expected a line that begins \"winner\"");
        return NULL;
    }
    if (!lg_color_from_name(name, &prover, error))
        return NULL;
    return lg_proof_create_on(basis, &root, winner ? LG_CLAIM_WIN : LG_CLAIM_HOLD, prover, error);
}

static bool read_table(lg_basis basis, const lg_position *position, lg_move *move, lg_error *error)
{
    *move = LG_TABLE_MOVE;
    return lg_basis_has_ending(basis, position) ||
           lg_proof_fault(error, position,
                          "`table` is for up to %d men with no castling right, "
                          "and not for Take Me or Codrus",
                          lg_basis_table_men(basis));
}

static bool read_decision(const lg_proof *proof, const lg_position *position, const char *words,
                          int *choice, lg_move *move, lg_error *error)
{
    *choice = LG_CHOICE_MOVE;
    if (strcmp(words, "table") == 0)
        return read_table(proof->basis, position, move, error);
    const char *capturer = after_word(words, "capturer");
    const char *promotion = after_word(words, "promotion");
    const char *further = capturer ? capturer : promotion;
    if (!lg_move_from_uci(position, further ? further : words, move, NULL))
        return lg_proof_fault(error, position, "%.20s is not a legal move", words);
    if (!lg_proof_plays(proof, capturer ? lg_opponent(position->turn) : position->turn))
        return lg_proof_fault(error, position, "the choice here is not the prover's");
    if (!further)
        return true;
    lg_square victim = lg_move_victim(position, *move);
    *choice = capturer ? LG_CHOICE_CAPTURER + victim : LG_CHOICE_PROMOTION + lg_move_from(*move);
    return (position->rules.variant == LG_TAKEME && victim != LG_NO_SQUARE) ||
           lg_proof_fault(error, position, "only a capture in Take Me has such a choice");
}

static bool read_entry(lg_proof *proof, char *line, lg_error *error)
{
    char *gap = line;
    for (int field = 0; gap && field < FEN_FIELDS; field++)
        gap = strchr(gap + 1, ' ');
    if (!gap)
        return lg_fail(error, LG_ERROR_SYNTAX, "expected four FEN fields and a move");
    *gap = '\0';

    lg_position position;
    int choice;
    lg_move move;
    if (!lg_position_from_fen(&position, proof->root.rules, line, error) ||
        !read_decision(proof, &position, gap + 1, &choice, &move, error))
        return false;
    const lg_proof_entry *earlier = lg_proof_find(proof, &position, choice);
    if (earlier && earlier->move != move)
        return lg_proof_fault(error, &position, "an earlier line has another move here");
    return lg_proof_set(proof, &position, choice, move, error);
}

static bool read_entries(reader *r, lg_proof *proof, lg_error *error)
{
    while (next_line(r, error)) {
        if (r->line[0] == '\0')
            return true;
        if (!read_entry(proof, r->line, error))
            return false;
    }
    return false;
}

lg_proof *lg_proof_from_text(const char *text, size_t size, lg_error *error)
{
    reader r = {.next = text, .end = text + size};
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        r.next += 3;
    lg_proof *proof = read_header(&r, error);
    if (proof && read_entries(&r, proof, error))
        return proof;
    lg_proof_destroy(proof);
    lg_error_prefix(error, "line %ld", r.number ? r.number : 1);
    return NULL;
}
