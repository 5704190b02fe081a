#include "proof/store.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

/*
 * Three planes spell each man's kind from 1 to 6, and 7 for a rook that may castle or a square
 * open to en passant. The fourth has Black's men, and on empty squares the turn.
 */
lg_proof_key lg_proof_key_of(const lg_position *position)
{
    const lg_bitboard *men = position->by_piece;
    lg_bitboard empty = ~(position->by_color[LG_WHITE] | position->by_color[LG_BLACK]);
    lg_bitboard special = position->en_passant == LG_NO_SQUARE ? 0 : 1ULL << position->en_passant;
    static const int corners[] = {7, 0, 63, 56};
    for (int right = 0; position->castling >> right; right++)
        special |= (lg_bitboard)(position->castling >> right & 1) << corners[right];
    return (lg_proof_key){{
        men[LG_PAWN] | men[LG_BISHOP] | men[LG_QUEEN] | special,
        men[LG_KNIGHT] | men[LG_BISHOP] | men[LG_KING] | special,
        men[LG_ROOK] | men[LG_QUEEN] | men[LG_KING] | special,
        position->by_color[LG_BLACK] | (position->turn == LG_BLACK ? empty : 0),
    }};
}

static uint64_t hash_of(const lg_proof_key *key, int choice)
{
    return lg_proof_key_hash(key) + (uint64_t)choice;
}

static uint32_t tag_of(const lg_proof *proof, uint64_t hash)
{
    return (uint32_t)(hash >> 32) & ~(proof->slot_count - 1);
}

static lg_proof_entry *entry_in(const lg_proof *proof, uint32_t slot)
{
    return &proof->entries[(slot & (proof->slot_count - 1)) - 1];
}

/* The entry's slot, or the empty one where it would go. */
static uint32_t *slot_of(const lg_proof *proof, const lg_proof_key *key, int choice, uint64_t hash)
{
    uint32_t mask = proof->slot_count - 1, tag = tag_of(proof, hash);
    for (uint32_t i = (uint32_t)hash;; i++) {
        uint32_t *slot = &proof->slots[i & mask];
        if (*slot == 0)
            return slot;
        if ((*slot & ~mask) != tag)
            continue;
        const lg_proof_entry *entry = entry_in(proof, *slot);
        if (entry->choice == choice && memcmp(&entry->key, key, sizeof *key) == 0)
            return slot;
    }
}

static uint32_t capacity_of(uint32_t slot_count)
{
    uint32_t capacity = slot_count / 4 * 3;
    return capacity < LG_PROOF_MAX_ENTRIES ? capacity : LG_PROOF_MAX_ENTRIES;
}

static bool grow(lg_proof *proof, lg_error *error)
{
    if (proof->count == LG_PROOF_MAX_ENTRIES)
        return lg_fail(error, LG_ERROR_LIMIT, "a proof may have at most %d positions",
                       LG_PROOF_MAX_ENTRIES);
    uint32_t slot_count = proof->slot_count ? proof->slot_count * 2 : FIRST_SLOT_COUNT;
    lg_proof_entry *entries = realloc(proof->entries, capacity_of(slot_count) * sizeof *entries);
    if (!entries)
        return lg_fail_memory(error);
    proof->entries = entries;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots)
        return lg_fail_memory(error);
    lg_favour_huge_pages(entries, capacity_of(slot_count) * sizeof *entries);
    lg_favour_huge_pages(slots, slot_count * sizeof *slots);
    free(proof->slots);
    proof->slots = slots;
    proof->slot_count = slot_count;

    for (uint32_t index = 0; index < proof->count; index++) {
        uint64_t hash = hash_of(&entries[index].key, entries[index].choice);
        uint32_t i = (uint32_t)hash;
        while (slots[i & (slot_count - 1)])
            i++;
        slots[i & (slot_count - 1)] = tag_of(proof, hash) | (index + 1);
    }
    return true;
}

static lg_proof_entry *touch_key(lg_proof *proof, const lg_proof_key *key, int choice,
                                 lg_error *error)
{
    if (proof->count == capacity_of(proof->slot_count) && !grow(proof, error))
        return NULL;
    uint64_t hash = hash_of(key, choice);
    uint32_t *slot = slot_of(proof, key, choice, hash);
    if (*slot == 0) {
        proof->entries[proof->count] = (lg_proof_entry){.key = *key, .choice = (uint8_t)choice};
        *slot = tag_of(proof, hash) | ++proof->count;
    }
    proof->verified = false;
    return entry_in(proof, *slot);
}

lg_proof_entry *lg_proof_touch(lg_proof *proof, const lg_position *position, int choice,
                               lg_error *error)
{
    lg_proof_key key = lg_proof_key_of(position);
    return touch_key(proof, &key, choice, error);
}

lg_proof_entry *lg_proof_find(const lg_proof *proof, const lg_position *position, int choice)
{
    lg_proof_key key = lg_proof_key_of(position);
    uint32_t slot = *slot_of(proof, &key, choice, hash_of(&key, choice));
    lg_proof_entry *entry = slot ? entry_in(proof, slot) : NULL;
    return entry && entry->move != LG_NO_MOVE ? entry : NULL;
}

bool lg_proof_set(lg_proof *proof, const lg_position *position, int choice, lg_move move,
                  lg_error *error)
{
    lg_proof_entry *entry = lg_proof_touch(proof, position, choice, error);
    if (entry)
        entry->move = move;
    return entry != NULL;
}

bool lg_proof_set_move(lg_proof *proof, const lg_position *position, lg_move move, lg_error *error)
{
    return lg_proof_set(proof, position, LG_CHOICE_MOVE, move, error);
}

bool lg_proof_set_table(lg_proof *proof, const lg_position *position, lg_error *error)
{
    return lg_proof_set(proof, position, LG_CHOICE_MOVE, LG_TABLE_MOVE, error);
}

bool lg_proof_set_capturer(lg_proof *proof, const lg_position *position, lg_move move,
                           lg_error *error)
{
    lg_square victim = lg_move_victim(position, move);
    if (victim == LG_NO_SQUARE)
        return lg_fail(error, LG_ERROR_ILLEGAL, "the owner's choice must be a capture");
    return lg_proof_set(proof, position, LG_CHOICE_CAPTURER + victim, move, error);
}

bool lg_proof_set_promotion(lg_proof *proof, const lg_position *position, lg_move move,
                            lg_error *error)
{
    return lg_proof_set(proof, position, LG_CHOICE_PROMOTION + lg_move_from(move), move, error);
}

bool lg_proof_has(const lg_proof *proof, const lg_position *position)
{
    return lg_proof_find(proof, position, LG_CHOICE_MOVE) != NULL;
}

static bool is_quicker(const lg_proof_entry *source, const lg_proof_entry *entry)
{
    return source->move != LG_TABLE_MOVE && entry->move != LG_TABLE_MOVE &&
           source->quiet_run < entry->quiet_run;
}

bool lg_proof_merge(lg_proof *proof, const lg_proof *other, lg_error *error)
{
    proof->basis.five_men |= other->basis.five_men;
    for (uint32_t i = 0; i < other->count; i++) {
        lg_proof_entry source = other->entries[i];
        if (other->verified && source.mark != LG_FINISHED)
            continue;
        lg_proof_entry *entry = touch_key(proof, &source.key, source.choice, error);
        if (!entry)
            return false;
        if (entry->move == LG_NO_MOVE || (other->verified && is_quicker(&source, entry)))
            *entry = source;
    }
    return true;
}

lg_proof *lg_proof_create_on(lg_basis basis, const lg_position *root, lg_claim claim,
                             lg_color prover, lg_error *error)
{
    if (root->rules.variant == LG_CHESS) {
        lg_error_set(error, LG_ERROR_UNSUPPORTED, "proofs are for the forms of antichess only");
        return NULL;
    }
    lg_proof *proof = calloc(1, sizeof *proof);
    if (!proof) {
        lg_fail_memory(error);
        return NULL;
    }
    *proof = (lg_proof){.root = *root, .claim = claim, .prover = prover, .basis = basis};
    if (!grow(proof, error)) {
        lg_proof_destroy(proof);
        return NULL;
    }
    return proof;
}

lg_proof *lg_proof_create(const lg_position *root, lg_claim claim, lg_color prover, lg_error *error)
{
    return lg_proof_create_on((lg_basis){0}, root, claim, prover, error);
}

lg_proof *lg_proof_create_like(const lg_proof *model, const lg_position *root, lg_error *error)
{
    return lg_proof_create_on(model->basis, root, model->claim, model->prover, error);
}

void lg_proof_destroy(lg_proof *proof)
{
    if (!proof)
        return;
    free(proof->entries);
    free(proof->slots);
    free(proof);
}

lg_move lg_proof_stub_move(const lg_proof *proof)
{
    lg_move stub = LG_NO_MOVE;
    for (uint32_t i = 0; i < proof->count && stub != LG_LEANING_STUB_MOVE; i++)
        if (lg_is_stub(proof->entries[i].move))
            stub = proof->entries[i].move;
    return stub;
}

bool lg_proof_has_stubs(const lg_proof *proof)
{
    for (uint32_t i = 0; i < proof->count; i++)
        if (lg_is_stub(proof->entries[i].move))
            return true;
    return false;
}

void lg_proof_clear_marks(lg_proof *proof)
{
    proof->verified = false;
    for (uint32_t i = 0; i < proof->count; i++)
        proof->entries[i].mark = LG_UNSEEN;
}

void lg_proof_swap(lg_proof *a, lg_proof *b)
{
    lg_proof kept = *a;
    *a = *b;
    *b = kept;
}

bool lg_proof_require_verified(const lg_proof *proof, lg_error *error)
{
    return proof->verified || lg_fail(error, LG_ERROR_UNSUPPORTED, "the proof is not verified");
}

const lg_position *lg_proof_root(const lg_proof *proof) { return &proof->root; }
lg_claim lg_proof_claim(const lg_proof *proof) { return proof->claim; }
lg_color lg_proof_prover(const lg_proof *proof) { return proof->prover; }
bool lg_proof_fifty_moves(const lg_proof *proof) { return !proof->basis.fifty_moves_off; }
uint64_t lg_proof_size(const lg_proof *proof) { return proof->verified ? proof->size : 0; }
