/* The staged move picker: the TT move, good captures, the killer and quiets, bad captures. */
#include "engine/ordering.h"
#include "eval/exchange.h"

enum { ESCAPE_BONUS = 8000, CHECK_BONUS = 6000 };

typedef enum {
    PICKING_TT_MOVE,
    PICKING_GOOD_CAPTURES,
    PICKING_QUIETS,
    PICKING_BAD_CAPTURES
} picking_stage;

typedef enum { NO_QUIETS, ONLY_CHECKS, ALL_QUIETS } quiet_choice;

/* The list holds the noisy moves and then the quiet ones. Noisy ones that lose move to its front.
 */
typedef struct picker {
    picking_stage stage; /* of the move last given */
    quiet_choice quiets; /* may be narrowed at any time */
    lg_move tt_move;
    lg_bitboard checks[6]; /* where each kind of man would give check; known with the quiets */
    int rank;              /* of the move last given, if it is quiet */
    int next, total, losses;
    ranked_moves list;
} picker;

LG_INLINE bool is_noisy(const lg_position *position, lg_move move)
{
    return lg_is_capture(position, move) || lg_move_promotion(move) == LG_QUEEN;
}

/* For a noisy move. An empty destination counts as a pawn. */
LG_INLINE int gain_of(const lg_position *position, lg_move move)
{
    return lg_exchange_worth(lg_man_on(position, lg_move_to(move))) +
           lg_exchange_worth(lg_move_promotion(move));
}

/* `list.moves` must already hold `count` legal moves. The TT move counts only if it is among them.
 */
LG_INLINE void picker_begin(picker *self, int count, lg_move tt_move)
{
    self->stage = PICKING_TT_MOVE;
    self->quiets = ALL_QUIETS;
    self->tt_move = LG_NO_MOVE;
    self->rank = self->next = self->losses = 0;
    self->total = count;
    for (int i = 0; tt_move && i < count; i++)
        if (self->list.moves[i] == tt_move) {
            self->tt_move = tt_move;
            self->list.moves[i] = self->list.moves[--self->total];
            break;
        }
}

LG_INLINE lg_bitboard threats_to(frame *node)
{
    const lg_position *position = &node->position;
    if (!node->attacked)
        node->attacked = lg_attacked_by(position, !position->turn, lg_occupied(position));
    return node->attacked;
}

/* For a quiet move. Discovered checks are not seen. */
LG_INLINE bool gives_check(const picker *self, const lg_position *position, lg_move move)
{
    return lg_has(self->checks[lg_man_on(position, lg_move_from(move))], lg_move_to(move));
}

LG_INLINE void find_checks(picker *self, const lg_position *position)
{
    lg_square king = king_of(position, !position->turn);
    self->checks[LG_PAWN] = lg_pawn_attacks[!position->turn][king];
    for (int piece = LG_KNIGHT; piece <= LG_ROOK; piece++)
        self->checks[piece] = lg_piece_attacks(piece, king, lg_occupied(position));
    self->checks[LG_QUEEN] = self->checks[LG_BISHOP] | self->checks[LG_ROOK];
    self->checks[LG_KING] = 0;
}

LG_INLINE void rank_noisy_moves(picker *self, worker *searcher, const lg_position *position)
{
    ranked_moves *list = &self->list;
    list->count = 0;
    for (int i = 0; i < self->total; i++) {
        lg_move move = list->moves[i];
        if (!is_noisy(position, move))
            continue;
        int gain = gain_of(position, move);
        list->moves[i] = list->moves[list->count];
        list->moves[list->count] = move;
        list->ranks[list->count++] = 16 * gain + *capture_history(searcher, position, move);
    }
}

/* The squares on which each kind of man would be attacked by a lesser one. */
LG_INLINE void find_harriers(const lg_position *position, lg_bitboard harried[6])
{
    lg_color them = !position->turn;
    lg_bitboard by_lesser = lg_attacked_by_pawns(them, lg_men(position, them, LG_PAWN));
    harried[LG_PAWN] = harried[LG_KING] = 0;
    harried[LG_KNIGHT] = harried[LG_BISHOP] = by_lesser;
    LG_EACH_SQUARE (from, lg_men(position, them, LG_KNIGHT))
        by_lesser |= lg_knight_attacks[from];
    LG_EACH_SQUARE (from, lg_men(position, them, LG_BISHOP))
        by_lesser |= lg_bishop_attacks(from, lg_occupied(position));
    harried[LG_ROOK] = by_lesser;
    LG_EACH_SQUARE (from, lg_men(position, them, LG_ROOK))
        by_lesser |= lg_rook_attacks(from, lg_occupied(position));
    harried[LG_QUEEN] = by_lesser;
}

LG_INLINE void drop_all_but_checks(picker *self, const lg_position *position)
{
    int kept = self->list.count;
    for (int i = kept; i < self->total; i++) {
        lg_move move = self->list.moves[kept] = self->list.moves[i];
        kept += gives_check(self, position, move);
    }
    self->total = kept;
}

LG_INLINE void rank_quiet_moves(picker *self, worker *searcher, frame *node)
{
    const lg_position *position = &node->position;
    ranked_moves *list = &self->list;
    find_checks(self, position);
    if (self->quiets == ONLY_CHECKS)
        drop_all_but_checks(self, position);
    if (list->count == self->total)
        return;
    lg_bitboard attacked = threats_to(node), harried[6];
    find_harriers(position, harried);
    for (; list->count < self->total; list->count++) {
        lg_move move = list->moves[list->count];
        lg_square from = lg_move_from(move), to = lg_move_to(move);
        lg_piece man = lg_man_on(position, from);
        int rank = quiet_history(searcher, node, attacked, move) +
                   ESCAPE_BONUS * (lg_has(harried[man], from) - lg_has(harried[man], to)) +
                   CHECK_BONUS * lg_has(self->checks[man] & ~attacked, to);
        list->ranks[list->count] = move == node->killer ? RANK_KILLER : rank;
    }
}

/* LG_NO_MOVE when none is left. */
LG_INLINE lg_move picker_next(picker *self, worker *searcher, frame *node)
{
    ranked_moves *list = &self->list;
    if (self->stage == PICKING_TT_MOVE) {
        lg_move tt_move = self->tt_move;
        self->tt_move = LG_NO_MOVE;
        if (tt_move)
            return tt_move;
        rank_noisy_moves(self, searcher, &node->position);
        self->stage = PICKING_GOOD_CAPTURES;
    }
    if (self->stage == PICKING_GOOD_CAPTURES) {
        while (self->next < list->count) {
            lg_move move = pick_move(list, self->next++);
            if (lg_exchange_reaches(&node->position, move, -30))
                return move;
            list->moves[self->losses++] = move;
        }
        if (self->quiets != NO_QUIETS)
            rank_quiet_moves(self, searcher, node);
        self->stage = PICKING_QUIETS;
    }
    if (self->stage == PICKING_QUIETS) {
        while (self->quiets != NO_QUIETS && self->next < list->count) {
            lg_move move =
                self->quiets == ALL_QUIETS ? pick_move(list, self->next) : list->moves[self->next];
            self->rank = list->ranks[self->next++];
            if (self->quiets == ALL_QUIETS || gives_check(self, &node->position, move))
                return move;
        }
        self->rank = self->next = 0;
        self->stage = PICKING_BAD_CAPTURES;
    }
    return self->next < self->losses ? list->moves[self->next++] : LG_NO_MOVE;
}
