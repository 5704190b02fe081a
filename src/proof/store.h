/* A proof in memory: an exact map from positions to the prover's decisions. */
#pragma once

#include "base/random.h"
#include "proof/build.h"

enum { LG_PROOF_MAX_ENTRIES = 1 << 30 };

/* Stands for a move where the tablebases take over. */
enum { LG_TABLE_MOVE = LG_NULL_MOVE };

/* And where the solver does, in an outline: alone, or leaning on the tablebases. */
enum { LG_STUB_MOVE = 2 * LG_NULL_MOVE, LG_LEANING_STUB_MOVE = 3 * LG_NULL_MOVE };

/* A stub's win may add so many plies to the clock. */
enum { LG_STUB_RUN = 20 };

static inline lg_move lg_stub_move(bool leans)
{
    return leans ? LG_LEANING_STUB_MOVE : LG_STUB_MOVE;
}

static inline bool lg_is_stub(lg_move move)
{
    return move == LG_STUB_MOVE || move == LG_LEANING_STUB_MOVE;
}

/* Whether the proof stores nothing beyond it. */
static inline bool lg_ends_line(lg_move move) { return move == LG_TABLE_MOVE || lg_is_stub(move); }

/* What is decided in a position. Only Take Me has the last two, each of which adds a square. */
enum {
    LG_CHOICE_MOVE = 0,
    LG_CHOICE_CAPTURER = 64,   /* + the victim's square */
    LG_CHOICE_PROMOTION = 128, /* + the capturing pawn's square */
};

/* How far the latest walk has come with an entry. */
enum { LG_UNSEEN, LG_ENTERED, LG_FINISHED };

/* A whole position but for its clocks, so that no two can ever be confused. */
typedef struct lg_proof_key {
    lg_bitboard planes[4];
} lg_proof_key;

typedef struct lg_proof_entry {
    lg_proof_key key;
    lg_move move;   /* LG_NO_MOVE voids the entry */
    uint16_t plies; /* to the end of a win */
    uint8_t choice;
    uint8_t mark;      /* in a verified proof, LG_FINISHED is on just what the root reaches */
    uint8_t quiet_run; /* the most that a win adds to the fifty-move clock before it is reset */
    uint8_t clock;     /* a fifty-move clock with which the entry is known to hold */
} lg_proof_entry;

struct lg_proof {
    lg_position root;
    lg_claim claim;
    lg_color prover;
    lg_basis basis;

    lg_proof_entry *entries;
    uint32_t count;
    /* Below `slot_count`, the entry's index + 1; in the bits above, some of its hash. */
    uint32_t *slots;
    uint32_t slot_count;

    bool verified;
    uint64_t size;
    int longest_quiet_run; /* of any position in a verified win */
};

lg_proof_key lg_proof_key_of(const lg_position *position);

/* Stored indexes rely on it. */
static inline uint64_t lg_proof_key_hash(const lg_proof_key *key)
{
    uint64_t hash = 0;
    for (int i = 0; i < 4; i++)
        hash = lg_mix(hash ^ key->planes[i]);
    return hash;
}

/* NULL if there is none or it is void. Pointers to entries last until the next is added. */
lg_proof_entry *lg_proof_find(const lg_proof *proof, const lg_position *position, int choice);

/* Finds an entry, or adds a void one. */
lg_proof_entry *lg_proof_touch(lg_proof *proof, const lg_position *position, int choice,
                               lg_error *error);

bool lg_proof_set(lg_proof *proof, const lg_position *position, int choice, lg_move move,
                  lg_error *error);

/* An empty proof of the same claim. */
lg_proof *lg_proof_create_like(const lg_proof *model, const lg_position *root, lg_error *error);

/* That of its stubs, or LG_NO_MOVE if it has none. Of a mixture, the leaning one. */
lg_move lg_proof_stub_move(const lg_proof *proof);

bool lg_proof_has_stubs(const lg_proof *proof);
void lg_proof_clear_marks(lg_proof *proof);
void lg_proof_swap(lg_proof *a, lg_proof *b);
bool lg_proof_require_verified(const lg_proof *proof, lg_error *error);

/* Whether the proof has a strategy for that side. */
static inline bool lg_proof_plays(const lg_proof *proof, lg_color side)
{
    return proof->claim == LG_CLAIM_DRAW || side == proof->prover;
}

static inline uint32_t lg_proof_index_of(const lg_proof *proof, const lg_proof_entry *entry)
{
    return (uint32_t)(entry - proof->entries);
}
