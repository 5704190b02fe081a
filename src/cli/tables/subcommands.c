#include "cli/tables/subcommands.h"

#include "tablebase/probe.h"

#include <math.h>

int tables_run(const cli_args *args, tables_work *work)
{
    lg_error error;
    lg_rules rules = cli_rules(args);
    lg_tables *tables = cli_tables(args, rules.stalemate, &error);
    bool usable = tables && lg_tables_check(tables, &(lg_position){.rules = rules}, &error);
    return usable ? work(args, tables) : cli_report(&error);
}

int tables_run_in_folder(const cli_args *args, tables_work *work)
{
    char folder[LG_PATH_SIZE];
    lg_error error;
    return cli_data_path(args, NULL, folder, &error) ? tables_run(args, work) : cli_report(&error);
}

bool tables_class_named(const char *name, lg_class *key, lg_error *error)
{
    lg_material material;
    return lg_material_from_name(name, &material, error) &&
           lg_class_from_material(material, key, error);
}

static void print_bytes(FILE *stream, double bytes, const char *rest)
{
    if (bytes < 1e9)
        fprintf(stream, "%.0f MB%s", ceil(bytes / 1e6), rest);
    else
        fprintf(stream, "%.1f GB%s", bytes / 1e9, rest);
}

void tables_print_cost(FILE *stream, lg_build_estimate cost)
{
    bool brief = cost.core_seconds < 120;
    fprintf(stream, "%d table%s to build: about %.0f %s on one core, ", cost.tables,
            cost.tables == 1 ? "" : "s", ceil(cost.core_seconds / (brief ? 1 : 60)),
            brief ? "s" : "minutes");
    print_bytes(stream, cost.disk_bytes, " of disk and ");
    print_bytes(stream, cost.memory_bytes, " of memory\n");
}

void tables_warn_of_cost(lg_tables *tables, const lg_class *classes, int count)
{
    int small = 0;
    while (small < count && lg_class_men(classes[small]) < LG_TABLES_MAX_MEN)
        small++;
    if (lg_build_estimate_of(tables, classes + small, count - small).tables == 0)
        return;
    cli_progress_end();
    fputs("largesse: ", stderr);
    tables_print_cost(stderr, lg_build_estimate_of(tables, classes, count));
}
