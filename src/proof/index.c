#include "proof/index.h"

#include "proof/fields.h"
#include "rules/bitboard.h"

enum {
    POSTINGS_PER_BUCKET = 32,
    SLICE_BUCKETS = 1 << 18, /* sorted at a time, so that a large index needs little memory */
    MOST_FAMILY_CHUNKS = 4,  /* a lookup may have to read them all */
};

/*
 * A family is the positions that share the prover's men and the number of the other side's. The
 * quiet replies to a move are of one family, and the walk puts them side by side.
 */
static uint64_t family_hash(const lg_proof_key *key, lg_color prover)
{
    const lg_bitboard *planes = key->planes;
    lg_bitboard men = planes[0] | planes[1] | planes[2];
    lg_bitboard own = men & (prover == LG_BLACK ? planes[3] : ~planes[3]);
    lg_proof_key family = {
        {planes[0] & own, planes[1] & own, planes[2] & own, (lg_bitboard)lg_count(men & ~own)}};
    return lg_proof_key_hash(&family);
}

static uint32_t bucket_of(uint64_t hash, uint32_t bucket_count)
{
    return (uint32_t)((hash >> 32) * bucket_count >> 32);
}

lg_index_cursor lg_index_find(const lg_proof_file *file, const lg_position *position)
{
    lg_proof_key key = lg_proof_key_of(position);
    lg_index_cursor cursor = {.file = file};
    if (file->indexing != LG_NO_INDEX)
        cursor.hashes[cursor.hash_count++] = lg_proof_key_hash(&key);
    if (file->indexing == LG_INDEX_FAMILIES)
        cursor.hashes[cursor.hash_count++] = family_hash(&key, file->prover);
    return cursor;
}

/* A posting is its chunk plus 16 bits of the hash, so another hash seldom makes a chunk of it. */
bool lg_index_next(lg_index_cursor *cursor, uint32_t *chunk)
{
    const lg_proof_file *file = cursor->file;
    for (; cursor->hash_count > 0; cursor->hash_count--, cursor->postings_met = 0) {
        uint64_t hash = cursor->hashes[cursor->hash_count - 1];
        uint32_t bucket = bucket_of(hash, file->bucket_count);
        size_t begin = lg_boundary(file->bucket_ends, bucket);
        size_t end = lg_boundary(file->bucket_ends, (size_t)bucket + 1);
        while (end <= file->posting_count && begin + cursor->postings_met < end) {
            const uint8_t *stored =
                file->postings + (begin + cursor->postings_met++) * LG_POSTING_SIZE;
            *chunk = (uint16_t)(lg_field(stored, LG_POSTING_SIZE) - hash);
            if (*chunk < file->chunk_count)
                return true;
        }
    }
    return false;
}

/* A position, or a family, that the index has to find. */
typedef struct posting {
    uint64_t hash;
    uint32_t chunk;
    uint32_t entry;
} posting;

typedef LG_ARRAY(posting) posting_list;

static int compare_postings(const void *first, const void *second)
{
    const posting *a = first;
    const posting *b = second;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->chunk > b->chunk) - (a->chunk < b->chunk);
}

static void sort_postings(posting_list *list)
{
    if (list->count > 0)
        qsort(list->items, list->count, sizeof(posting), compare_postings);
}

/* `members` are in the order of their chunks. */
static void join_family(lg_chunks *chunks, const posting *members, size_t count)
{
    int spread = 1;
    for (size_t i = 1; i < count; i++)
        spread += members[i].chunk != members[i - 1].chunk;
    if (spread > MOST_FAMILY_CHUNKS)
        return;
    for (size_t i = 0; i < count; i++) {
        uint32_t *place = &chunks->places[members[i].entry];
        bool leads = i == 0 || members[i].chunk != members[i - 1].chunk;
        *place = leads ? *place | LG_FOR_ITS_FAMILY : LG_NOT_INDEXED;
    }
    chunks->posting_count -= count - (size_t)spread;
}

bool lg_index_join_families(lg_chunks *chunks, const lg_proof *proof, lg_error *error)
{
    posting_list all = {0};
    if (!LG_ARRAY_ROOM(&all, chunks->posting_count, error))
        return false;
    for (uint32_t i = 0; i < proof->count; i++)
        if (chunks->places[i] >= LG_FIRST_CHUNK)
            all.items[all.count++] = (posting){family_hash(&proof->entries[i].key, proof->prover),
                                               chunks->places[i] - LG_FIRST_CHUNK, i};
    sort_postings(&all);
    for (size_t begin = 0, end = 0; begin < all.count; begin = end) {
        while (end < all.count && all.items[end].hash == all.items[begin].hash)
            end++;
        join_family(chunks, &all.items[begin], end - begin);
    }
    free(all.items);
    return true;
}

uint32_t lg_index_bucket_count(const lg_chunks *chunks)
{
    return (uint32_t)((chunks->posting_count + POSTINGS_PER_BUCKET - 1) / POSTINGS_PER_BUCKET);
}

/* Those of SLICE_BUCKETS buckets from `first` on, in order. */
static bool list_postings(posting_list *slice, const lg_proof *proof, const lg_chunks *chunks,
                          uint32_t first, lg_error *error)
{
    uint32_t bucket_count = lg_index_bucket_count(chunks);
    slice->count = 0;
    for (uint32_t i = 0; i < proof->count; i++) {
        uint32_t place = chunks->places[i];
        if (place < LG_FIRST_CHUNK)
            continue;
        const lg_proof_key *key = &proof->entries[i].key;
        posting next = {place & LG_FOR_ITS_FAMILY ? family_hash(key, proof->prover)
                                                  : lg_proof_key_hash(key),
                        (place & ~(uint32_t)LG_FOR_ITS_FAMILY) - LG_FIRST_CHUNK, i};
        if (bucket_of(next.hash, bucket_count) - first < SLICE_BUCKETS &&
            !LG_ARRAY_PUSH(slice, next, error))
            return false;
    }
    sort_postings(slice);
    return true;
}

bool lg_index_write(uint8_t *ends, const lg_proof *proof, const lg_chunks *chunks, lg_error *error)
{
    uint32_t bucket_count = lg_index_bucket_count(chunks);
    uint8_t *stored = ends + (size_t)bucket_count * LG_END_SIZE;
    posting_list slice = {0};
    size_t written = 0, i = 0;
    bool ok = true;
    for (uint32_t bucket = 0; ok && bucket < bucket_count; bucket++) {
        if (bucket % SLICE_BUCKETS == 0) {
            ok = list_postings(&slice, proof, chunks, bucket, error);
            i = 0;
        }
        for (; i < slice.count && bucket_of(slice.items[i].hash, bucket_count) == bucket; i++)
            lg_set_field(stored + written++ * LG_POSTING_SIZE, LG_POSTING_SIZE,
                         slice.items[i].chunk + slice.items[i].hash);
        lg_set_field(ends + (size_t)bucket * LG_END_SIZE, LG_END_SIZE, written);
    }
    free(slice.items);
    return ok;
}
