/* A twin: a study's position with a small change. */
#include "base/error.h"
#include "notation/problem_scan.h"
#include "rules/bitboard.h"
#include "rules/names.h"

#include <string.h>

/* Where each square goes: its file and rank are swapped, then mirrored, then shifted. */
typedef struct mapping {
    bool swaps, mirrors_files, mirrors_ranks;
    int files, ranks;
} mapping;

static bool map_men(lg_setup *setup, mapping map, lg_error *error)
{
    for (int kind = 0; kind < 2 * LG_NO_PIECE; kind++) {
        lg_bitboard *men = &setup->men[kind / LG_NO_PIECE][kind % LG_NO_PIECE], mapped = 0;
        LG_EACH_SQUARE (square, *men) {
            int file = map.swaps ? lg_rank_of(square) : lg_file_of(square);
            int rank = map.swaps ? lg_file_of(square) : lg_rank_of(square);
            file = (map.mirrors_files ? 7 - file : file) + map.files;
            rank = (map.mirrors_ranks ? 7 - rank : rank) + map.ranks;
            if ((file | rank) & ~7)
                return lg_fail(error, LG_ERROR_ILLEGAL, "the man on %s leaves the board",
                               lg_square_name(square));
            mapped |= lg_bit(lg_square_at(file, rank));
        }
        *men = mapped;
    }
    return true;
}

/* Anticlockwise, as problemists turn the board. */
static bool rotate(lg_scan *scan, lg_setup *setup, lg_error *error)
{
    if (lg_scan_word(scan, "90"))
        return map_men(setup, (mapping){.swaps = true, .mirrors_files = true}, error);
    if (lg_scan_word(scan, "180"))
        return map_men(setup, (mapping){.mirrors_files = true, .mirrors_ranks = true}, error);
    if (lg_scan_word(scan, "270"))
        return map_men(setup, (mapping){.swaps = true, .mirrors_ranks = true}, error);
    return lg_scan_fail(scan, "90, 180 or 270", error);
}

static bool scan_arrow(lg_scan *scan) { return lg_scan_word(scan, "-->|->|==>|=>|-|>|to"); }

static bool shift(lg_scan *scan, lg_setup *setup, lg_error *error)
{
    lg_square from, to;
    bool has_origin = lg_scan_square(scan, &from);
    lg_scan_past(scan, " ");
    scan_arrow(scan);
    if (!has_origin || !lg_scan_square(scan, &to))
        return lg_scan_fail(scan, "two squares, as in shift a1-b1,", error);
    return map_men(setup,
                   (mapping){.files = lg_file_of(to) - lg_file_of(from),
                             .ranks = lg_rank_of(to) - lg_rank_of(from)},
                   error);
}

static void put(lg_setup *setup, lg_square square, lg_written_man man)
{
    lg_written_man old = lg_setup_man(setup, square);
    if (old.piece != LG_NO_PIECE)
        setup->men[old.color][old.piece] ^= lg_bit(square);
    if (man.piece != LG_NO_PIECE)
        setup->men[man.color][man.piece] |= lg_bit(square);
}

/* Takes off the man that is named, who must be there. */
static bool lift(lg_setup *setup, lg_square square, lg_written_man *man, lg_error *error)
{
    lg_written_man there = lg_setup_man(setup, square);
    if (there.piece == LG_NO_PIECE || (man->piece != LG_NO_PIECE && man->piece != there.piece) ||
        (man->color != LG_NO_COLOR && man->color != there.color))
        return lg_fail(error, LG_ERROR_ILLEGAL, "there is no such man on %s",
                       lg_square_name(square));
    put(setup, square, (lg_written_man){LG_NO_COLOR, LG_NO_PIECE});
    *man = there;
    return true;
}

static bool move_man(lg_scan *scan, lg_setup *setup, lg_written_man man, lg_square from,
                     bool exchanges, lg_error *error)
{
    lg_written_man other;
    lg_square to;
    if (!lg_scan_man(scan, &other, &to))
        return lg_scan_fail(scan, "a square", error);
    if (!lift(setup, from, &man, error) || (exchanges && !lift(setup, to, &other, error)))
        return false;
    if (exchanges)
        put(setup, from, other);
    put(setup, to, man);
    return true;
}

static bool change_man(lg_scan *scan, lg_setup *setup, lg_error *error)
{
    lg_written_man man;
    lg_square square;
    bool removes = lg_scan_word(scan, "-|remove");
    if (!removes)
        lg_scan_word(scan, "+|add|move");
    if (!lg_scan_man(scan, &man, &square))
        return lg_scan_fail(scan, "a change such as Kb1-c2, +wPa2, -a2 or rotate 90", error);
    lg_scan_past(scan, " ");
    if (removes)
        return lift(setup, square, &man, error);
    bool exchanges = lg_scan_word(scan, "<-->|<->|<>");
    if (exchanges || scan_arrow(scan))
        return move_man(scan, setup, man, square, exchanges, error);
    if (man.color == LG_NO_COLOR)
        return lg_fail(error, LG_ERROR_SYNTAX, "the new man on %s needs his colour, as in wPa2",
                       lg_square_name(square));
    put(setup, square, man);
    return true;
}

static bool change(lg_scan *scan, lg_setup *setup, lg_error *error)
{
    if (lg_scan_word(scan, "rotate"))
        return rotate(scan, setup, error);
    if (lg_scan_word(scan, "mirror"))
        return map_men(setup, (mapping){.mirrors_files = true}, error);
    if (lg_scan_word(scan, "shift"))
        return shift(scan, setup, error);
    lg_color color;
    if (!lg_scan_color(scan, &color))
        return change_man(scan, setup, error);
    setup->turn = color;
    return lg_scan_turn(scan) || lg_scan_fail(scan, "\"to play\"", error);
}

bool lg_setup_apply_twin(lg_setup *setup, const char *text, lg_language language, lg_error *error)
{
    lg_scan scan;
    if (!lg_scan_begin(&scan, text, language, error))
        return false;
    setup->en_passant = LG_NO_SQUARE;
    lg_scan_past(&scan, " ");
    if (scan.at[0] && scan.at[1] == ')') /* its letter: "b) " */
        scan.at += 2;
    lg_scan_past(&scan, " ");
    do {
        if (!change(&scan, setup, error))
            return false;
        lg_scan_past(&scan, " ,");
    } while (*scan.at);
    return true;
}
