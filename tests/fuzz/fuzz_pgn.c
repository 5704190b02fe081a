/* Whatever is read can be written, and reading that gives the same game. */
#include "fuzz/fuzz.h"

#include <largesse/pgn.h>

static void check_round_trip(const lg_pgn *pgn, lg_language language)
{
    char *text = lg_pgn_to_text(pgn, language, NULL);
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), NULL, NULL, NULL);
    lg_pgn *copy = lg_pgn_read(reader, NULL);
    require(copy && !lg_pgn_reader_has_more(reader));
    require(copy->node_count == pgn->node_count && copy->result == pgn->result);
    char *again = lg_pgn_to_text(copy, language, NULL);
    require(strcmp(strstr(text, "\n\n"), strstr(again, "\n\n")) == 0);
    free(again);
    lg_pgn_destroy(copy);
    lg_pgn_reader_destroy(reader);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lg_pgn_options options = lg_pgn_defaults();
    options.rules = rules_for(size);
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(data, size, "input", &options, NULL);
    static const char *const encodings[] = {"UTF-8", "CP1255", "ISO-2022-JP"};
    if (size % 23 < 3)
        lg_pgn_reader_set_encoding(reader, encodings[size % 23], NULL);
    if (size % 7 == 0)
        lg_pgn_reader_prefer_rules(reader);
    for (size_t games = 0; lg_pgn_reader_has_more(reader); games++) {
        require(games <= size);
        lg_error error = {0};
        lg_pgn *pgn = lg_pgn_read(reader, &error);
        if (pgn)
            check_round_trip(pgn, size % (LG_FIGURINES + 1));
        else
            require(strncmp(error.message, "input", 5) == 0);
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    return 0;
}
