#include "cli/cli.h"
#include "cli/help.h"

#include <string.h>

/* One line of roff's text, or several where `text` has "\n", which then becomes `line_break`. */
static void print_text(const char *prefix, const char *text, const char *line_break)
{
    for (bool line_starts = true; *text; text++) {
        if (line_starts)
            printf("\\&%s", prefix);
        line_starts = *text == '\n';
        if (line_starts)
            fputs(line_break, stdout);
        else if (*text == '-' || *text == '\\' || *text == '\'')
            fputs(*text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_options(const cli_command *command)
{
    const cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++) {
        char text[1024];
        snprintf(text, sizeof text, "--%s %s", option->name, option->value ? option->value : "");
        fputs(".TP\n.B ", stdout);
        print_text("", text, "");
        print_text("", cli_describe_option(option, text, sizeof text), "\n.br\n");
    }
}

static void print_command(const cli_command *command, const char *title)
{
    if (command->run) {
        printf(".SS \"%s%s\"\n", title, command->operands ? command->operands : "");
        print_text("", command->summary, "");
        if (command->description) {
            puts(".PP");
            print_text("", command->description, "\n.PP\n");
        }
        print_options(command);
        if (command->example && *command->example) {
            puts(".PP\n.nf");
            print_text(title, command->example, "\n");
            puts(".fi");
        }
    }
    for (const cli_command *const *each = command->subcommands; each && *each; each++) {
        char longer[128];
        snprintf(longer, sizeof longer, "%s%s ", title, (*each)->name);
        if (!(*each)->hidden)
            print_command(*each, longer);
    }
}

static int run(const cli_args *args)
{
    (void)args;
    printf(".TH LARGESSE 1 \"\" \"Largesse %s\"\n.nh\n.ad l\n.SH NAME\nlargesse \\- %s\n"
           ".SH SYNOPSIS\n.B largesse\n[COMMAND] [OPTION]...\n.SH DESCRIPTION\n",
           lg_version(), cli_program.summary);
    print_text("", cli_program.description, "\n.PP\n");
    puts(".PP\nResults go to standard output; progress and errors go to standard error.\n"
         ".SH COMMANDS");
    print_command(&cli_program, "largesse ");
    puts(
        ".SH ENVIRONMENT\n.TP\n.B LARGESSE_DATA\n"
        "The folder of games, tablebases and caches, unless \\-\\-data names one. Otherwise it is\n"
        "$XDG_DATA_HOME/largesse, or ~/.local/share/largesse.\n"
        ".SH EXIT STATUS\n"
        "0 done; 1 bad input or a failed check; 2 a wrong command line; 130 interrupted.\n"
        ".SH SEE ALSO\nThe manual, in share/doc/largesse under the same prefix.");
    return CLI_DONE;
}

const cli_command manual_command = {
    .name = "manual",
    .summary = "write the man page",
    .example = "| man -l -",
    .hidden = true,
    .run = run,
};
