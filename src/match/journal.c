#include "match/journal.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define GAME_FORMAT "{s:i, s:s, s:i, s:[II], s:[II]}"

static const size_t max_size = (size_t)MAX_PAIRS * 300;

/* Takes the reference. */
static bool add_line(journal *self, json_t *value, lg_error *error)
{
    size_t length = value ? json_dumpb(value, NULL, 0, JSON_COMPACT) : 0;
    char *line = length ? calloc(length + 2, 1) : NULL;
    if (line) {
        json_dumpb(value, line, length, JSON_COMPACT);
        line[length] = '\n';
    }
    bool added =
        line ? lg_file_append(self->descriptor, self->path, line, error) : lg_fail_memory(error);
    free(line);
    json_decref(value);
    return added;
}

static json_t *pack_game(const game_entry *game)
{
    return json_pack(GAME_FORMAT, "half_points", game->half_points, "ending",
                     game_ending_name(game->ending), "offender", game->offender, "nodes",
                     (json_int_t)game->nodes[0], (json_int_t)game->nodes[1], "ms",
                     (json_int_t)game->search_ms[0], (json_int_t)game->search_ms[1]);
}

static bool unpack_game(json_t *value, game_entry *game)
{
    const char *ending;
    json_int_t nodes[2], ms[2];
    if (json_unpack(value, GAME_FORMAT, "half_points", &game->half_points, "ending", &ending,
                    "offender", &game->offender, "nodes", &nodes[0], &nodes[1], "ms", &ms[0],
                    &ms[1]) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        game->nodes[i] = nodes[i];
        game->search_ms[i] = ms[i];
    }
    game->ending = ENDING_RULES;
    while (game->ending < ENDING_COUNT && strcmp(ending, game_ending_name(game->ending)) != 0)
        game->ending++;
    return game->ending < ENDING_COUNT && (unsigned)game->half_points <= 2 &&
           (unsigned)game->offender <= 1;
}

bool journal_add(journal *self, const pair_entry *pair, lg_error *error)
{
    return add_line(self,
                    json_pack("{s:i, s:[oo]}", "pair", pair->index, "games",
                              pack_game(&pair->games[0]), pack_game(&pair->games[1])),
                    error);
}

static bool read_pair(json_t *value, journal_visitor *visit, void *context, lg_error *error)
{
    pair_entry pair;
    json_t *first, *second;
    if (json_unpack(value, "{s:i, s:[oo]}", "pair", &pair.index, "games", &first, &second) != 0 ||
        (unsigned)pair.index >= MAX_PAIRS || !unpack_game(first, &pair.games[0]) ||
        !unpack_game(second, &pair.games[1]))
        return lg_fail(error, LG_ERROR_DAMAGED, "this is no pair of games");
    visit(context, &pair);
    return true;
}

/* A field that the file lacks came with a later release, and is not compared. */
static bool check_header(json_t *header, json_t *setup, lg_error *error)
{
    int version;
    json_t *stored;
    if (json_unpack(header, "{s:i, s:o}", "largesse-match", &version, "setup", &stored) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "this is no match of Largesse's");
    if (version > JOURNAL_VERSION)
        return lg_fail(error, LG_ERROR_DAMAGED, "version %d needs a later Largesse", version);
    for (void *field = json_object_iter(stored); field;
         field = json_object_iter_next(stored, field)) {
        const char *key = json_object_iter_key(field);
        if (!json_equal(json_object_iter_value(field), json_object_get(setup, key)))
            return lg_fail(error, LG_ERROR_ILLEGAL, "that match differs from this one in its %s",
                           key);
    }
    return true;
}

static bool replay(journal *self, const char *text, size_t size, json_t *setup,
                   journal_visitor *visit, void *context, lg_error *error)
{
    const char *line = text;
    for (long number = 1;; number++) {
        const char *end = memchr(line, '\n', size - (size_t)(line - text));
        if (!end && number > 1)
            break;
        json_t *value = end ? json_loadb(line, (size_t)(end - line), 0, NULL) : NULL;
        bool is_read = number == 1 ? check_header(value, setup, error)
                                   : read_pair(value, visit, context, error);
        json_decref(value);
        if (!is_read || !end)
            return lg_fail_within(error, "%s, line %ld", self->path, number);
        line = end + 1;
    }
    /* A power cut may have left half a line. */
    return ftruncate(self->descriptor, line - text) == 0 ||
           lg_fail_errno(error, "cannot write %s", self->path);
}

bool journal_open(journal *self, const char *path, json_t *setup, journal_visitor *visit,
                  void *context, lg_error *error)
{
    *self = (journal){lg_file_open_to_append(path, error), path};
    if (self->descriptor < 0)
        return false;
    size_t size = 0;
    char *text = NULL;
    if (flock(self->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        lg_fail(error, LG_ERROR_IO, "another match is writing %s", path);
    else
        text = lg_file_read(path, max_size, &size, error);

    bool opened = false;
    if (text && size > 0)
        opened = replay(self, text, size, setup, visit, context, error);
    else if (text)
        opened = add_line(
            self, json_pack("{s:i, s:O}", "largesse-match", JOURNAL_VERSION, "setup", setup),
            error);
    free(text);
    if (!opened)
        journal_close(self);
    return opened;
}

void journal_close(journal *self)
{
    if (self->descriptor >= 0)
        close(self->descriptor);
    self->descriptor = -1;
}
