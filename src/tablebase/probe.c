/*
 * Files hold only positions with no capture, and distances only for losses. A capture is played
 * out here, which also settles en passant, and a win is one ply longer than its quickest loss.
 */
#include "tablebase/probe.h"

#include "base/error.h"
#include "rules/outcome.h"
#include "rules/variant.h"
#include "tablebase/canonical.h"
#include "tablebase/registry.h"

#include <stdlib.h>

/* Why the tablebases do not apply, or NULL. */
LG_INLINE const char *obstacle(const lg_tables *tables, const lg_position *position)
{
    if (!lg_is_plain_antichess(position->rules.variant))
        return "endgame tables cover antichess, giveaway and suicide only";
    if (position->castling)
        return "endgame tables do not cover a position with a castling right";
    if (position->rules.stalemate != tables->options.stalemate)
        return "these endgame tables are for another stalemate rule";
    return NULL;
}

/* Cheaper than counting, where the processor may have no instruction for that. */
LG_INLINE bool has_at_most(const lg_position *position, int men)
{
    lg_bitboard occupied = lg_occupied(position);
    for (int i = 0; i < LG_TABLES_MAX_MEN; i++)
        occupied &= occupied - (i < men);
    return !occupied;
}

bool lg_tables_apply(const lg_tables *tables, const lg_position *position)
{
    return tables && has_at_most(position, LG_TABLES_MAX_MEN) && !obstacle(tables, position);
}

bool lg_tables_check(const lg_tables *tables, const lg_position *position, lg_error *error)
{
    const char *reason = tables ? obstacle(tables, position) : "there are no endgame tables";
    if (reason)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "%s", reason);
    return has_at_most(position, LG_TABLES_MAX_MEN) ||
           lg_fail(error, LG_ERROR_UNSUPPORTED, "the position has %d men, and tables at most %d",
                   lg_count_men(position), LG_TABLES_MAX_MEN);
}

lg_address lg_address_of(lg_tables *tables, const lg_position *position)
{
    lg_class key = lg_class_of(position);
    bool reversed = lg_class_is_reversed(key, position->turn);
    lg_address address = {lg_registry_table(tables, lg_class_stored(key)),
                          position->turn ^ reversed, 0};
    if (!address.table)
        return address;
    const lg_layout *layout = &address.table->layout;
    lg_placement at = {{0}};
    lg_bitboard unplaced = lg_occupied(position);
    for (int i = 0; i < layout->men; i++) {
        lg_man man = layout->man[i];
        lg_square square = lg_first(lg_men(position, man.color ^ reversed, man.piece) & unplaced);
        unplaced ^= lg_bit(square);
        at.of[i] = lg_relative(reversed, square);
    }
    address.index = lg_canonical_index(layout, &at);
    return address;
}

/* Reads on from a word of the stream that begins at page `start`. */
LG_INLINE bool read_words(lg_tables *tables, lg_tb_file *table, uint32_t start, uint32_t word,
                          uint32_t count, uint64_t *words)
{
    if (LG_LIKELY(lg_cache_read(&tables->cache, table, start + word / LG_PAGE_WORDS,
                                word % LG_PAGE_WORDS, count, words)))
        return true;
    lg_registry_condemn(tables, table);
    return false;
}

static lg_wdl stored_wdl(lg_tables *tables, lg_address address)
{
    if (!address.table)
        return LG_WDL_ABSENT;
    /* All three at once, so that their cache misses overlap. */
    int bits[LG_PLANES];
    for (int plane = 0; plane < LG_PLANES; plane++) {
        uint32_t start = lg_plane_start(&address.table->layout, address.side, plane);
        uint64_t word;
        if (!read_words(tables, address.table, start, address.index / 64, 1, &word))
            return LG_WDL_ABSENT;
        bits[plane] = (int)(word >> address.index % 64 & 1);
    }
    return (bits[LG_PLANE_LOSES] ? -1 : bits[LG_PLANE_WINS]) * (2 - bits[LG_PLANE_SPOILED]);
}

LG_INLINE bool is_over(const lg_position *position)
{
    return !position->by_color[LG_WHITE] || !position->by_color[LG_BLACK];
}

static lg_wdl wdl_of(lg_tables *tables, const lg_position *position)
{
    if (is_over(position))
        return position->by_color[position->turn] ? LG_WDL_LOSS : LG_WDL_WIN;
    lg_move captures[LG_MAX_MOVES];
    int count = tables->movegen->captures(position, captures);
    if (count == 0)
        return stored_wdl(tables, lg_address_of(tables, position));
    int best = LG_WDL_LOSS;
    if (!lg_several(position->by_color[!position->turn]))
        return best;
    for (int i = 0; i < count && best != LG_WDL_WIN; i++) {
        lg_position next;
        tables->movegen->play(position, captures[i], &next);
        lg_wdl reply = wdl_of(tables, &next);
        if (reply == LG_WDL_ABSENT)
            return reply;
        best = lg_max(best, -reply);
    }
    return best;
}

lg_wdl lg_tables_wdl(lg_tables *tables, const lg_position *position, int max_men)
{
    if (!tables || !has_at_most(position, max_men) || obstacle(tables, position))
        return LG_WDL_ABSENT;
    return wdl_of(tables, position);
}

/* `plies` leaves out the hundred that a spoiled win or saved loss starts from. */
static lg_tb_score score_from(lg_wdl wdl, int plies)
{
    if (wdl == LG_WDL_ABSENT)
        return LG_TB_SCORE_ABSENT;
    return lg_tb_score_in(wdl, plies + (abs(wdl) == 1 ? LG_FIFTY_MOVES : 0));
}

static lg_tb_score stored_loss(lg_tables *tables, lg_address address, lg_wdl wdl)
{
    lg_tb_file *table = address.table;
    const lg_layout *layout = &table->layout;
    uint32_t word = address.index / 64, before = word % LG_TALLY_WORDS;
    uint64_t losses[LG_TALLY_WORDS];
    if (!read_words(tables, table, lg_plane_start(layout, address.side, LG_PLANE_LOSES),
                    word - before, before + 1, losses))
        return LG_TB_SCORE_ABSENT;
    losses[before] &= lg_bit((lg_square)(address.index % 64)) - 1;
    uint32_t rank = table->tallies[address.side * lg_side_tallies(layout) + word / LG_TALLY_WORDS];
    for (uint32_t i = 0; i <= before; i++)
        rank += losses[i] ? (uint32_t)lg_count(losses[i]) : 0;
    if (rank >= table->header->losses) {
        lg_registry_condemn(tables, table);
        return LG_TB_SCORE_ABSENT;
    }
    uint64_t distances;
    if (!read_words(tables, table, lg_distances_start(layout), rank / 8, 1, &distances))
        return LG_TB_SCORE_ABSENT;
    return score_from(wdl, (uint8_t)(distances >> rank % 8 * 8));
}

lg_tb_score lg_tb_score_of_exit(lg_tables *tables, const lg_position *next)
{
    lg_wdl wdl = wdl_of(tables, next);
    return score_from(wdl == LG_WDL_ABSENT ? wdl : -wdl, 1);
}

static lg_tb_score quickest_win(lg_tables *tables, const lg_position *position, lg_wdl wdl)
{
    lg_move moves[LG_MAX_MOVES];
    int count = tables->movegen->moves(position, moves);
    /* The plane's word for it stands if no move bears it out, for the verifier to catch. */
    lg_tb_score best = count ? 1 : LG_TB_SCORE_NOW;
    for (int i = 0; i < count && best < score_from(wdl, 1); i++) {
        lg_position next;
        tables->movegen->play(position, moves[i], &next);
        lg_tb_score score = lg_tb_score_of_exit(tables, &next);
        if (score == LG_TB_SCORE_ABSENT)
            return score;
        if (score > 0 && next.halfmove_clock)
            score = lg_tb_score_backed_up(lg_tb_score_of(tables, &next));
        best = lg_max(best, score);
    }
    return best;
}

lg_tb_score lg_tb_score_of(lg_tables *tables, const lg_position *position)
{
    lg_move captures[LG_MAX_MOVES];
    if (is_over(position))
        return score_from(wdl_of(tables, position), 0);
    if (tables->movegen->captures(position, captures))
        return score_from(wdl_of(tables, position), 1);
    lg_address address = lg_address_of(tables, position);
    lg_wdl wdl = stored_wdl(tables, address);
    if (wdl == LG_WDL_ABSENT || wdl == LG_WDL_DRAW)
        return score_from(wdl, 0);
    return wdl < 0 ? stored_loss(tables, address, wdl) : quickest_win(tables, position, wdl);
}

lg_ending lg_ending_of(lg_tb_score score, int halfmove_clock)
{
    int sign = (score > 0) - (score < 0), plies = lg_tb_score_plies(score);
    bool in_time = plies == 0 || halfmove_clock + plies <= LG_FIFTY_MOVES;
    return (lg_ending){plies > LG_FIFTY_MOVES ? sign : 2 * sign, sign * plies,
                       in_time ? sign : LG_DRAW};
}

/* Of equal moves, the better is the one whose sequel is quicker to win or slower to lose. */
static bool rank_moves(lg_tables *tables, const lg_position *position, lg_ending_moves *ranked)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    int ranks[LG_MAX_MOVES];
    for (ranked->count = 0; ranked->count < legal.count; ranked->count++) {
        lg_move move = legal.moves[ranked->count];
        lg_position next;
        tables->movegen->play(position, move, &next);
        lg_tb_score sequel = lg_tb_score_of(tables, &next);
        lg_tb_score score = next.halfmove_clock ? lg_tb_score_backed_up(sequel)
                                                : lg_tb_score_of_exit(tables, &next);
        if (sequel == LG_TB_SCORE_ABSENT || score == LG_TB_SCORE_ABSENT)
            return false;
        int rank = score * 2 * LG_TB_SCORE_ABSENT - sequel, place = ranked->count;
        for (; place > 0 && ranks[place - 1] < rank; place--) {
            ranks[place] = ranks[place - 1];
            ranked->moves[place] = ranked->moves[place - 1];
        }
        ranks[place] = rank;
        ranked->moves[place] =
            (lg_ending_move){move, lg_ending_of(score, position->halfmove_clock)};
    }
    return true;
}

bool lg_tables_probe(lg_tables *tables, const lg_position *position, lg_ending *ending,
                     lg_ending_moves *moves, lg_error *error)
{
    if (!lg_tables_check(tables, position, error))
        return false;
    lg_tb_score score = lg_tb_score_of(tables, position);
    if (score != LG_TB_SCORE_ABSENT && (!moves || rank_moves(tables, position, moves))) {
        *ending = lg_ending_of(score, position->halfmove_clock);
        return true;
    }
    char name[LG_CLASS_NAME_SIZE];
    return lg_fail(error, LG_ERROR_UNSUPPORTED, "the table %s, or one that it needs, is missing",
                   lg_class_name(lg_class_stored(lg_class_of(position)), name));
}
