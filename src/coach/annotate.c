#include "coach/annotate.h"

#include "base/error.h"

#include <regex.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool lg_annotate_tags(lg_pgn *pgn, const lg_pgn *original, const char *except, lg_error *error)
{
    for (int i = 0; original && i < original->tag_count; i++)
        if ((!except || strcasecmp(original->tags[i].name, except) != 0) &&
            !lg_pgn_set_tag(pgn, original->tags[i].name, original->tags[i].value, error))
            return false;
    return lg_pgn_set_tag(pgn, "Annotator", LG_ANNOTATOR, error);
}

static bool inherit_comment(lg_pgn_node *node, const char *comment, const regex_t *stale,
                            lg_error *error)
{
    char *kept = strdup(comment);
    if (!kept)
        return lg_fail_memory(error);
    regmatch_t found;
    for (char *rest = kept; stale && regexec(stale, rest, 1, &found, 0) == 0; rest += found.rm_eo)
        memset(rest + found.rm_so, ' ', (size_t)(found.rm_eo - found.rm_so));
    bool ok = lg_pgn_add_comment(node, kept, error);
    free(kept);
    return ok;
}

bool lg_annotate_inherit(lg_pgn *pgn, const lg_pgn *original, const char *stale, lg_error *error)
{
    regex_t pattern;
    if (!original)
        return true;
    if (stale && regcomp(&pattern, stale, REG_EXTENDED) != 0)
        return lg_fail_memory(error);
    bool ok = true;
    const lg_pgn_node *theirs = original->root;
    for (lg_pgn_node *node = pgn->root; ok && node && theirs && node->move == theirs->move;
         node = node->next, theirs = theirs->next)
        ok = !theirs->comment ||
             inherit_comment(node, theirs->comment, stale ? &pattern : NULL, error);
    if (stale)
        regfree(&pattern);
    return ok;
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
