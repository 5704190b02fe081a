#include "cli/library.h"
#include "cli/cli.h"
#include "cli/tablebases.h"
#include "proof/library.h"
#include "json/proofs.h"

#include <inttypes.h>

/* The line of --moves, which must fit; else the one that the file is named after, if any. */
static bool find_line(const cli_args *args, const char *path, const lg_proof *proof, lg_game *line,
                      lg_error *error)
{
    const lg_position *root = lg_proof_root(proof);
    lg_position start = lg_position_start(root->rules);
    if (!lg_game_init(line, &start, error))
        return false;
    if (!cli_given(args, "moves")) {
        lg_play_line_name(line, lg_path_name(path), NULL);
        return true;
    }
    return (lg_game_play_text(line, cli_text(args, "moves"), cli_language(args), error) &&
            (lg_book_line_leads_to(line, root) ||
             lg_fail(error, LG_ERROR_ILLEGAL, "they do not lead to the root of %s", path))) ||
           lg_fail_within(error, "--moves");
}

static bool add_file(const cli_args *args, const char *path, lg_error *error)
{
    bool is_new;
    lg_game line = {0};
    lg_proof *proof = lg_proof_load(path, error);
    bool ok = proof && (lg_library_accepts(proof, error) || lg_fail_within(error, "%s", path)) &&
              find_line(args, path, proof, &line, error) &&
              cli_verify_proof(args, proof, path, error) &&
              cli_library_add(args, proof, &line, &is_new, error);
    cli_progress_end();
    if (ok && cli_given(args, "json"))
        cli_print_json(
            json_joined(proof_to_json(proof, NULL),
                        json_pack("{s:o, s:b}", "file", text_to_json(path), "added", is_new)));
    else if (ok)
        printf("%s: %" PRIu64 " positions verified, %s\n", path, lg_proof_size(proof),
               is_new ? "and added" : "but the result is known already");
    lg_game_destroy(&line);
    lg_proof_destroy(proof);
    return ok;
}

static int add(const cli_args *args)
{
    lg_error error;
    int status = CLI_DONE;
    for (int i = 0; i < args->operand_count && status != CLI_INTERRUPTED; i++) {
        cli_progress("verifying %d of %d", i + 1, args->operand_count);
        if (!add_file(args, args->operands[i], &error))
            status = error.code == LG_ERROR_CANCELLED
                         ? cli_report(&error)
                         : cli_report_item(&error, cli_given(args, "json"));
    }
    return status;
}

static void note_fault(void *status, const char *message)
{
    *(int *)status = cli_fail("%s", message);
}

static bool verify_file(const cli_args *args, lg_book_file *file, lg_error *error)
{
    const lg_tb_set *tablebases = cli_tablebases(args, error);
    if (!tablebases)
        return false;
    lg_verify_options options = cli_verify_options(tablebases, file->header.root.rules);
    return lg_book_file_verify(file, &options, NULL, error);
}

static int list(const cli_args *args)
{
    lg_error error;
    char folder[LG_PATH_SIZE];
    int status = CLI_DONE;
    lg_library *library = cli_data_path(args, LIBRARY_FOLDER, folder, &error)
                              ? lg_library_open(folder, note_fault, &status, &error)
                              : NULL;
    if (!library)
        return cli_report(&error);
    size_t count = lg_library_refresh(library);
    for (size_t i = 0; i < count && status != CLI_INTERRUPTED && cli_flush(); i++) {
        lg_book_file file = lg_library_file(library, i);
        if (!cli_given(args, "verify") || verify_file(args, &file, &error))
            cli_print_book_file(args, &file);
        else
            status = cli_report(&error);
    }
    if (!cli_given(args, "json"))
        printf("%zu proof%s in %s\n", count, count == 1 ? "" : "s", folder);
    lg_library_close(library);
    return status;
}

static const cli_option add_options[] = {
    {"moves", CLI_TEXT, "MOVES", "the opening that leads to the proof's root"},
    {0},
};

static const cli_command add_command = {
    .name = "add",
    .operands = "FILE...",
    .summary = "verify proofs, and add them to the library",
    .description = "With the moves that lead to it, a proof also counts towards the openings on "
                   "the way. A file that is named like h2h3-g8h6.lgp gives its own.",
    .example = "g3.lgp --moves \"h3 Nh6 g3\"\n/mnt/colleague/library/*.lgp",
    .shared = CLI_LANG | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = add_options,
    .run = add,
};

static const cli_option list_options[] = {
    {"verify", CLI_FLAG, NULL, "verify each of them again"},
    {0},
};

static const cli_command list_command = {
    .name = "list",
    .summary = "list the library's proofs",
    .description = "It fails if a file is damaged. To remove a proof, delete its file.",
    .example = "--verify",
    .shared = CLI_LANG | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = list_options,
    .run = list,
};

const cli_command library_command = {
    .name = "library",
    .summary = "keep your own proofs, for the solver, the book, the engine and the coach",
    .subcommands = (const cli_command *const[]){&add_command, &list_command, NULL},
};
