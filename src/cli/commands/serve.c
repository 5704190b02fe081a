#include "cli/cli.h"
#include "cli/library.h"
#include "cli/status/watched.h"
#include "cli/tablebases.h"

#include "api/qr.h"
#include "base/compiler.h"
#include "base/threads.h"
#include "server/server.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_PORT = 8064, SPARE_PORTS = 9, BEAT_SECONDS = 1, HASH_MB = 16, MOST_SEARCHERS = 4 };
enum { QR_MARGIN = 2 };

extern char **environ;

static void open_browser(const char *url)
{
#ifdef __APPLE__
    char *words[] = {"open", (char *)url, NULL};
#else
    /* With no display, xdg-open would start a text browser over this terminal. */
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        return;
    char *words[] = {"xdg-open", (char *)url, NULL};
#endif
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        posix_spawn_file_actions_addopen(&files, file, "/dev/null", O_RDWR, 0);
    /* A group of its own, so that Ctrl-C here does not close the browser. */
    posix_spawnattr_t group;
    posix_spawnattr_init(&group);
    posix_spawnattr_setflags(&group, POSIX_SPAWN_SETPGROUP);
    pid_t child;
    if (posix_spawnp(&child, words[0], &files, &group, words, environ) != 0)
        fputs("Open that address in a browser.\n", stderr);
    posix_spawnattr_destroy(&group);
    posix_spawn_file_actions_destroy(&files);
}

static bool is_dark(const json_t *rows, int x, int y)
{
    const char *row = y < 0 ? NULL : json_string_value(json_array_get(rows, (size_t)y));
    return row && x >= 0 && x < (int)json_array_size(rows) && row[x] == '1';
}

/* Black on white, whatever the terminal's own colours. */
static void print_qr_code(const char *text)
{
    static const char *const halves[] = {" ", "▀", "▄", "█"};
    json_t *code = qr_to_json(text, &(refusal){0}), *rows = json_object_get(code, "rows");
    int end = (int)json_array_size(rows) + QR_MARGIN;
    for (int y = -QR_MARGIN; code && y < end; y += 2) {
        fputs("\033[30;107m", stderr);
        for (int x = -QR_MARGIN; x < end; x++)
            fputs(halves[is_dark(rows, x, y) + 2 * is_dark(rows, x, y + 1)], stderr);
        fputs("\033[0m\n", stderr);
    }
    json_decref(code);
}

static void announce(const server *running, bool lan)
{
    printf("%s\n", server_url(running));
    cli_flush();
    char url[URL_SIZE];
    if (server_guest_url(running, url)) {
        fprintf(stderr, "Guests on this network: %s\n", url);
        if (isatty(STDERR_FILENO))
            print_qr_code(url);
    } else if (lan) {
        fputs("This machine is on no network yet, so guests cannot reach it.\n", stderr);
    }
    fputs("The table is open. Ctrl-C closes it, and the games are kept.\n", stderr);
}

/* The server's threads inherit a mask that leaves Ctrl-C to this one. */
static server *start(const server_options *options, lg_error *error)
{
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    server *running = server_start(options, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return running;
}

static int run(const cli_args *args)
{
    if (cli_given(args, "address") && !cli_given(args, "lan"))
        return cli_misuse(args, "--address needs --lan");
    lg_error error;
    char folder[LG_PATH_SIZE];
    if (!cli_data_path(args, NULL, folder, &error))
        return cli_report(&error);
    bool port_given = cli_given(args, "port");
    watched_searches watched = watched_searches_of(args);
    server_options options = {
        .data_folder = folder,
        .tablebases = cli_tablebases(args, &error),
        .library = cli_library(args),
        .searches = &watched.operations,
        .port = port_given ? (int)cli_integer(args, "port") : USUAL_PORT,
        .spare_ports = port_given ? 0 : SPARE_PORTS,
        .lan = cli_given(args, "lan"),
        .address = cli_text(args, "address"),
        .searchers = cli_threads(args, lg_clamp(lg_core_count() - 1, 1, MOST_SEARCHERS)),
        .hash_mb = cli_hash_mb(args, HASH_MB),
    };
    cli_catch_interrupt();
    server *running = options.tablebases ? start(&options, &error) : NULL;
    if (!running)
        return cli_report(&error);
    announce(running, options.lan);
    if (!cli_given(args, "no-open"))
        open_browser(server_url(running));
    while (!cli_interrupted()) {
        sleep(BEAT_SECONDS);
        server_beat(running);
        waitpid(-1, NULL, WNOHANG); /* for the browser's opener */
    }
    server_stop(running);
    fputs("The table is closed.\n", stderr);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"port", CLI_INTEGER, "N", "where to listen; 0 for any (default: the first free from 8064)",
     .max = 65535},
    {"lan", CLI_FLAG, NULL, "let other devices on this network join and watch"},
    {"address", CLI_TEXT, "IP", "with --lan, let guests in at this address of the machine only"},
    {"watch", CLI_PATH, "SEARCH",
     "also show this checkpoint or folder; may be given several times"},
    {"no-open", CLI_FLAG, NULL, "do not open a browser"},
    {0},
};

const cli_command serve_command = {
    .name = "serve",
    .summary = "open the table in a browser",
    .description = "Serves the page on which you play the computer or a friend, and prints its "
                   "address. Games are kept in the data folder, which one server uses at a time.\n"
                   "--threads is how many of the computer's searches may run at once, and --hash "
                   "the memory of each.",
    .example = "--lan",
    .shared = CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
