#include "cli/library.h"

#include "cli/output.h"
#include "cli/shared_options.h"
#include "proof/book.h"
#include "proof/library.h"
#include "rules/names.h"

#include <largesse/fen.h>

#include <inttypes.h>

static lg_library *library;
static lg_book *own_book;

lg_library *cli_library_open(const char *folder, lg_error *error)
{
    return lg_library_open(folder, cli_warn, NULL, error);
}

static lg_library *open_once(const cli_args *args, lg_error *error)
{
    char folder[LG_PATH_SIZE];
    if (!library && cli_data_path(args, LIBRARY_FOLDER, folder, error))
        library = cli_library_open(folder, error);
    return library;
}

lg_library *cli_library(const cli_args *args) { return open_once(args, NULL); }

void cli_close_library(void)
{
    lg_book_close(own_book);
    lg_library_close(library);
    own_book = NULL;
    library = NULL;
}

lg_book *cli_book(const cli_args *args, lg_error *error)
{
    if (!own_book && (own_book = lg_book_open(error)))
        lg_book_use_library(own_book, cli_library(args));
    return own_book;
}

/* A result that the book has may still come with a line that it lacks. */
static bool knows(lg_book *book, const lg_position *root, const lg_game *line)
{
    bool is_named = line && line->plies <= LG_LINE_NAME_PLIES && lg_book_line_leads_to(line, root);
    for (int ply = 0; is_named && ply < line->plies; ply++)
        if (!lg_book_leads_on(book, &line->positions[ply]) &&
            lg_book_probe(book, &line->positions[ply], NULL) == LG_UNKNOWN)
            return false;
    return lg_book_probe(book, root, NULL) != LG_UNKNOWN;
}

bool cli_library_add(const cli_args *args, const lg_proof *proof, const lg_game *line, bool *is_new,
                     lg_error *error)
{
    lg_book *book =
        lg_library_accepts(proof, error) && open_once(args, error) ? cli_book(args, error) : NULL;
    if (!book)
        return false;
    bool is_known = knows(book, lg_proof_root(proof), line);
    if (is_new)
        *is_new = !is_known;
    return is_known || lg_library_add(library, proof, line, error);
}

void cli_print_book_file(const cli_args *args, const lg_book_file *file)
{
    char san[LG_LINE_NAME_PLIES * LG_NUMBERED_SAN_SIZE + 1], fen[LG_FEN_SIZE];
    const lg_proof_file *header = &file->header;
    lg_rules rules = header->root.rules, usual = lg_rules_of(LG_ANTICHESS);
    lg_position start = lg_position_start(rules);
    lg_line_to_san(&start, file->line, file->length, cli_language(args), san, sizeof san);
    size_t bytes = file->source->size;
    cli_progress_end();
    if (cli_given(args, "json")) {
        cli_print_json(json_pack("{s:o, s:s, s:s, s:I, s:I, s:o, s:s, s:s, s:o}", "line",
                                 line_to_json(file->line, file->length), "san", san, "winner",
                                 lg_color_name(header->prover), "size", (json_int_t)header->size,
                                 "bytes", (json_int_t)bytes, "root", fen_to_json(&header->root),
                                 "variant", lg_variant_name(rules.variant), "stalemate",
                                 lg_stalemate_name(rules.stalemate), "file",
                                 text_to_json(file->source->name)));
        return;
    }
    printf("%s wins %9" PRIu64 " positions %9zu bytes  %s", lg_side_title(header->prover),
           header->size, bytes, file->length ? san : lg_position_to_fen(&header->root, fen));
    if (rules.variant != usual.variant || rules.stalemate != usual.stalemate)
        printf(" (%s, stalemate rule \"%s\")", lg_variant_name(rules.variant),
               lg_stalemate_name(rules.stalemate));
    putchar('\n');
}
