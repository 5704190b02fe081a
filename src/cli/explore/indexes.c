#include "cli/explore/indexes.h"

#include "cli/cli.h"
#include "rules/names.h"
#include "session/names.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>

/* A smaller file is read again in a few hundredths of a second. */
enum { LEAST_KEPT_BYTES = 1 << 20, GAMES_BETWEEN_REPORTS = 1000 };

static const char *tag_or(const lg_pgn *pgn, const char *name, const char *fallback)
{
    const char *value = lg_pgn_get_tag(pgn, name);
    return value && *value && *value != '?' ? value : fallback;
}

static int64_t date_of(const lg_pgn *pgn)
{
    struct tm date = {0};
    if (!strptime(tag_or(pgn, "UTCDate", tag_or(pgn, "Date", "")), "%Y.%m.%d", &date))
        return 0;
    strptime(tag_or(pgn, "UTCTime", ""), "%H:%M:%S", &date);
    return timegm(&date);
}

static bool add_game(lg_explorer *explorer, const lg_pgn *pgn, const char *source, lg_error *error)
{
    char place[LG_PATH_SIZE];
    const char *site = tag_or(pgn, "Site", "");
    snprintf(place, sizeof place, "%s:%ld", source, pgn->line);
    lg_game_heading heading = {.names = {tag_or(pgn, "White", "?"), tag_or(pgn, "Black", "?")},
                               .link = strstr(site, "://") ? site : place,
                               .date = date_of(pgn),
                               .result = pgn->result};
    char *keys[] = {name_key(heading.names[LG_WHITE]), name_key(heading.names[LG_BLACK])};
    memcpy((void *)heading.keys, (void *)keys, sizeof keys);
    lg_game game = {0};
    bool ok = ((keys[0] && keys[1]) || lg_fail_memory(error)) &&
              lg_pgn_main_line(pgn, &game, error) &&
              lg_explorer_add(explorer, &game, &heading, error);
    lg_game_destroy(&game);
    free(keys[0]);
    free(keys[1]);
    return ok;
}

static bool read_games(lg_pgn_reader *reader, const char *source, lg_explorer *explorer,
                       uint32_t *failures, lg_error *error)
{
    bool ok = true;
    while (ok && lg_pgn_reader_has_more(reader)) {
        lg_error fault;
        lg_pgn *pgn = lg_pgn_read(reader, &fault);
        if (!pgn) {
            cli_fail("%s", fault.message);
            ++*failures;
        }
        ok = (!pgn || add_game(explorer, pgn, source, error)) &&
             (!cli_interrupted() || lg_fail_cancelled(error));
        lg_pgn_destroy(pgn);
        if (explorer->games.count % GAMES_BETWEEN_REPORTS == GAMES_BETWEEN_REPORTS - 1)
            cli_progress("reading %s: %zu games", source, explorer->games.count + 1);
    }
    return ok;
}

static bool read_file(const cli_args *args, const char *path, lg_explorer *explorer,
                      uint32_t *failures, lg_error *error)
{
    const char *source;
    lg_pgn_options options = cli_pgn_options(args);
    options.rules = cli_rules(args);
    FILE *stream = cli_open_input(path, &source, error);
    lg_pgn_reader *reader = stream ? cli_pgn_reader(args, stream, source, &options, error) : NULL;
    bool ok = reader && read_games(reader, source, explorer, failures, error);
    lg_pgn_reader_destroy(reader);
    cli_close_input(stream);
    return ok;
}

static uint64_t hash_of(lg_buffer *words)
{
    uint64_t hash = lg_checksum(lg_buffer_text(words), words->length);
    lg_buffer_destroy(words);
    return hash;
}

/* It changes with the file, and with the options by which that is read. */
static uint64_t stamp_of(const cli_args *args, const char *path, const struct stat *status)
{
    static const char *const names[] = {"variant", "odds", "lang", "encoding"};
    lg_buffer words = {0};
    lg_buffer_printf(&words, "%s %jd %jd %jd", path, (intmax_t)status->st_size,
                     (intmax_t)status->st_mtime, (intmax_t)status->st_ctime);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        lg_buffer_printf(&words, " %s", cli_given(args, names[i]) ? cli_text(args, names[i]) : "-");
    return hash_of(&words);
}

static bool find_cache(const cli_args *args, const char *path, char cache[LG_PATH_SIZE])
{
    char folder[LG_PATH_SIZE], *real = realpath(path, NULL);
    bool ok = real && cli_data_path(args, "explored", folder, NULL) &&
              lg_make_folders(folder, NULL) &&
              lg_path_format(cache, NULL, "%s/%016" PRIx64 ".index", folder,
                             lg_checksum(real, strlen(real)));
    free(real);
    return ok;
}

bool index_file(const cli_args *args, const char *path, lg_explorer *explorer, uint32_t *failures,
                lg_error *error)
{
    char cache[LG_PATH_SIZE];
    struct stat status;
    *failures = 0;
    /* A date counts whole seconds, so a file that has just been written could change unseen. */
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || status.st_size < LEAST_KEPT_BYTES ||
        status.st_ctime >= time(NULL) || !find_cache(args, path, cache))
        return read_file(args, path, explorer, failures, error);
    uint64_t stamp = stamp_of(args, path, &status);
    if (lg_explorer_load(explorer, cache, stamp, failures, NULL)) {
        if (*failures)
            cli_fail("%s: %" PRIu32 " games cannot be read; `largesse pgn` names them", path,
                     *failures);
        return true;
    }
    lg_error trouble;
    *failures = 0;
    if (!read_file(args, path, explorer, failures, error))
        return false;
    if (!lg_explorer_save(explorer, cache, stamp, *failures, &trouble))
        cli_fail("%s; the games will be read again next time", trouble.message);
    return true;
}
