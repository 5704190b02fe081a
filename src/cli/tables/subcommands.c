#include "cli/tables/subcommands.h"

#include "tablebase/probe.h"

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

void tables_warn_of_cost(lg_tables *tables, const lg_class *classes, int count)
{
    int small = 0;
    while (small < count && lg_class_men(classes[small]) < LG_TABLES_MAX_MEN)
        small++;
    if (lg_build_estimate_of(tables, classes + small, count - small).tables == 0)
        return;
    char words[LG_COST_SIZE];
    cli_warn(NULL, lg_cost_in_words(lg_build_estimate_of(tables, classes, count), words));
}

void tables_warn_of_family(lg_tables *tables, lg_class key)
{
    lg_class family[LG_MAX_CLASSES];
    tables_warn_of_cost(tables, family, lg_class_add_family(family, 0, key));
}
