#include "cli/status/watched.h"

#include "cli/status/naming.h"
#include "cli/status/status.h"
#include "rules/names.h"

static json_t *paths(const searches *self)
{
    const cli_args *args = ((const watched_searches *)self)->args;
    char folder[LG_PATH_SIZE];
    json_t *found = json_array();
    const char *path;
    for (int i = 0; (path = cli_repeated(args, "watch", i)); i++)
        if (!status_find(path, found))
            json_array_append_new(found, text_to_json(path));
    if (cli_data_path(args, SEARCHES_FOLDER, folder, NULL))
        status_find(folder, found);
    return found;
}

static json_t *status(const char *path, lg_error *error)
{
    return status_of(path, LG_ENGLISH, error);
}

static bool advise(const char *path, const char *line, const char *advice, lg_error *error)
{
    int kind = lg_find_name("advice", advice, advice_names, ADVICE_ASIDE + 1, error);
    return kind >= 0 && status_advise(path, line, LG_ENGLISH, (advice_kind)kind, error);
}

watched_searches watched_searches_of(const cli_args *args)
{
    return (watched_searches){{paths, status_summary, status, advise}, args};
}
