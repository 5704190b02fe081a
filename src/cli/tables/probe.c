#include "tablebase/probe.h"
#include "cli/tables/subcommands.h"
#include "rules/names.h"
#include "tablebase/dtm.h"
#include "json/endings.h"

#include <stdlib.h>

typedef struct prober {
    const cli_args *args;
    lg_tables *tables;
} prober;

static void print_ending(lg_ending ending, int dtm)
{
    fputs(lg_value_name(ending.value), stdout);
    if (ending.value == LG_DRAW && ending.wdl != LG_WDL_DRAW)
        printf(" (a %s but for the fifty-move rule)", ending.wdl > 0 ? "win" : "loss");
    if (ending.dtz)
        printf(", dtz %d", abs(ending.dtz));
    if (dtm && dtm != LG_NO_DTM)
        printf(", dtm %d", abs(dtm));
    putchar('\n');
}

static void print_text(lg_tables *tables, const lg_position *position, lg_ending ending,
                       const lg_ending_moves *ranked, lg_language language)
{
    char fen[LG_FEN_SIZE], san[LG_SAN_SIZE];
    cli_progress_end();
    printf("%s\n%s to move: ", lg_position_to_fen(position, fen), lg_side_title(position->turn));
    print_ending(ending, lg_dtm_of(tables, position));
    for (const lg_ending_move *next = ranked->moves; next < ranked->moves + ranked->count; next++) {
        printf("  %-8s ", lg_move_to_san(position, next->move, language, san));
        print_ending(next->ending, lg_dtm_of_move(tables, position, next->move));
    }
}

static bool prepare(const prober *self, const lg_position *position, lg_error *error)
{
    lg_tables_hooks hooks = cli_tables_hooks();
    lg_class key = lg_tables_apply(self->tables, position) ? lg_class_of(position) : 0;
    if (lg_class_is_live(key) && lg_class_men(key) == LG_TABLES_MAX_MEN)
        tables_warn_of_family(self->tables, key);
    if (lg_class_is_live(key) && lg_class_men(key) <= LG_TABLES_DTM_MEN &&
        cli_given(self->args, "dtm"))
        return lg_tables_build_dtm(self->tables, lg_material_of(position), &hooks, error);
    /* A few seconds for each of a file's classes would add up. */
    return (self->args->operand_count ? lg_tables_prepare : lg_dtm_prepare)(self->tables, position,
                                                                            &hooks, error);
}

static bool probe_position(const prober *self, const lg_position *position, lg_error *error)
{
    lg_ending ending;
    lg_ending_moves ranked;
    if (!prepare(self, position, error) ||
        !lg_tables_probe(self->tables, position, &ending, &ranked, error))
        return false;
    if (cli_fifty_moves_off(self->args)) {
        ending = lg_ending_unclocked(ending);
        for (int i = 0; i < ranked.count; i++)
            ranked.moves[i].ending = lg_ending_unclocked(ranked.moves[i].ending);
    }
    if (cli_given(self->args, "json"))
        cli_print_json(
            probe_to_json(self->tables, position, ending, &ranked, cli_language(self->args)));
    else
        print_text(self->tables, position, ending, &ranked, cli_language(self->args));
    return true;
}

static bool probe_line(void *context, const lg_epd *epd, lg_error *error)
{
    const prober *self = context;
    if (!probe_position(self, &epd->position, error))
        return false;
    if (!cli_given(self->args, "json"))
        putchar('\n');
    return true;
}

static int probe(const cli_args *args, lg_tables *tables)
{
    prober self = {args, tables};
    if (args->operand_count > 0)
        return cli_position_given(args) ? cli_misuse(args, "a FILE goes with no other position")
                                        : cli_each_position(args, probe_line, &self);
    lg_position position;
    lg_error error;
    return cli_position(args, &position, &error) && probe_position(&self, &position, &error)
               ? CLI_DONE
               : cli_report(&error);
}

static int run(const cli_args *args) { return tables_run(args, probe); }

static const cli_option options[] = {
    {"dtm", CLI_FLAG, .help = "build the distances to the end, however long that takes"},
    {0},
};

const cli_command tables_probe = {
    .name = "probe",
    .operands = "[FILE]",
    .summary = "give the value of an ending and of each of its moves",
    .description = "It builds any table that it lacks. Moves are listed best first, each with its "
                   "value for the side that makes it. dtz is the number of plies to the next "
                   "capture, pawn move or end, and dtm that to the end of the game.\n"
                   "With a FEN or EPD file (- is standard input), it probes each position in it.",
    .example = "--fen \"8/8/p7/8/8/8/7P/8 w - -\"\nendings.epd --stalemate fewer --json",
    .shared = CLI_POSITION | CLI_FIFTY | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = options,
    .run = run,
};
