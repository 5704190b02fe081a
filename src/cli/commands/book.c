#include "proof/book.h"
#include "base/error.h"
#include "base/threads.h"
#include "cli/cli.h"
#include "cli/library.h"
#include "cli/tablebases.h"
#include "proof/extract.h"
#include "rules/names.h"
#include "solver/stubs.h"
#include "json/proofs.h"

#include <inttypes.h>

enum { SIZE_LIMIT = 20000 };

static void print_standing(const char *name, const json_t *standing)
{
    const char *value = json_string_value(json_object_get(standing, "value"));
    const json_t *size = json_object_get(standing, "proof_size");
    const json_t *published = json_object_get(standing, "published");
    printf("%-9s ", name);
    if (strcmp(value, "unknown") != 0) {
        if (json_is_null(size))
            printf("%s, proved in too many positions to count at once\n", value);
        else
            printf("%s, proved in %" JSON_INTEGER_FORMAT " positions\n", value,
                   json_integer_value(size));
        return;
    }
    printf("unknown%s",
           json_is_true(json_object_get(standing, "leads_on")) ? ", in part proved" : "");
    if (!json_is_null(published))
        printf("; published as a %s but not proved here (%s)",
               json_string_value(json_object_get(published, "claim")),
               json_string_value(json_object_get(published, "source")));
    putchar('\n');
}

static void print_page(const lg_position *position, const json_t *page)
{
    printf("For %s, to move:\n", lg_side_title(position->turn));
    print_standing("position", page);
    size_t index;
    const json_t *move;
    json_array_foreach(json_object_get(page, "moves"), index, move)
        print_standing(json_string_value(json_object_get(move, "san")), move);
}

static bool show(const cli_args *args, const lg_tb_set *tablebases, lg_book *book, lg_error *error)
{
    lg_game game = {0};
    bool is_read = cli_game(args, &game, error);
    lg_position position = is_read ? *lg_game_position(&game) : (lg_position){0};
    if (is_read) {
        lg_book_use_tables(book, lg_tb_set_for(tablebases, position.rules));
        lg_book_follow(book, &game);
    }
    lg_game_destroy(&game);
    if (!is_read)
        return false;
    if (cli_given(args, "proof")) {
        lg_verify_options options = cli_verify_options(tablebases, position.rules);
        lg_proof *proof = lg_book_gather(book, &position, &options, error);
        bool saved = proof && lg_proof_finish_with(proof, &options, error) &&
                     lg_proof_save(proof, cli_text(args, "proof"), error);
        lg_proof_destroy(proof);
        if (!saved)
            return false;
    }
    json_t *page = book_to_json(book, &position, SIZE_LIMIT, cli_language(args));
    cli_progress_end();
    if (cli_given(args, "json"))
        cli_print_json(json_incref(page));
    else
        print_page(&position, page);
    json_decref(page);
    return true;
}

/* A large outline takes minutes. */
static lg_proof *solve_stub_aloud(const lg_position *position, lg_tables *tables, uint64_t nodes,
                                  const lg_cancel *cancel, lg_error *error)
{
    static _Atomic uint64_t searches;
    cli_progress("searching for the wins of stubs: %" PRIu64 " so far", searches++);
    return lg_solve_stub(position, tables, nodes, cancel, error);
}

static bool list(const cli_args *args, const lg_tb_set *tablebases, lg_error *error)
{
    lg_verify_options options = cli_verify_options(tablebases, lg_rules_of(LG_ANTICHESS));
    bool is_verifying = cli_given(args, "verify");
    lg_stub_check stubs = {.solve = solve_stub_aloud,
                           .threads = cli_threads(args, lg_core_count()),
                           .one_in = (uint32_t)cli_integer(args, "sample"),
                           .seed = (uint64_t)cli_integer(args, "seed")};
    for (const lg_embedded_file *source = lg_built_in_book; source->name && cli_flush(); source++) {
        lg_book_file file;
        if (!lg_book_file_open(&file, source, error) ||
            (is_verifying && !lg_book_file_verify(&file, &options, &stubs, error)))
            return false;
        cli_print_book_file(args, &file);
    }
    if (is_verifying && !cli_given(args, "json"))
        printf("Verified, with %" PRIu64 " of the outlines' %" PRIu64 " stubs.\n", stubs.finished,
               stubs.stubs);
    return true;
}

/* The part of a proof that follows the game, made small and verified. */
static lg_proof *prepare_file(const cli_args *args, const lg_tb_set *tablebases,
                              const lg_game *game, const char *checkpoint, lg_error *error)
{
    lg_verify_options options = cli_verify_options(tablebases, game->positions->rules);
    cli_progress("reading the proof");
    lg_proof *whole = lg_proof_load(cli_text(args, "add"), error);
    if (!whole)
        return NULL;
    cli_progress("verifying");
    lg_proof *part = lg_proof_extract(whole, lg_game_position(game), &options, error);
    lg_proof_destroy(whole);
    if (!part)
        return NULL;
    cli_progress("shrinking");
    bool ok = (lg_proof_claim(part) == LG_CLAIM_WIN ||
               lg_fail(error, LG_ERROR_UNSUPPORTED, "the book holds only wins")) &&
              lg_proof_shrink(part, &options.hooks.cancel, error);
    if (ok && !cli_given(args, "outline"))
        return part;
    lg_cut_options cutting = {solve_stub_aloud, cli_threads(args, lg_core_count()), checkpoint,
                              cli_given(args, "lean")};
    ok = ok && lg_make_folders(cli_text(args, "to"), error);
    lg_proof *outline = ok ? lg_outline_cut(part, &cutting, &options, error) : NULL;
    lg_proof_destroy(part);
    return outline;
}

static bool check_line(const lg_game *game, lg_error *error)
{
    lg_position start = lg_position_start(lg_rules_of(LG_ANTICHESS));
    return (lg_position_same(game->positions, &start) &&
            memcmp(&game->positions->rules, &start.rules, sizeof start.rules) == 0) ||
           lg_fail(error, LG_ERROR_UNSUPPORTED, "the book is of antichess, from its usual start");
}

static bool add(const cli_args *args, const lg_tb_set *tablebases, lg_error *error)
{
    lg_game game = {0};
    char name[LG_LINE_NAME_SIZE];
    char path[LG_PATH_SIZE], checkpoint[LG_PATH_SIZE];
    lg_proof *proof = NULL;
    bool ok = cli_game(args, &game, error) && check_line(&game, error) &&
              lg_line_name(game.moves, game.plies, name, error) &&
              lg_path_format(checkpoint, error, "%s/%s.cut", cli_text(args, "to"), name) &&
              (proof = prepare_file(args, tablebases, &game, checkpoint, error)) &&
              lg_path_format(path, error, "%s/%s.%s", cli_text(args, "to"), name,
                             lg_proof_has_stubs(proof) ? "lgo" : "lgp") &&
              lg_make_folders(cli_text(args, "to"), error) &&
              lg_proof_save_indexed(proof, path, error);
    cli_progress_end();
    if (ok && cli_given(args, "outline"))
        (void)remove(checkpoint);
    if (ok && cli_given(args, "json"))
        cli_print_json(proof_to_json(proof, NULL));
    else if (ok)
        printf("%s: %" PRIu64 " positions\n", path, lg_proof_size(proof));
    lg_proof_destroy(proof);
    lg_game_destroy(&game);
    return ok;
}

static int run(const cli_args *args)
{
    bool listing = cli_given(args, "lines") || cli_given(args, "verify");
    if (listing + cli_given(args, "add") + cli_given(args, "proof") > 1)
        return cli_misuse(args, "--proof, --add and --lines or --verify do not go together");
    if (cli_given(args, "outline") && !cli_given(args, "add"))
        return cli_misuse(args, "--outline goes with --add");
    if (cli_given(args, "lean") && !cli_given(args, "outline"))
        return cli_misuse(args, "--lean goes with --outline");
    if ((cli_given(args, "sample") || cli_given(args, "seed")) && !cli_given(args, "verify"))
        return cli_misuse(args, "--sample and --seed go with --verify");
    lg_error error;
    const lg_tb_set *tablebases = cli_tablebases(args, &error);
    lg_book *book = tablebases ? cli_book(args, &error) : NULL;
    bool ok = book && (listing                  ? list(args, tablebases, &error)
                       : cli_given(args, "add") ? add(args, tablebases, &error)
                                                : show(args, tablebases, book, &error));
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"proof", CLI_PATH, "FILE", "save the position's proof"},
    {"lines", CLI_FLAG, NULL, "list the built-in proofs"},
    {"verify", CLI_FLAG, NULL, "verify each of them, and list it"},
    {"sample", CLI_INTEGER, "N", "finish only one in N of the outlines' stubs", "1", 1, INT32_MAX},
    {"seed", CLI_INTEGER, "N", "chooses those", "1", 0, INT32_MAX},
    {"add", CLI_PATH, "FILE", "make this proof of the position after --moves a file of the book"},
    {"outline", CLI_FLAG, NULL, "keep only its hard decisions"},
    {"lean", CLI_FLAG, NULL, "let its stubs lean on the tablebases, for a far smaller file"},
    {"to", CLI_PATH, "DIR", "where --add writes", "data/book"},
    {0},
};

const cli_command book_command = {
    .name = "book",
    .summary = "show what the built-in proofs and your library say of a position",
    .description = "Each move's value is for the side that makes it. A result that others have "
                   "published, but that is not proved here, is labelled so and stays unknown.",
    .example = "--moves e3\n--moves e4 --proof e4.lgp",
    .shared = CLI_POSITION | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = options,
    .run = run,
};
