#include "cli/command.h"

#include <string.h>

const cli_command *cli_subcommand(const cli_command *command, const char *name)
{
    for (const cli_command *const *each = command->subcommands; each && *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
    return NULL;
}

const cli_option *cli_find_option(const cli_command *command, const char *name, size_t length)
{
    const cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++)
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}
