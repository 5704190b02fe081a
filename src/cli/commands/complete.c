#include "cli/cli.h"
#include "cli/help.h"

#include <string.h>

static void offer(const char *prefix, const char *word, int length, const char *typed)
{
    char whole[128];
    snprintf(whole, sizeof whole, "%s%.*s", prefix, length, word);
    if (strncmp(whole, typed, strlen(typed)) == 0)
        puts(whole);
}

static void offer_choices(const char *prefix, const char *choices, const char *typed)
{
    while (choices && *choices) {
        int length = (int)strcspn(choices, " ");
        offer(prefix, choices, length, typed);
        choices += length + (choices[length] == ' ');
    }
}

static void offer_options(const cli_command *command, const char *typed)
{
    const cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++)
        offer("--", option->name, -1, typed);
    offer("--", "help", -1, typed);
    if (command == &cli_program)
        offer("--", "version", -1, typed);
}

/* The option that a word such as --variant or --variant=su names, if it takes a value. */
static const cli_option *option_with_value(const cli_command *command, const char *word)
{
    const cli_option *option = strncmp(word, "--", 2) == 0
                                   ? cli_find_option(command, word + 2, strcspn(word + 2, "="))
                                   : NULL;
    return option && option->kind != CLI_FLAG ? option : NULL;
}

static int run(const cli_args *args)
{
    int last = args->operand_count - 1;
    const cli_command *command = &cli_program;
    for (int i = 0; i < last && cli_subcommand(command, args->operands[i]); i++)
        command = cli_subcommand(command, args->operands[i]);

    const char *typed = args->operands[last], *before = last > 0 ? args->operands[last - 1] : "";
    /* Bash makes the = of --variant=su a word of its own. */
    if (strcmp(typed, "=") == 0)
        typed = "";
    else if (strcmp(before, "=") == 0 && last > 1)
        before = args->operands[last - 2];

    const cli_option *awaiting = strchr(before, '=') ? NULL : option_with_value(command, before);
    const cli_option *joined = strchr(typed, '=') ? option_with_value(command, typed) : NULL;
    if (awaiting) {
        offer_choices("", awaiting->choices, typed);
    } else if (joined) {
        char prefix[64];
        snprintf(prefix, sizeof prefix, "--%s=", joined->name);
        offer_choices(prefix, joined->choices, typed);
    } else if (*typed == '-' || (!command->subcommands && !command->operands)) {
        offer_options(command, typed);
    } else {
        for (const cli_command *const *each = command->subcommands; each && *each; each++)
            if (!(*each)->hidden)
                offer("", (*each)->name, -1, typed);
    }
    return CLI_DONE;
}

const cli_command complete_command = {
    .name = "complete",
    .operands = "WORD...",
    .summary = "list what the last word of a command line may become, for a shell",
    .example = "-- position --variant su",
    .hidden = true,
    .run = run,
};
