#include "tablebase/build.h"
#include "base/clock.h"
#include "base/error.h"
#include "cli/tables/subcommands.h"
#include "tablebase/dtm.h"
#include "json/endings.h"

typedef struct building {
    lg_tables *tables;
    lg_tables_hooks shown;
    int built;
} building;

static void count_table(void *context, const char *material, int done, int total)
{
    building *state = context;
    state->built++;
    state->shown.on_progress(state->shown.context, material, done, total);
}

/* Tablebases that cannot be saved would be lost as the program ends. */
static bool is_pointless(void *context)
{
    const building *state = context;
    return state->tables->unsaved || lg_cancelled(&state->shown.cancel);
}

/* What the operands and --men ask for, with all that they need, in build order. */
static bool list_classes(const cli_args *args, lg_class *classes, int *count, lg_error *error)
{
    bool by_men = cli_given(args, "men") || args->operand_count == 0;
    *count = by_men ? lg_classes_up_to((int)cli_integer(args, "men"), classes) : 0;
    for (int i = 0; i < args->operand_count; i++) {
        lg_class key;
        if (!tables_class_named(args->operands[i], &key, error))
            return false;
        *count = lg_class_add_family(classes, *count, key);
    }
    return true;
}

static int estimate(const cli_args *args, lg_build_estimate cost)
{
    if (cli_given(args, "json"))
        cli_print_json(estimate_to_json(cost));
    else if (cost.tables)
        puts(lg_cost_in_words(cost, (char[LG_COST_SIZE]){0}));
    else
        puts("Nothing to build.");
    return CLI_DONE;
}

static int build(const cli_args *args, lg_tables *tables)
{
    lg_class classes[LG_MAX_CLASSES];
    int count;
    lg_error error;
    if (!list_classes(args, classes, &count, &error))
        return cli_misuse(args, "%s", error.message);
    if (cli_given(args, "estimate"))
        return estimate(args, lg_build_estimate_of(tables, classes, count));

    tables_warn_of_cost(tables, classes, count);
    int64_t start = lg_now_ms(), bytes = 0;
    building state = {tables, cli_tables_hooks(), 0};
    lg_tables_hooks hooks = {count_table, &state, {is_pointless, &state}};
    bool whole = lg_build_classes(tables, classes, count, &hooks, &error);
    for (int i = 0; whole && cli_given(args, "dtm") && i < count; i++)
        if (lg_class_men(classes[i]) <= LG_TABLES_DTM_MEN && !lg_dtm_is_built(tables, classes[i])) {
            cli_progress("measuring endings: %d of %d", i + 1, count);
            whole = lg_tables_build_dtm(tables, lg_class_material(classes[i]),
                                        &(lg_tables_hooks){.cancel = hooks.cancel}, &error);
        }
    if (tables->unsaved)
        return cli_fail("the tables cannot be saved in %s; --data names another folder",
                        tables->folder);
    if (!whole && error.code == LG_ERROR_CANCELLED)
        lg_error_set(&error, error.code, "interrupted; the same command goes on from here");
    if (!whole)
        return cli_report(&error);

    for (int i = 0; i < count; i++)
        bytes += lg_file_size_of(tables, classes[i]);
    double seconds = (double)(lg_now_ms() - start) / 1000;
    cli_progress_end();
    if (cli_given(args, "json"))
        cli_print_json(json_pack("{si si sI sf so}", "tables", count, "built", state.built, "bytes",
                                 (json_int_t)bytes, "seconds", seconds, "folder",
                                 text_to_json(tables->folder)));
    else
        printf("Built %d of %d tables in %.1f s. They take %.1f MB in %s\n", state.built, count,
               seconds, (double)bytes / 1e6, tables->folder);
    return CLI_DONE;
}

static int run(const cli_args *args)
{
    return cli_given(args, "estimate") ? tables_run(args, build)
                                       : tables_run_in_folder(args, build);
}

static const cli_option options[] = {
    {"men", CLI_INTEGER, "N", "every class of up to N men", "4", 2, LG_TABLES_MAX_MEN},
    {"dtm", CLI_FLAG, .help = "also the distances to the end of the game, for up to four men"},
    {"estimate", CLI_FLAG, .help = "only say what it would cost"},
    {0},
};

const cli_command tables_build = {
    .name = "build",
    .operands = "[CLASS...]",
    .summary = "build the tables that are missing or damaged",
    .description =
        "A CLASS such as KRvNP is built with every class that it can turn into. Each "
        "table is saved as it is finished, so a build that was stopped goes on from there.",
    .example = "--men 4\nKKNvKR --stalemate fewer\nKRPvKP --estimate",
    .shared = CLI_RULES | CLI_FIFTY | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = options,
    .run = run,
};
