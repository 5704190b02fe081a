/* --help, from a command's tables. */
#pragma once

#include "cli/command.h"

#include <stddef.h>

/* The program itself, whose subcommands are all the commands. */
extern const cli_command cli_program;

/* `title` is the whole of its name: "largesse proof verify". */
void cli_print_help(const cli_command *command, const char *title);

/* An option's help with its choices and its default. Returns `text`. */
char *cli_describe_option(const cli_option *option, char *text, size_t size);

/* Prints a paragraph that goes on from `column`, and whose later lines start at `indent`. */
void cli_print_wrapped(const char *text, int column, int indent);
