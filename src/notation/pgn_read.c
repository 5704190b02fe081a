/* The reader: it settles each game's rules, start and letters, and has it replayed. */
#include "base/error.h"
#include "notation/language.h"
#include "notation/pgn_replay.h"
#include "notation/pgn_result.h"
#include "notation/pgn_start.h"

#include <stdlib.h>
#include <string.h>

struct lg_pgn_reader {
    lg_pgn_options options;
    bool prefers_rules;
    lg_chunk chunk;
    enum { UNREAD, GAME_WAITING, ERROR_WAITING, ENDED } state;
    lg_error waiting_error;
    bool found_anything;
    bool has_warning;
    lg_error warning;
    char name[];
};

lg_pgn_options lg_pgn_defaults(void)
{
    return (lg_pgn_options){.rules = lg_rules_of(LG_CHESS), .guess_language = true};
}

lg_pgn_reader *lg_pgn_reader_create(FILE *stream, const char *name, const lg_pgn_options *options,
                                    lg_error *error)
{
    if (!name)
        name = "PGN";
    lg_pgn_reader *reader = calloc(1, sizeof *reader + strlen(name) + 1);
    if (!reader) {
        lg_fail_memory(error);
        return NULL;
    }
    reader->options = options ? *options : lg_pgn_defaults();
    reader->chunk.lexer.source.stream = stream;
    memcpy(reader->name, name, strlen(name) + 1);
    return reader;
}

lg_pgn_reader *lg_pgn_reader_from_memory(const void *bytes, size_t size, const char *name,
                                         const lg_pgn_options *options, lg_error *error)
{
    lg_pgn_reader *reader = lg_pgn_reader_create(NULL, name, options, error);
    if (reader)
        reader->chunk.lexer.source = (lg_text_source){.bytes = bytes, .bytes_left = size};
    return reader;
}

void lg_pgn_reader_destroy(lg_pgn_reader *reader)
{
    if (reader)
        lg_chunk_destroy(&reader->chunk);
    free(reader);
}

bool lg_pgn_reader_set_encoding(lg_pgn_reader *reader, const char *encoding, lg_error *error)
{
    return lg_text_set_encoding(&reader->chunk.lexer.source, encoding, error);
}

void lg_pgn_reader_prefer_rules(lg_pgn_reader *reader) { reader->prefers_rules = true; }

static bool gather_game(lg_pgn_reader *reader, lg_error *error)
{
    lg_chunk *chunk = &reader->chunk;
    lg_error fault;
    if (!lg_chunk_next(chunk, &fault))
        return lg_fail(error, fault.code, "%s, %s", reader->name, fault.message);
    if (!lg_text_check(&chunk->lexer.source, reader->name, error))
        return false;
    return chunk->count > 0 || reader->found_anything || !chunk->saw_prose ||
           lg_fail(error, LG_ERROR_SYNTAX, "%s: there is no game in it", reader->name);
}

bool lg_pgn_reader_has_more(lg_pgn_reader *reader)
{
    if (reader->state == UNREAD) {
        if (!gather_game(reader, &reader->waiting_error))
            reader->state = ERROR_WAITING;
        else
            reader->state = reader->chunk.count > 0 ? GAME_WAITING : ENDED;
        reader->found_anything = true;
    }
    return reader->state != ENDED;
}

/* Only R can be read two ways, and any other letter of a piece tells which is meant. */
static bool has_no_letter_but_r(const lg_chunk *chunk)
{
    bool has_r = false;
    for (int i = 0; i < chunk->count; i++) {
        if (chunk->tokens[i].kind != LG_TOKEN_WORD)
            continue;
        const char *word = lg_chunk_text(chunk, i);
        if (strpbrk(word, "KQBN"))
            return false;
        has_r |= strchr(word, 'R') || word[0] == 'r' || strstr(word, "=r");
    }
    return has_r;
}

static bool also_reads_as_italian(const lg_chunk *chunk, const lg_position *start)
{
    int stopped_at;
    lg_pgn *other = has_no_letter_but_r(chunk)
                        ? lg_pgn_replay(chunk, start, LG_ITALIAN, &stopped_at, NULL)
                        : NULL;
    bool reads = other != NULL;
    lg_pgn_destroy(other);
    return reads;
}

/* When no language fits, the one that got furthest knows best what is wrong. */
static lg_pgn *replay_in_any_language(const lg_chunk *chunk, const lg_position *start,
                                      int *stopped_at, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_replay(chunk, start, LG_ENGLISH, stopped_at, error);
    if (pgn && also_reads_as_italian(chunk, start)) {
        lg_pgn_destroy(pgn);
        *stopped_at = 0;
        lg_fail(error, LG_ERROR_SYNTAX,
                "R may be an English rook or an Italian king, and the game reads both ways: "
                "say which with --lang");
        return NULL;
    }
    for (lg_language other = LG_ITALIAN; !pgn && other <= LG_NORWEGIAN; other++) {
        lg_error fault;
        int reached;
        pgn = lg_pgn_replay(chunk, start, other, &reached, &fault);
        if (!pgn && reached > *stopped_at) {
            *stopped_at = reached;
            *error = fault;
        }
    }
    return pgn;
}

/* How far a reading of the game got, and what stopped it. */
typedef struct attempt {
    int stopped_at;
    long line;
    lg_error error;
} attempt;

static lg_pgn *read_under(const lg_pgn_reader *reader, lg_rules rules, attempt *tried)
{
    const lg_chunk *chunk = &reader->chunk;
    lg_position start;
    tried->stopped_at = 0;
    if (!lg_pgn_read_start(chunk, &reader->options, rules, &start, &tried->line, &tried->error))
        return NULL;
    lg_language language = reader->options.language;
    const char *letters = lg_chunk_tag(chunk, "Letters", NULL);
    bool known = !reader->options.guess_language ||
                 (letters && lg_language_from_name(letters, &language, NULL));
    lg_pgn *pgn = known ? lg_pgn_replay(chunk, &start, language, &tried->stopped_at, &tried->error)
                        : replay_in_any_language(chunk, &start, &tried->stopped_at, &tried->error);
    tried->line = chunk->tokens[tried->stopped_at].line;
    return pgn;
}

static lg_pgn *read_game(const lg_pgn_reader *reader, attempt *best)
{
    lg_rules_choice choice;
    best->line = reader->chunk.tokens[0].line;
    if (!lg_pgn_possible_rules(&reader->chunk, &reader->options, reader->prefers_rules, &choice,
                               &best->line, &best->error))
        return NULL;
    lg_pgn *pgn = read_under(reader, choice.rules[0], best);
    if (pgn || choice.count == 1)
        return pgn;
    attempt other;
    pgn = read_under(reader, choice.rules[1], &other);
    if (!pgn && other.stopped_at > best->stopped_at)
        *best = other;
    return pgn;
}

lg_pgn *lg_pgn_read(lg_pgn_reader *reader, lg_error *error)
{
    reader->has_warning = false;
    if (!lg_pgn_reader_has_more(reader)) {
        lg_fail(error, LG_ERROR_SYNTAX, "%s: there is no game left in it", reader->name);
        return NULL;
    }
    bool failed = reader->state == ERROR_WAITING;
    reader->state = UNREAD;
    if (failed) {
        lg_fail_as(error, reader->waiting_error);
        return NULL;
    }
    attempt best;
    lg_pgn *pgn = read_game(reader, &best);
    if (!pgn)
        lg_fail(error, best.error.code, "%s, line %ld: %s", reader->name, best.line,
                best.error.message);
    reader->has_warning = pgn && !lg_pgn_check_result(pgn, &reader->warning);
    if (reader->has_warning)
        lg_error_prefix(&reader->warning, "%s, line %ld", reader->name, pgn->line);
    return pgn;
}

const char *lg_pgn_reader_warning(const lg_pgn_reader *reader)
{
    return reader->has_warning ? reader->warning.message : NULL;
}
