#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 80, HELP_COLUMN = 22 };

const cli_command cli_program = {
    .name = "largesse",
    .summary = "play, analyse and solve antichess, and play chess at odds",
    .description = "With no command, it is an engine that speaks UCI or XBoard on standard input. "
                   "--version prints its version.",
    .example = "serve\nanalyse --moves \"1. e3 b5\" --time 2\nsolve --moves e4",
    .subcommands = cli_commands,
};

void cli_print_wrapped(const char *text, int column, int indent)
{
    for (bool line_is_empty = true; *text;) {
        int length = (int)strcspn(text, " \n");
        if (!line_is_empty && column + 1 + length > WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
            line_is_empty = true;
        }
        column += printf("%s%.*s", line_is_empty ? "" : " ", length, text);
        text += length;
        line_is_empty = *text == '\n';
        if (line_is_empty)
            column = printf("\n\n%*s", indent, "") - 2;
        text += strspn(text, " \n");
    }
    putchar('\n');
}

static void print_entry(const char *term, const char *text)
{
    int column = printf("  %s", term);
    if (column + 2 > HELP_COLUMN)
        column = printf("\n") - 1;
    printf("%*s", HELP_COLUMN - column, "");
    cli_print_wrapped(text, HELP_COLUMN, HELP_COLUMN);
}

char *cli_describe_option(const cli_option *option, char *text, size_t size)
{
    char choices[512] = "";
    size_t used = 0;
    for (const char *c = option->choices; c && *c && used + 2 < sizeof choices; c++) {
        if (*c == ' ')
            choices[used++] = ',';
        choices[used++] = *c;
    }
    const char *before_choices = used == 0 ? "" : option->kind == CLI_CHOICE ? ": " : " ";
    const char *fallback = option->fallback;
    snprintf(text, size, "%s%s%s%s%s%s", option->help, before_choices, choices,
             fallback ? " (default " : "", fallback ? fallback : "", fallback ? ")" : "");
    return text;
}

static void print_options(const cli_command *command)
{
    puts("\nOptions:");
    const cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++) {
        char term[64], text[1024];
        snprintf(term, sizeof term, "--%s%s%s", option->name, option->value ? " " : "",
                 option->value ? option->value : "");
        print_entry(term, cli_describe_option(option, text, sizeof text));
    }
    print_entry("--help", "show this page");
}

static void print_examples(const char *examples, const char *title, const char *subcommand)
{
    do {
        int length = (int)strcspn(examples, "\n");
        printf("  %s%s%s%s%.*s\n", title, *subcommand ? " " : "", subcommand, length ? " " : "",
               length, examples);
        examples += length + (examples[length] == '\n');
    } while (*examples);
}

static void print_subcommands(const cli_command *command, const char *title)
{
    puts("\nCommands:");
    for (const cli_command *const *each = command->subcommands; *each; each++)
        if (!(*each)->hidden)
            print_entry((*each)->name, (*each)->summary);
    printf("\n'%s COMMAND --help' tells more.\n", title);
}

void cli_print_help(const cli_command *command, const char *title)
{
    const char *operands = command->subcommands ? "COMMAND" : command->operands;
    cli_print_wrapped(command->summary, printf("%s: ", title), 2);
    printf("\nUsage: %s%s%s [OPTION]...\n", title, operands ? " " : "", operands ? operands : "");
    if (command->description) {
        putchar('\n');
        cli_print_wrapped(command->description, 0, 0);
    }
    if (command->subcommands)
        print_subcommands(command, title);
    else
        print_options(command);

    puts("\nExample:");
    if (command->example || !command->subcommands) {
        print_examples(command->example ? command->example : "", title, "");
        return;
    }
    for (const cli_command *const *each = command->subcommands; *each; each++)
        print_examples((*each)->example ? (*each)->example : "", title, (*each)->name);
}
