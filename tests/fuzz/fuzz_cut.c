/* A forged checkpoint may put stubs in the wrong places, but the cut ends in a sound outline. */
#include "fuzz/stored.h"

#include "proof/book.h"
#include "proof/outline.h"

static lg_proof *find_nothing(const lg_position *position, lg_tables *tables, uint64_t nodes,
                              const lg_cancel *cancel, lg_error *error)
{
    (void)position, (void)tables, (void)nodes, (void)cancel;
    *error = (lg_error){.code = LG_ERROR_LIMIT};
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lg_proof *whole;
    if (!whole) {
        /* The seeds are cuts of this proof. */
        lg_position position =
            position_of(LG_ANTICHESS, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 1");
        lg_book *book = lg_book_open(NULL);
        whole = lg_book_gather(book, &position, &(lg_verify_options){0}, NULL);
        lg_book_close(book);
        require(whole && lg_proof_verify(whole, NULL, NULL, NULL));
    }
    char path[LG_PATH_SIZE];
    lg_error error;
    store_input("book", "e2e4.cut", data, size, path);
    lg_proof *outline = lg_outline_cut(whole, &(lg_cut_options){find_nothing, 1, path, false},
                                       &(lg_verify_options){0}, &error);
    require(outline ? outline->count <= whole->count : strstr(error.message, "later") != NULL);
    lg_proof_destroy(outline);
    return 0;
}
