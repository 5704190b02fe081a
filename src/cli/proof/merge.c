/* `proof merge`: the files become a book of their own, which combines them as any book does. */
#include "cli/proof/merge.h"

#include "cli/cli.h"
#include "cli/tablebases.h"
#include "proof/book.h"
#include "proof/library.h"
#include "proof/strategy.h"
#include "json/proofs.h"

#include <largesse/fen.h>

#include <inttypes.h>

static bool read_part(const cli_args *args, const char *path, lg_embedded_file *part,
                      lg_error *error)
{
    lg_bytes bytes = {0};
    lg_book_file named;
    lg_proof *proof = lg_proof_load(path, error);
    bool ok = proof && (lg_library_accepts(proof, error) || lg_fail_within(error, "%s", path)) &&
              cli_verify_proof(args, proof, path, error) &&
              lg_proof_to_binary(proof, LG_INDEX_POSITIONS, &bytes, error);
    lg_proof_destroy(proof);
    *part = (lg_embedded_file){path, bytes.items, .size = ok ? bytes.count : 0};
    if (ok && !lg_book_file_open(&named, part, NULL))
        part->name = LG_NO_LINE;
    return ok;
}

/* The first file that has a position answers for it, so the small ones go first. */
static int by_size(const void *a, const void *b)
{
    const lg_embedded_file *x = a, *y = b;
    return (x->size > y->size) - (x->size < y->size);
}

/* Follows the way to the proofs for as long as there is just one, and names the moves left open. */
static bool name_gap(const cli_args *args, lg_book *book, lg_position position, lg_error *error)
{
    lg_move_list moves;
    char open[256] = "", fen[LG_FEN_SIZE];
    for (int ply = 0; ply < LG_LINE_NAME_PLIES; ply++) {
        lg_position onward = position;
        int proved = 0, ways = 0;
        lg_proof_moves(&position, &moves);
        *open = '\0';
        for (int i = 0; i < moves.count; i++) {
            char san[LG_SAN_SIZE];
            lg_position after = position;
            lg_play(&after, moves.moves[i]);
            if (lg_book_probe(book, &after, NULL) != LG_UNKNOWN) {
                proved++;
                continue;
            }
            size_t used = strlen(open);
            (void)snprintf(open + used, sizeof open - used, " %s",
                           lg_move_to_san(&position, moves.moves[i], cli_language(args), san));
            if ((moves.count == 1 || lg_book_leads_on(book, &after)) && ways++ == 0)
                onward = after;
        }
        if (proved)
            return lg_proof_fault(error, &position, "the files prove nothing after%s", open);
        if (ways != 1)
            break;
        position = onward;
    }
    return lg_fail(error, LG_ERROR_ILLEGAL, "the files do not add up to a proof of %s",
                   lg_position_to_fen(&position, fen));
}

static lg_proof *combine(const cli_args *args, const lg_embedded_file *parts,
                         const lg_position *root, lg_error *error)
{
    lg_book *book = lg_book_open_files(parts, NULL, error);
    lg_verify_options options = {.hooks = cli_tables_hooks()};
    lg_proof *proof = book && (lg_book_probe(book, root, NULL) != LG_UNKNOWN ||
                               name_gap(args, book, *root, error))
                          ? lg_book_gather(book, root, &options, error)
                          : NULL;
    lg_book_close(book);
    return proof;
}

static bool finish(const cli_args *args, lg_proof *proof, lg_error *error)
{
    const lg_tb_set *tablebases = cli_tablebases(args, error);
    if (!tablebases)
        return false;
    lg_verify_options options = cli_verify_options(tablebases, proof->root.rules);
    cli_progress("verifying and shrinking the whole");
    if (!lg_proof_finish_with(proof, &options, error) ||
        !lg_proof_shrink(proof, &options.hooks.cancel, error) ||
        !lg_proof_save(proof, cli_text(args, "proof"), error))
        return false;
    cli_progress_end();
    if (cli_given(args, "json"))
        cli_print_json(proof_to_json(proof, NULL));
    else
        printf("%s: %" PRIu64 " positions\n", cli_text(args, "proof"), lg_proof_size(proof));
    return true;
}

static int run(const cli_args *args)
{
    if (!cli_given(args, "proof"))
        return cli_misuse(args, "--proof must say where the merged proof goes");
    lg_error error;
    lg_position root;
    int count = args->operand_count;
    lg_embedded_file *parts = calloc((size_t)count + 1, sizeof *parts);
    bool ok = (parts || lg_fail_memory(&error)) && cli_position(args, &root, &error);
    for (int i = 0; ok && i < count; i++) {
        cli_progress("verifying %d of %d", i + 1, count);
        ok = read_part(args, args->operands[i], &parts[i], &error);
    }
    if (ok)
        qsort(parts, (size_t)count, sizeof *parts, by_size);
    lg_proof *proof = ok ? combine(args, parts, &root, &error) : NULL;
    ok = proof && finish(args, proof, &error);
    lg_proof_destroy(proof);
    for (int i = 0; parts && i < count; i++)
        free((void *)parts[i].bytes);
    free(parts);
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"proof", CLI_PATH, "FILE", "where the merged proof goes"},
    {0},
};

const cli_command proof_merge = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "join proofs of later positions into one of an earlier position",
    .description = "It does not search. It finds one move of the winner's above the files, and any "
                   "number along the lines that they are named after, as in h2h3-g8h6-g2g3.lgp. If "
                   "a defence is left open, it names it.",
    .example = "--moves \"h3 Nh6\" --proof nh6.lgp replies/*.lgp",
    .shared = CLI_POSITION | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = options,
    .run = run,
};
