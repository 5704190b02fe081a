#include "cli/tables/subcommands.h"

#include "tablebase/registry.h"

enum { SAMPLES_OF_A_LARGE_TABLE = 2000 };

/* The named classes, or else all that have a file. */
static bool list_classes(const cli_args *args, const lg_tables *tables, lg_class *classes,
                         int *count, lg_error *error)
{
    for (*count = 0; *count < lg_min(args->operand_count, LG_MAX_CLASSES); ++*count)
        if (!tables_class_named(args->operands[*count], &classes[*count], error))
            return false;
    if (*count > 0)
        return true;
    int all = lg_classes_up_to((int)cli_integer(args, "men"), classes);
    for (int i = 0; i < all; i++)
        if (lg_file_size_of(tables, classes[i]) >= 0)
            classes[(*count)++] = classes[i];
    return true;
}

static uint64_t samples_for(const cli_args *args, lg_class key)
{
    if (cli_given(args, "samples"))
        return (uint64_t)cli_integer(args, "samples");
    bool whole = args->operand_count > 0 || lg_class_men(key) <= LG_TABLES_SMALL_MEN;
    return whole ? 0 : SAMPLES_OF_A_LARGE_TABLE;
}

static void print_summary(const cli_args *args, int count, int sampled, json_t *failed)
{
    int failures = (int)json_array_size(failed);
    cli_progress_end();
    if (cli_given(args, "json")) {
        cli_print_json(json_pack("{sb si si sO}", "valid", failures == 0, "tables", count,
                                 "sampled", sampled, "failed", failed));
        return;
    }
    printf("%d of %d tables agree with their successors.\n", count - failures, count);
    if (sampled)
        printf("Only samples were checked of %d of them; --samples 0 checks every position.\n",
               sampled);
}

static int verify(const cli_args *args, lg_tables *tables)
{
    lg_class classes[LG_MAX_CLASSES];
    int count, sampled = 0;
    lg_error error = {0};
    if (!list_classes(args, tables, classes, &count, &error))
        return cli_misuse(args, "%s", error.message);
    if (count == 0)
        return cli_fail("there are no tables in %s; `largesse tables build` makes them",
                        tables->folder);
    lg_tables_hooks hooks = cli_tables_hooks();
    json_t *failed = json_array();
    for (int i = 0; i < count && !cli_interrupted(); i++) {
        char name[LG_CLASS_NAME_SIZE];
        lg_material material = lg_class_material(classes[i]);
        cli_progress("checking %s, %d of %d", lg_class_name(classes[i], name), i + 1, count);
        sampled += samples_for(args, classes[i]) > 0;
        if (lg_tables_verify(tables, material, samples_for(args, classes[i]), &hooks, &error) ||
            cli_interrupted())
            continue;
        cli_report(&error);
        json_array_append_new(failed, json_string(name));
        if (error.code != LG_ERROR_DAMAGED)
            continue;
        if (lg_tables_build(tables, material, &hooks, &error))
            cli_fail("%s has been built again", name);
        else
            cli_report(&error);
    }
    int status = json_array_size(failed) ? CLI_FAILED : CLI_DONE;
    if (cli_interrupted())
        status = cli_report(&(lg_error){LG_ERROR_CANCELLED, "interrupted"});
    else
        print_summary(args, count, sampled, failed);
    json_decref(failed);
    return status;
}

static int run(const cli_args *args) { return tables_run_in_folder(args, verify); }

static const cli_option options[] = {
    {"men", CLI_INTEGER, "N", "only the tables of up to N men", "5", 2, LG_TABLES_MAX_MEN},
    {"samples", CLI_INTEGER, "N", "check N positions of each table; 0 for all"},
    {0},
};

const cli_command tables_verify = {
    .name = "verify",
    .operands = "[CLASS...]",
    .summary = "check tables against their own successors",
    .description = "It checks the named classes, or else every table that has been built. Unnamed "
                   "tables of four or five men get their checksum and 2,000 positions checked, "
                   "and all others every position. A table that fails is named and built again, "
                   "and the exit status is 1.",
    .example = "KBNvK\n--men 4 --samples 0",
    .shared = CLI_RULES | CLI_FIFTY | CLI_JSON | CLI_DATA | CLI_THREADS,
    .options = options,
    .run = run,
};
