/* From argv to the command that it names. */
#include "cli/cli.h"
#include "cli/help.h"
#include "cli/library.h"
#include "cli/tablebases.h"

#include <stdlib.h>
#include <string.h>

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_help(*words))
            return true;
    return false;
}

static bool enter(cli_args *args, const char *name)
{
    const cli_command *command = cli_subcommand(args->command, name);
    if (!command)
        return false;
    size_t used = strlen(args->title);
    snprintf(args->title + used, sizeof args->title - used, " %s", name);
    args->command = command;
    return true;
}

static int run(cli_args *args, char **words)
{
    bool help = *words && strcmp(*words, "help") == 0;
    words += help;
    while (*words && enter(args, *words))
        words++;
    bool unnamed = args->command == &cli_program;
    if (args->command->subcommands && *words && **words != '-')
        return cli_misuse(args, "there is no command '%s'", *words);
    if (help || asks_for_help(words)) {
        cli_print_help(args->command, args->title);
        return CLI_DONE;
    }
    if (unnamed && *words && strcmp(*words, "--version") == 0) {
        printf("largesse %s\n", lg_version());
        return CLI_DONE;
    }
    if (unnamed && enter(args, "engine"))
        snprintf(args->title, sizeof args->title, "%s", cli_program.name);
    if (!args->command->run)
        return cli_misuse(args, "a command must come next");

    lg_error error;
    if (!cli_parse(args, words, &error) || !cli_check_shared_options(args, &error))
        return cli_misuse(args, "%s", error.message);
    return args->command->run(args);
}

int cli_main(int argc, char **argv)
{
    cli_signals_init();
    cli_args args = {
        .title = "largesse",
        .command = &cli_program,
        .operands = calloc((size_t)argc + 1, sizeof *args.operands),
        .settings = calloc((size_t)argc + 1, sizeof *args.settings),
    };
    int status =
        args.operands && args.settings ? run(&args, argv + (argc > 0)) : cli_fail("out of memory");
    cli_close_library();
    cli_close_tablebases();
    free(args.operands);
    free(args.settings);
    return cli_finish_output(status);
}
