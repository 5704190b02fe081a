#include "notation/pgn_write.h"

#include "base/error.h"

#include <stdlib.h>

bool lg_pgn_write(const lg_pgn *pgn, lg_language language, FILE *stream, lg_error *error)
{
    lg_pgn_write_tags(pgn, language, stream);
    putc('\n', stream);
    lg_pgn_write_moves(pgn, language, stream);
    putc('\n', stream);
    return !ferror(stream) || lg_fail_errno(error, "cannot write the game");
}

char *lg_pgn_to_text(const lg_pgn *pgn, lg_language language, lg_error *error)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    bool written = stream && lg_pgn_write(pgn, language, stream, NULL);
    if (stream && fclose(stream) == 0 && written)
        return text;
    free(text);
    lg_fail_memory(error);
    return NULL;
}
