#include "base/error.h"
#include "cli/cli.h"
#include "cli/proof/merge.h"
#include "cli/tablebases.h"
#include "proof/build.h"
#include "proof/pgn.h"
#include "rules/names.h"
#include "json/proofs.h"

#include <largesse/fen.h>

#include <inttypes.h>

static void print_claim(const lg_proof *proof)
{
    char fen[LG_FEN_SIZE];
    const lg_position *root = lg_proof_root(proof);
    lg_claim claim = lg_proof_claim(proof);
    printf("Valid: %s %s from %s\n%s, stalemate rule \"%s\", %s%" PRIu64 " positions\n",
           claim == LG_CLAIM_DRAW ? "neither side" : lg_side_title(lg_proof_prover(proof)),
           claim == LG_CLAIM_HOLD ? "does not lose" : "wins", lg_position_to_fen(root, fen),
           lg_variant_name(root->rules.variant), lg_stalemate_name(root->rules.stalemate),
           lg_proof_fifty_moves(proof) ? "" : "no fifty-move rule, ", lg_proof_size(proof));
}

static bool check(const cli_args *args, lg_proof *proof, lg_verify_options *options,
                  lg_error *error)
{
    const lg_tb_set *tablebases = cli_tablebases(args, error);
    if (!tablebases)
        return false;
    *options = cli_verify_options(tablebases, lg_proof_root(proof)->rules);
    return cli_verify_proof(args, proof, args->operands[0], error);
}

static int verify(const cli_args *args)
{
    lg_error error;
    lg_verify_options options;
    lg_proof *proof = lg_proof_load(args->operands[0], &error);
    bool valid = proof && check(args, proof, &options, &error);
    if (!cli_given(args, "json")) {
        if (valid)
            print_claim(proof);
    } else if (!proof) {
        cli_print_json(json_pack("{s:b, s:n, s:n, s:i, s:o}", "valid", false, "root", "winner",
                                 "size", 0, "error", text_to_json(error.message)));
    } else if (valid || error.code != LG_ERROR_CANCELLED) {
        cli_print_json(proof_to_json(proof, valid ? NULL : &error));
    }
    lg_proof_destroy(proof);
    return valid ? CLI_DONE : cli_report(&error);
}

typedef bool proof_action(const cli_args *args, lg_proof *proof, const lg_verify_options *options,
                          lg_error *error);

/* Runs an action on the operand once it is verified. */
static int with_proof(const cli_args *args, proof_action *action)
{
    lg_error error;
    lg_verify_options options;
    lg_proof *proof = lg_proof_load(args->operands[0], &error);
    bool ok = proof && check(args, proof, &options, &error);
    if (ok) {
        cli_progress_end();
        ok = action(args, proof, &options, &error);
    }
    lg_proof_destroy(proof);
    return ok || !cli_flush() ? CLI_DONE : cli_report(&error);
}

static bool write_out(const cli_args *args, lg_proof *proof, const lg_verify_options *options,
                      lg_error *error)
{
    if (cli_given(args, "full") &&
        !lg_proof_write_out_endings(proof, options->tables, &options->hooks.cancel, error))
        return false;
    if (!cli_given(args, "pgn"))
        return lg_proof_write_text(proof, stdout, error);
    lg_pgn *pgn = lg_proof_to_pgn(proof, options->tables, (int)cli_integer(args, "depth"), error);
    return cli_print_pgn(args, pgn, error);
}

static bool shrink_and_save(const cli_args *args, lg_proof *proof, const lg_verify_options *options,
                            lg_error *error)
{
    uint64_t before = lg_proof_size(proof);
    if (lg_proof_claim(proof) == LG_CLAIM_WIN && !lg_proof_finish_with(proof, options, error))
        return false;
    for (uint64_t size = UINT64_MAX; lg_proof_size(proof) < size;) {
        size = lg_proof_size(proof);
        cli_progress("shrinking: %" PRIu64 " positions", size);
        if (!lg_proof_shrink(proof, &options->hooks.cancel, error))
            return false;
    }
    if (!lg_proof_save(proof, args->operands[1], error))
        return false;
    cli_progress_end();
    if (cli_given(args, "json"))
        cli_print_json(proof_to_json(proof, NULL));
    else
        printf("%" PRIu64 " positions, from %" PRIu64 "\n", lg_proof_size(proof), before);
    return true;
}

static int export(const cli_args *args) { return with_proof(args, write_out); }
static int shrink(const cli_args *args) { return with_proof(args, shrink_and_save); }

static const cli_command verify_command = {
    .name = "verify",
    .operands = "FILE",
    .summary = "check a proof against the rules",
    .description = "It reads the binary form and the text form, and builds any endgame table that "
                   "it lacks. A false proof is refused with the position where it fails.",
    .example = "e4.lgp",
    .shared = CLI_JSON | CLI_DATA | CLI_THREADS,
    .run = verify,
};

static const cli_option export_options[] = {
    {"full", CLI_FLAG, NULL, "write the endings out, so that a checker needs only the rules"},
    {"pgn", CLI_FLAG, NULL, "write the main lines as PGN instead"},
    {"depth", CLI_INTEGER, "N", "how deep the variations of --pgn nest", "1", .max = 20},
    {0},
};

static const cli_command export_command = {
    .name = "export",
    .operands = "FILE",
    .summary = "write a proof as text, or its main lines as PGN",
    .example = "e4.lgp --full > e4.txt\ne4.lgp --pgn --depth 2 > e4.pgn",
    .shared = CLI_LANG | CLI_DATA | CLI_THREADS,
    .options = export_options,
    .run = export,
};

static const cli_command shrink_command = {
    .name = "shrink",
    .operands = "FILE OUTPUT",
    .summary = "make a proof smaller, and save it in the binary form",
    .description = "It prefers moves that lead into what is proved already, and drops what is then "
                   "out of reach. It does not search. OUTPUT may be FILE.",
    .example = "e4.txt e4.lgp",
    .shared = CLI_JSON | CLI_DATA | CLI_THREADS,
    .run = shrink,
};

const cli_command proof_command = {
    .name = "proof",
    .summary = "verify, export, shrink and merge proofs",
    .subcommands = (const cli_command *const[]){&verify_command, &export_command, &shrink_command,
                                                &proof_merge, NULL},
};
