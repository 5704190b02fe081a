#include "cli/tables/subcommands.h"

#include "tablebase/registry.h"

static int list(const cli_args *args, lg_tables *tables)
{
    lg_class classes[LG_MAX_CLASSES];
    int count = lg_classes_up_to(LG_TABLES_MAX_MEN, classes);
    bool as_json = cli_given(args, "json");
    if (!as_json)
        printf("%s\n", tables->folder);
    for (int men = 2, i = 0; men <= LG_TABLES_MAX_MEN; men++) {
        json_t *names = json_array();
        int first = i;
        int64_t bytes = 0;
        for (; i < count && lg_class_men(classes[i]) == men; i++) {
            char name[LG_CLASS_NAME_SIZE];
            int64_t size = lg_file_size_of(tables, classes[i]);
            if (size < 0)
                continue;
            bytes += size;
            json_array_append_new(names, json_string(lg_class_name(classes[i], name)));
        }
        if (as_json)
            cli_print_json(json_pack("{si si sO sI}", "men", men, "classes", i - first, "built",
                                     names, "bytes", (json_int_t)bytes));
        else
            printf("  %d men: %4zu of %4d tables, %7.1f MB\n", men, json_array_size(names),
                   i - first, (double)bytes / 1e6);
        json_decref(names);
    }
    return CLI_DONE;
}

static int run(const cli_args *args) { return tables_run_in_folder(args, list); }

const cli_command tables_list = {
    .name = "list",
    .summary = "show which tables have been built, and where",
    .example = "--stalemate fewer",
    .shared = CLI_RULES | CLI_FIFTY | CLI_JSON | CLI_DATA,
    .run = run,
};
