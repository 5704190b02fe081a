#include "notation/pgn_result.h"

#include "base/error.h"
#include "notation/pgn_symbols.h"

#include <string.h>

lg_result lg_pgn_tagged_result(const lg_pgn *pgn)
{
    const char *tag = lg_pgn_get_tag(pgn, "Result");
    if (!tag)
        return LG_ONGOING;
    tag += strspn(tag, " ");
    lg_text_source text = {.bytes = (const unsigned char *)tag, .bytes_left = strlen(tag)};
    lg_result result;
    lg_match_result(&text, &result);
    lg_text_destroy(&text);
    return result;
}

/* Players may go on past a draw that nobody claimed, but not past a position with no move. */
static lg_result result_on_the_board(const lg_pgn *pgn)
{
    const lg_pgn_node *last = pgn->root;
    while (last->next)
        last = last->next;
    lg_outcome outcome = lg_position_outcome(&last->position);
    bool is_final = outcome.reason != LG_REASON_DEAD && outcome.reason != LG_REASON_FIFTY_MOVES;
    return is_final ? outcome.result : LG_ONGOING;
}

bool lg_pgn_check_result(const lg_pgn *pgn, lg_error *doubt)
{
    const char *tag = lg_pgn_get_tag(pgn, "Result"), *kept = lg_result_name(pgn->result);
    if (tag && tag[strspn(tag, " *?")] && lg_pgn_tagged_result(pgn) == LG_ONGOING)
        return lg_fail(doubt, LG_ERROR_SYNTAX, "PGN has no result \"%.40s\": it is read as %s", tag,
                       kept);
    lg_result tagged = lg_pgn_tagged_result(pgn), played = result_on_the_board(pgn);
    if (tagged != LG_ONGOING && tagged != pgn->result)
        return lg_fail(doubt, LG_ERROR_SYNTAX,
                       "the Result tag says %s, but the moves end with %s: it is read as %s",
                       lg_result_name(tagged), kept, kept);
    if (played != LG_ONGOING && pgn->result != LG_ONGOING && played != pgn->result)
        return lg_fail(doubt, LG_ERROR_ILLEGAL,
                       "the Result is given as %s, but by the rules the moves end in %s", kept,
                       lg_result_name(played));
    return true;
}
