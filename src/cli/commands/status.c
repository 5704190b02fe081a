#include "cli/status/status.h"
#include "cli/status/naming.h"

static void list_searches(const cli_args *args, const char *folder, const json_t *paths)
{
    for (size_t i = 0; i < json_array_size(paths); i++) {
        json_t *summary = status_summary(json_string_value(json_array_get(paths, i)));
        if (cli_given(args, "json"))
            cli_print_json(json_incref(summary));
        else
            status_print_summary(summary);
        json_decref(summary);
    }
    if (json_array_size(paths) == 0 && !cli_given(args, "json"))
        printf("There is no search in %s.\n", folder);
}

static bool show(const cli_args *args, json_t *status, lg_game *line, lg_error *error)
{
    lg_position root;
    if (!status_root(status, &root, error) || !lg_game_init(line, &root, error))
        return false;
    if (!lg_game_play_text(line, cli_text(args, "line") ? cli_text(args, "line") : "",
                           cli_language(args), error))
        return lg_fail_within(error, "--line");
    json_t *top = status_node_after(status, line);
    if (!top)
        return lg_fail(error, LG_ERROR_ILLEGAL,
                       "--line: the status does not go there: the line is settled or has had "
                       "little work");
    if (cli_given(args, "json"))
        cli_print_json(json_joined(json_copy(status), json_pack("{sO}", "tree", top)));
    else
        status_print(status, line, cli_language(args), cli_given(args, "all"));
    return true;
}

static int show_search(const cli_args *args, const char *path)
{
    lg_error error;
    lg_game line = {0};
    json_t *status = status_of(path, cli_language(args), &error);
    bool shown = status && show(args, status, &line, &error);
    lg_game_destroy(&line);
    json_decref(status);
    return shown ? CLI_DONE : cli_report(&error);
}

static int run(const cli_args *args)
{
    char path[LG_PATH_SIZE];
    lg_error error;
    bool is_named = args->operand_count || cli_position_given(args) || cli_given(args, "line");
    if (is_named ? !search_named(args, path, &error)
                 : !cli_data_path(args, SEARCHES_FOLDER, path, &error))
        return cli_report(&error);
    json_t *paths = json_array();
    bool is_list = status_find(path, paths) || !is_named;
    if (is_list)
        list_searches(args, path, paths);
    json_decref(paths);
    return is_list ? CLI_DONE : show_search(args, path);
}

static const cli_option options[] = {
    {"line", CLI_TEXT, "MOVES", .help = "show the tree below these moves from the search's root"},
    {"all", CLI_FLAG, .help = "list the moves that have had little work too"},
    {0},
};

const cli_command status_command = {
    .name = "status",
    .operands = "[SEARCH]",
    .summary = "show where a search stands, whether it runs or has stopped",
    .description = "It shows the tree of defences, won or open, with the work spent on each, the "
                   "line being worked on and a guess at what is left. SEARCH is a checkpoint or a "
                   "folder of jobs; of another folder it lists the searches. A search that `solve` "
                   "keeps in the data folder is named by its "
                   "position, and with neither those are listed.",
    .example = "--moves \"h3 Nh6\"\nh3.checkpoint --line \"g3 b5\"",
    .shared = CLI_POSITION | CLI_JSON | CLI_DATA,
    .options = options,
    .run = run,
};
