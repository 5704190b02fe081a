/** @file Whether a composed study is sound. */
#ifndef LARGESSE_STUDY_H
#define LARGESSE_STUDY_H

#include <largesse/coach.h>
#include <largesse/pgn.h>

typedef struct lg_study_request {
    /** The position, and the solution that the composer intends if it has any moves. */
    const lg_game *intended;
    lg_value aim;    /**< LG_WIN, or LG_DRAW for "to play and draw" */
    int64_t time_ms; /**< besides building any tablebases */
    /** May be NULL. */
    void (*on_progress)(void *context, const char *stage);
    void *context;
} lg_study_request;

/** What the moves of one position do for the side that has the aim. */
typedef struct lg_study_choice {
    lg_move_list good; /**< proved to reach the aim */
    int open;          /**< how many are proved neither to reach it nor to miss it */
} lg_study_choice;

/** A position of the main line, after the key, in which the move played is not the only way.
 * Moves that only waste time are left out. */
typedef struct lg_study_dual {
    int ply;
    lg_study_choice others;
} lg_study_dual;

/** A defence along the main line, the main one included. */
typedef struct lg_study_defence {
    int ply;
    lg_study_choice answers;
    lg_variation line; /**< the defence, and best play after it */
} lg_study_defence;

typedef struct lg_study_verdict {
    lg_value value; /**< for the side to move */
    lg_study_choice keys;
} lg_study_verdict;

typedef struct lg_study {
    lg_value aim;
    lg_study_verdict verdict;
    lg_move_verdicts first_moves; /**< the keys and the tries */
    lg_game main_line;
    struct {
        lg_study_dual *items;
        size_t count, capacity;
    } duals;
    struct {
        lg_study_defence *items;
        size_t count, capacity;
    } defences;

    bool has_intention;
    int flaw_ply;    /**< the first intended move that is proved to miss the aim, or -1 */
    lg_verdict flaw; /**< that move, and its refutation */
    int doubt_ply;   /**< the first intended move that is not settled, or -1 */

    lg_study_verdict by_rule[LG_STALEMATE_RULES];
} lg_study;

/** lg_study_destroy() follows it, whatever it returns. */
LG_API bool lg_study_check(lg_coach *coach, const lg_study_request *request, lg_study *study,
                           lg_error *error);
LG_API void lg_study_destroy(lg_study *study);

/** Exactly one first move reaches the aim, and every other is proved not to. */
LG_API bool lg_study_verdict_sound(const lg_study_verdict *verdict);

/** That, and no move of the intended solution fails. Duals are a blemish, not unsoundness. */
LG_API bool lg_study_sound(const lg_study *study);

/** Whether another stalemate rule is proved to give another value or other keys. */
LG_API bool lg_study_depends_on_stalemate(const lg_study *study);

/** What a record stipulates: its Aim tag, or else a draw if that is its result. */
LG_API lg_value lg_study_read_aim(const lg_pgn *pgn);

/** `original`, which may be NULL, lends its tags and the comments of its main line. */
LG_API lg_pgn *lg_study_to_pgn(const lg_study *study, const lg_pgn *original, lg_language language,
                               lg_error *error);

#endif
