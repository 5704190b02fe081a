#include "support/support.h"

#include "base/compiler.h"
#include "proof/book.h"
#include "proof/index.h"
#include "proof/walk.h"

static lg_error error;

/* It has families that are joined, and others that lie in too many chunks for that. */
static const char name[] = "e2e3-b8c6.lgo";

typedef struct survey {
    lg_proof_file file;
    lg_proof *whole, **chunks;
    int positions, reads, most_reads, found_alone;
} survey;

static bool look_up(void *context, lg_visit *visit, lg_move_list *moves, lg_error *failure)
{
    survey *self = context;
    const lg_position *position = &visit->position;
    if (lg_proof_moves(position, moves) != LG_ONGOING)
        return lg_walk_no_further(moves);
    lg_proof_entry *entry = lg_proof_entry_at(self->whole, position, LG_WHITE, visit->captured);
    if (!entry)
        return true;
    if (entry->mark == LG_FINISHED)
        return lg_walk_no_further(moves);
    entry->mark = LG_FINISHED;
    bool ends = lg_ends_line(entry->move);
    if (ends || moves->count > 1) {
        lg_index_cursor cursor = lg_index_find(&self->file, position);
        uint32_t chunk;
        int reads = 0;
        do {
            assert_true(lg_index_next(&cursor, &chunk));
            reads++;
        } while (!lg_proof_has(self->chunks[chunk], position));
        self->positions++;
        self->reads += reads;
        self->most_reads = lg_max(self->most_reads, reads);
        self->found_alone += cursor.hash_count == 1;
    }
    return ends ? lg_walk_no_further(moves)
                : lg_proof_branches(self->whole, position, entry->move, moves, failure);
}

static void an_index_of_families_finds_every_position_in_a_few_reads(void **state)
{
    (void)state;
    const lg_embedded_file *source = lg_built_in_book;
    while (strcmp(source->name, name) != 0)
        assert_non_null((++source)->name);
    survey self = {.whole = lg_proof_from_binary(source->bytes, source->size, &error)};
    assert_succeeds(
        self.whole && lg_proof_file_open(&self.file, source->bytes, source->size, &error), error);
    self.chunks = calloc(self.file.chunk_count, sizeof(lg_proof *));
    for (uint32_t i = 0; i < self.file.chunk_count; i++) {
        self.chunks[i] = lg_proof_create_like(self.whole, &self.file.root, &error);
        assert_succeeds(lg_proof_file_read_chunk(&self.file, i, self.chunks[i], &error), error);
    }
    assert_succeeds(
        lg_walk(&self.file.root, &(lg_walker){.enter = look_up, .context = &self}, &error), error);

    assert_in_range(self.file.posting_count, 1, self.positions / 3);
    assert_in_range(self.found_alone, 1, self.positions / 10);
    assert_in_range(self.reads, self.positions, self.positions * 3 / 2);
    assert_in_range(self.most_reads, 2, 8);
    for (uint32_t i = 0; i < self.file.chunk_count; i++)
        lg_proof_destroy(self.chunks[i]);
    free(self.chunks);
    lg_proof_destroy(self.whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_of_families_finds_every_position_in_a_few_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
