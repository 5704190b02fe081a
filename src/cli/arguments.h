/* A command line, checked against its command's tables. */
#pragma once

#include "cli/command.h"

#include <largesse/base.h>

typedef struct cli_setting {
    const cli_option *option;
    const char *value;
} cli_setting;

struct cli_args {
    char title[64]; /* "largesse proof verify" */
    const cli_command *command;
    const char **operands;
    int operand_count;
    cli_setting *settings;
    int setting_count;
};

/* Whether an option was given, which is also how a flag is read. */
bool cli_given(const cli_args *args, const char *name);

/* The last value given, else the option's fallback, else NULL or 0. */
const char *cli_text(const cli_args *args, const char *name);
int64_t cli_integer(const cli_args *args, const char *name);
double cli_number(const cli_args *args, const char *name);

/* The place of a CLI_CHOICE option's value among its choices, or -1 if it has none. */
int cli_choice(const cli_args *args, const char *name);

/* Each value of an option that is given several times, until this returns NULL. */
const char *cli_repeated(const cli_args *args, const char *name, int index);

/* For operands. A refusal begins with `what`: "DEPTH: 'x' is not a whole number from 0 to 64". */
bool cli_parse_integer(const char *what, const char *text, int64_t min, int64_t max, int64_t *value,
                       lg_error *error);
bool cli_parse_number(const char *what, const char *text, double min, double max, double *value,
                      lg_error *error);

/* Reports a wrong command line, points to --help and returns CLI_MISUSED. */
__attribute__((format(printf, 2, 3))) int cli_misuse(const cli_args *args, const char *format, ...);

/* Reads the words after the command's name into `args`, whose arrays have room for them all. */
bool cli_parse(cli_args *args, char **words, lg_error *error);
