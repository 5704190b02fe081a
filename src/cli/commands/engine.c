#include "cli/cli.h"
#include "cli/library.h"
#include "cli/tablebases.h"
#include "match/yardsticks.h"
#include "protocol/protocol.h"

#include <unistd.h>

static int serve(const cli_args *args, stand_in player)
{
    if (isatty(STDIN_FILENO))
        fputs("Largesse is waiting for a chess program to speak UCI or XBoard; \"quit\" ends it.\n"
              "To play, run \"largesse serve\" or \"largesse play\". \"largesse --help\" lists "
              "the rest.\n",
              stderr);
    lg_error error;
    channel *input = channel_open(STDIN_FILENO, &error);
    if (!input)
        return cli_report(&error);
    protocol_setup setup = {
        .input = input,
        .output = stdout,
        .tablebases = cli_tablebases(args, &error),
        .library = cli_library(args),
        .threads = cli_threads(args, 0),
        .hash_mb = (int)cli_hash_mb(args, 0),
        .offers_take_me = cli_given(args, "take-me"),
        .stand_in = player,
    };
    bool worked = setup.tablebases && protocol_serve(&setup, &error);
    channel_close(input);
    return worked ? CLI_DONE : cli_report(&error);
}

static int serve_person(const cli_args *args)
{
    lg_error error;
    modelled_person person = {lg_people_create(cli_text(args, "people"), &error),
                              (int)cli_integer(args, "person"), cli_given(args, "glance"),
                              cli_given(args, "likeliest")};
    int status = person.people ? serve(args, yardstick_person(&person)) : cli_report(&error);
    lg_people_destroy(person.people);
    return status;
}

static int run(const cli_args *args)
{
    if (cli_given(args, "person") && cli_given(args, "beginner"))
        return cli_misuse(args, "--person and --beginner are different players");
    if (cli_given(args, "person"))
        return serve_person(args);
    if (cli_given(args, "people") || cli_given(args, "glance") || cli_given(args, "likeliest"))
        return cli_misuse(args, "--people, --glance and --likeliest need the rating of a --person");
    return serve(args, cli_given(args, "beginner") ? yardstick_beginner() : (stand_in){0});
}

static const cli_option options[] = {
    {"take-me", CLI_FLAG, .help = "also offer Take Me, by an extension of UCI that match speaks"},
    {"beginner", CLI_FLAG, .help = "play as someone who knows only the rules, for matches"},
    {"person", CLI_INTEGER, "RATING",
     "draw moves of chess from the model of people, with no search", .min = LG_PEOPLE_MIN_RATING,
     .max = LG_PEOPLE_MAX_RATING},
    {"people", CLI_PATH, "FILE", .help = "that person's network, in place of the built-in one"},
    {"glance", CLI_FLAG, .help = "that person looks only at captures, which is much quicker"},
    {"likeliest", CLI_FLAG, .help = "that person always plays the likeliest move"},
    {0},
};

const cli_command engine_command = {
    .name = "engine",
    .summary = "speak UCI or XBoard on standard input",
    .description = "The first line chooses the protocol. This is what runs when no command is "
                   "given, so a chess program needs only the path of largesse.",
    .example = "--hash 256 --threads 2",
    .shared = CLI_THREADS | CLI_HASH | CLI_DATA,
    .options = options,
    .run = run,
};
