/** @file Tablebases: perfect antichess with up to four men, and five on request. */
#ifndef LARGESSE_TABLES_H
#define LARGESSE_TABLES_H

#include <largesse/position.h>

/**
 * The tablebases of one stalemate rule. Every function but lg_tables_close() may be called from
 * many threads at once; a tablebase that one thread builds is seen by the others as soon as it is
 * whole.
 */
typedef struct lg_tables lg_tables;

enum {
    LG_TABLES_SMALL_MEN = 3, /**< all of these build in under a second: never ask first */
    LG_TABLES_MAX_MEN = 5,
};

enum { LG_TABLES_DTM_MEN = 4 };

/** A value for the side to move, with the fifty-move clock at zero. */
typedef enum lg_wdl {
    LG_WDL_LOSS = -2,
    LG_WDL_SAVED_LOSS = -1, /**< drawn, but lost if there were no fifty-move rule */
    LG_WDL_DRAW = 0,
    LG_WDL_SPOILED_WIN = 1, /**< drawn, but won if there were no fifty-move rule */
    LG_WDL_WIN = 2,
    LG_WDL_ABSENT = 3, /**< no tablebase covers the position */
} lg_wdl;

/** Every member may be left zeroed. */
typedef struct lg_tables_options {
    lg_stalemate stalemate;
    /** The data folder; files go in its `tables/<rule>/`. With NULL, tablebases live in memory. */
    const char *folder;
    int threads;     /**< for building and verifying; 0 for every core */
    size_t cache_mb; /**< the most that unpacked blocks may take, as they are used; 0 for 1024 */
    /** Hears, on any thread, of a damaged file or of a folder that cannot be written. */
    void (*on_warning)(void *context, const char *message);
    void *context;
} lg_tables_options;

/** Instant: files are opened when they are first needed. */
LG_API lg_tables *lg_tables_open(const lg_tables_options *options, lg_error *error);
LG_API void lg_tables_close(lg_tables *tables);

/**
 * Whether the position is played by these tablebases' rules and has few enough men, built or not.
 * Never in Take Me, Codrus or chess, under another stalemate rule, or with a castling right.
 */
LG_API bool lg_tables_apply(const lg_tables *tables, const lg_position *position);

/**
 * The probe for the inside of a search. It ignores the position's clock, so it is exact right after
 * a capture or pawn move. It builds nothing: the answer is LG_WDL_ABSENT when `tables` is NULL, the
 * tablebases do not apply, there are more than `max_men` men, or a tablebase is missing or damaged.
 */
LG_API lg_wdl lg_tables_wdl(lg_tables *tables, const lg_position *position, int max_men);

typedef struct lg_ending {
    lg_wdl wdl; /**< ignores the position's clock */
    /**
     * Plies to the next capture, pawn move or end, the winner hurrying and the loser delaying.
     * Signed like `wdl`; 0 in a draw, and when the game is over. It is beyond ±100 exactly when
     * `wdl` is ±1: 100 is added where it is a later run of quiet moves that is too long.
     */
    int dtz;
    lg_value value; /**< respects the position's clock */
} lg_ending;

typedef struct lg_ending_move {
    lg_move move;
    lg_ending ending; /**< for the side that makes the move; `dtz` counts the move itself */
} lg_ending_move;

/** Best first. Always playing the first move wins every won ending within the fifty-move rule. */
typedef struct lg_ending_moves {
    int count;
    lg_ending_move moves[LG_MAX_MOVES];
} lg_ending_moves;

/**
 * The full probe; `moves` may be NULL. It builds nothing, and fails with LG_ERROR_UNSUPPORTED when
 * the tablebases do not apply or one is missing. A successful lg_tables_prepare() covers that
 * position and any that play can reach from it.
 */
LG_API bool lg_tables_probe(lg_tables *tables, const lg_position *position, lg_ending *ending,
                            lg_ending_moves *moves, lg_error *error);

/** How many of each man the sides have. A class and its colour-reversed twin share one tablebase.
 */
typedef struct lg_material {
    uint8_t count[2][6]; /**< by lg_color, then lg_piece */
} lg_material;

LG_API lg_material lg_material_of(const lg_position *position);

/** Names read "KRvNP": White's men, a "v", then Black's. Two to five men, some on each side. */
LG_API bool lg_material_from_name(const char *name, lg_material *material, lg_error *error);

/** Every member may be left zeroed, and so may the pointer to them all. */
typedef struct lg_tables_hooks {
    /** Called after each tablebase, on one thread at a time; never when there is nothing to do. */
    void (*on_progress)(void *context, const char *material, int done, int total);
    void *context;
    lg_cancel cancel;
} lg_tables_hooks;

/**
 * Builds whichever are missing or damaged of one class and those that it can turn into. Tablebases
 * that are finished stay, so a call that was cancelled or killed resumes. Where the folder cannot
 * be written, they are kept in memory. Once it has succeeded, calling it again costs almost
 * nothing.
 */
LG_API bool lg_tables_build(lg_tables *tables, lg_material material, const lg_tables_hooks *hooks,
                            lg_error *error);

/** lg_tables_build() for a position's class. It fails where the tablebases do not apply. */
LG_API bool lg_tables_prepare(lg_tables *tables, const lg_position *position,
                              const lg_tables_hooks *hooks, lg_error *error);

/** lg_tables_build() for every class of up to `men` men. Five take tens of gigabytes. */
LG_API bool lg_tables_build_all(lg_tables *tables, int men, const lg_tables_hooks *hooks,
                                lg_error *error);

/** lg_tables_build(), and then the distances to the end of the game, for up to four men. */
LG_API bool lg_tables_build_dtm(lg_tables *tables, lg_material material,
                                const lg_tables_hooks *hooks, lg_error *error);

/**
 * The plies to the end of the game, with the winner hurrying, the loser delaying and no fifty-move
 * rule. Signed like `wdl`; 0 in a draw, and when the game is over. It builds nothing, and is false
 * if that distance is not built.
 */
LG_API bool lg_tables_dtm(lg_tables *tables, const lg_position *position, int *dtm);

/**
 * Checks that each position of a stored tablebase has the value and distance that its successors
 * give it, by the rules' own move generator. With `samples` above zero, only that many are checked.
 * A tablebase that fails is removed, and lg_tables_build() replaces it.
 */
LG_API bool lg_tables_verify(lg_tables *tables, lg_material material, uint64_t samples,
                             const lg_tables_hooks *hooks, lg_error *error);

/** What a value is worth right after a capture or pawn move. */
static inline lg_value lg_value_of_wdl(lg_wdl wdl)
{
    return wdl == LG_WDL_ABSENT ? LG_UNKNOWN : (lg_value)(wdl / 2);
}

#endif
