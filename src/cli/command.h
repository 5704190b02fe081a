/* How a command describes itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { CLI_DONE = 0, CLI_FAILED = 1, CLI_MISUSED = 2, CLI_INTERRUPTED = 130 };

typedef enum cli_kind {
    CLI_FLAG,
    CLI_TEXT,
    CLI_PATH,
    CLI_INTEGER, /* from `min` to `max` */
    CLI_NUMBER,  /* the same, with fractions */
    CLI_CHOICE,  /* one of `choices`, which are in lower case */
} cli_kind;

/* A table of them ends with {0}. Every value is checked before the command runs. */
typedef struct cli_option {
    const char *name; /* without its dashes */
    cli_kind kind;
    const char *value; /* how the help names it: "SECONDS"; NULL for a flag */
    const char *help;
    const char *fallback; /* the value when it is not given, which the help shows; or NULL */
    double min, max;      /* a `max` of 0 sets no bound */
    const char *choices;  /* "white black"; for CLI_TEXT they are only suggestions */
} cli_option;

/* Options that several commands take: see shared_options.h. A command's own one hides its twin. */
enum {
    CLI_RULES = 1 << 0, /* --variant --stalemate */
    CLI_START = 1 << 1, /* --odds --giver --shuffle --fen --pieces */
    CLI_MOVES = 1 << 2,
    CLI_LANG = 1 << 3,
    CLI_JSON = 1 << 4,
    CLI_DATA = 1 << 5,
    CLI_THREADS = 1 << 6,
    CLI_HASH = 1 << 7,
    CLI_ENCODING = 1 << 8, /* for every command that reads a user's PGN or EPD */
    CLI_FIFTY = 1 << 9,
    CLI_POSITION = CLI_RULES | CLI_START | CLI_MOVES | CLI_LANG,
};

typedef struct cli_args cli_args;

/* It has either `run` or `subcommands`. */
typedef struct cli_command {
    const char *name;
    const char *operands;    /* "DEPTH", "[FILE]", "FILE...", "RATING RATING"; counts are checked */
    const char *summary;     /* a lower-case phrase with no full stop */
    const char *description; /* optional; it is wrapped, and "\n" starts a paragraph */
    const char *example;     /* what follows the command's name; "\n" starts another */
    bool hidden;             /* for scripts: no list of commands shows it */
    unsigned shared;
    const cli_option *options;
    const struct cli_command *const *subcommands; /* ends with NULL */
    int (*run)(const cli_args *args);             /* returns the exit status */
} cli_command;

/* Made by module.cmake, in order of name; it ends with NULL. */
extern const cli_command *const cli_commands[];

/* Every option of a command, its own first, until this returns NULL. */
const cli_option *cli_option_at(const cli_command *command, int index);

/* Each returns NULL if there is none of that name. */
const cli_command *cli_subcommand(const cli_command *command, const char *name);
const cli_option *cli_find_option(const cli_command *command, const char *name, size_t length);

int cli_main(int argc, char **argv);
