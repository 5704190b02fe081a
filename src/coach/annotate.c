#include "coach/annotate.h"

#include <stdarg.h>

bool lg_annotate_tags(lg_pgn *pgn, const lg_pgn *original, lg_error *error)
{
    for (int i = 0; original && i < original->tag_count; i++)
        if (!lg_pgn_set_tag(pgn, original->tags[i].name, original->tags[i].value, error))
            return false;
    return lg_pgn_set_tag(pgn, "Annotator", "Largesse", error);
}

bool lg_annotate(lg_pgn_node *node, lg_error *error, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return lg_pgn_add_comment(node, text, error);
}
