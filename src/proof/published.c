/* Results that others have published. Largesse shows them as such, and never relies on them. */
#include "base/compiler.h"

#include <largesse/book.h>
#include <largesse/fen.h>

typedef struct claim {
    const char *line[4]; /* the refutation, as far as it is given */
    lg_color winner;
    const char *source;
} claim;

#define WATKINS_PAGE "http://magma.maths.usyd.edu.au/~watkins/LOSING_CHESS/"

static const char watkins[] = "Mark Watkins, 2016: " WATKINS_PAGE;
static const char earlier[] = "the losing first moves collected by Mark Watkins: " WATKINS_PAGE;
static const char steenhuis[] = "Klaas Steenhuis, 2015: http://jsbeasley.co.uk/losinga3e6.htm";
static const char wikipedia[] =
    "as reported by Wikipedia: https://en.wikipedia.org/wiki/Losing_chess";

static const claim claims[] = {
    {{"e2e3"}, LG_WHITE, watkins},
    {{"e2e4"}, LG_BLACK, earlier},
    {{"d2d4"}, LG_BLACK, earlier},
    {{"d2d3"}, LG_BLACK, earlier},
    {{"b1c3", "d7d5"}, LG_BLACK, earlier},
    {{"g1f3", "e7e5"}, LG_BLACK, earlier},
    {{"f2f4", "e7e5"}, LG_BLACK, earlier},
    {{"h2h4", "g7g5"}, LG_BLACK, earlier},
    {{"b2b4", "c7c5", "b4c5", "a7a5"}, LG_BLACK, earlier},
    {{"h2h3", "g8h6"}, LG_BLACK, earlier},
    {{"a2a3", "e7e6"}, LG_BLACK, steenhuis},
    {{"c2c3"}, LG_BLACK, wikipedia},
    {{"f2f3"}, LG_BLACK, wikipedia},
};

static bool follows_by_one_move(const lg_position *before, const lg_position *position)
{
    lg_move_list moves;
    lg_legal_moves(before, &moves);
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *before;
        lg_play(&after, moves.moves[i]);
        if (lg_position_same(&after, position))
            return true;
    }
    return false;
}

/* A claim speaks of its line, and of every move that the loser could make on the way. */
static bool speaks_of(const claim *published, const lg_position *position)
{
    lg_position reached = lg_position_start(position->rules);
    if (published->winner == LG_WHITE && lg_position_same(&reached, position))
        return true;
    for (int ply = 0; ply < LG_COUNT_OF(published->line) && published->line[ply]; ply++) {
        lg_move move;
        if (!lg_move_from_uci(&reached, published->line[ply], &move, NULL))
            return false;
        lg_play(&reached, move);
        if (lg_position_same(&reached, position) ||
            (reached.turn != published->winner && follows_by_one_move(&reached, position)))
            return true;
    }
    return false;
}

const char *lg_book_published(const lg_position *position, lg_value *value)
{
    *value = LG_UNKNOWN;
    if (position->rules.variant != LG_ANTICHESS || position->rules.stalemate != LG_STALEMATE_WIN)
        return NULL;
    for (int i = 0; i < LG_COUNT_OF(claims); i++) {
        if (speaks_of(&claims[i], position)) {
            *value = position->turn == claims[i].winner ? LG_WIN : LG_LOSS;
            return claims[i].source;
        }
    }
    return NULL;
}
