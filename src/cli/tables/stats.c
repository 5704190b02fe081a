#include "cli/tables/subcommands.h"
#include "rules/names.h"
#include "json/endings.h"

#include <largesse/fen.h>

#include <inttypes.h>

static void print_count(const char *what, uint64_t count, uint64_t all)
{
    printf("  %-7s %13" PRIu64 "  %5.1f%%\n", what, count, 100.0 * (double)count / (double)all);
}

static void print_results(const lg_tb_stats *stats, lg_color turn, bool fifty_moves_off)
{
    const lg_tb_results *results = &stats->results[turn];
    uint64_t all = results->wins + results->draws + results->losses;
    char fen[LG_FEN_SIZE];
    printf("\n%s to move\n", lg_side_title(turn));
    print_count("wins", results->wins, all);
    print_count("draws", results->draws, all);
    print_count("loses", results->losses, all);
    if (results->spoiled || results->saved)
        printf("  The fifty-move rule %s %" PRIu64 " wins and %" PRIu64 " losses.\n",
               fifty_moves_off ? "would draw" : "draws", results->spoiled, results->saved);
    if (results->wins)
        printf("  The longest win takes %d plies %s: %s\n", results->longest.plies,
               stats->is_dtm ? "to the end" : "to a capture or pawn move",
               lg_position_to_short_fen(&results->longest.position, fen));
}

static void print_zugzwangs(const lg_tb_stats *stats, size_t limit)
{
    size_t count = stats->zugzwangs.count;
    printf("\nReciprocal zugzwangs: %zu%s\n", count,
           count > limit ? "; --all lists every one" : "");
    for (size_t i = 0; i < count && i < limit; i++) {
        const lg_zugzwang *zugzwang = &stats->zugzwangs.items[i];
        lg_position position = lg_zugzwang_position(stats, zugzwang);
        char fen[LG_FEN_SIZE];
        printf("  %-36s %s%s\n", lg_position_to_short_fen(&position, fen),
               zugzwang->is_full_point ? "whoever moves loses" : "half a point",
               zugzwang->is_quiet ? "" : ", with a capture");
    }
}

static void print_only_moves(const lg_tb_stats *stats, lg_language language)
{
    printf("\nThe longest wins by one move alone%s\n", stats->only_moves.count ? "" : ": none");
    for (size_t i = 0; i < stats->only_moves.count; i++) {
        const lg_tb_example *found = &stats->only_moves.items[i];
        char fen[LG_FEN_SIZE], san[LG_SAN_SIZE];
        printf("  %-36s %-6s %3d plies\n", lg_position_to_short_fen(&found->position, fen),
               lg_move_to_san(&found->position, found->move, language, san), found->plies);
    }
}

static void print_stats(const cli_args *args, const lg_tb_stats *stats)
{
    size_t limit = (size_t)cli_integer(args, "limit");
    cli_progress_end();
    if (cli_given(args, "json")) {
        cli_print_json(stats_to_json(stats, 0, cli_given(args, "limit") ? limit : SIZE_MAX,
                                     cli_language(args)));
        return;
    }
    printf("%s, with White having the first army\n", stats->name);
    for (lg_color turn = LG_WHITE; turn <= LG_BLACK; turn++)
        print_results(stats, turn, cli_fifty_moves_off(args));
    print_zugzwangs(stats, cli_given(args, "all") ? SIZE_MAX : limit);
    print_only_moves(stats, cli_language(args));
}

static int gather(const cli_args *args, lg_tables *tables)
{
    lg_tb_stats_request request = {.fifty_moves_off = cli_fifty_moves_off(args),
                                   .most_only_moves = (size_t)cli_integer(args, "limit"),
                                   .hooks = cli_tables_hooks()};
    lg_class key;
    lg_error error;
    if (!lg_material_from_name(args->operands[0], &request.material, &error) ||
        !lg_class_from_material(request.material, &key, &error))
        return cli_misuse(args, "%s", error.message);
    tables_warn_of_family(tables, key);
    lg_tb_stats stats;
    bool ok = lg_tb_stats_gather(tables, &request, &stats, &error);
    if (ok)
        print_stats(args, &stats);
    lg_tb_stats_destroy(&stats);
    return ok ? CLI_DONE : cli_report(&error);
}

static int run(const cli_args *args) { return tables_run(args, gather); }

static const cli_option options[] = {
    {"limit", CLI_INTEGER, "N", "how many positions of each kind to list", "10", 0, 10000},
    {"all", CLI_FLAG, .help = "list every zugzwang, as --json does without --limit"},
    {0},
};

const cli_command tables_stats = {
    .name = "stats",
    .operands = "CLASS",
    .summary = "count who wins an ending, and list its remarkable positions",
    .description = "It gives the wins, draws and losses of each army, its longest win, the "
                   "reciprocal zugzwangs, and the longest wins that hang on one move. It builds "
                   "any table that it lacks.",
    .example = "RvK\nBNvK --fifty-moves off --all",
    .shared = CLI_RULES | CLI_FIFTY | CLI_LANG | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = options,
    .run = run,
};
