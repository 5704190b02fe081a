#include "notation/pgn_prose.h"

#include "notation/move_pattern.h"

static bool is_move(const lg_chunk *chunk, int index)
{
    return lg_chunk_has(chunk, index, LG_TOKEN_WORD) &&
           lg_looks_like_move(lg_chunk_text(chunk, index));
}

static bool is_number(const lg_chunk *chunk, int index, int number)
{
    return lg_chunk_has(chunk, index, LG_TOKEN_NUMBER) && chunk->tokens[index].number == number;
}

/* "1. e4" or "e4 e5" where a line starts, or "1. e4 e5 2." anywhere. */
static bool begins_moves(const lg_chunk *chunk, int index)
{
    if (is_number(chunk, index, 1) && is_number(chunk, index + 3, 2) &&
        (is_move(chunk, index + 1) || is_move(chunk, index + 2)))
        return true;
    if (index > 0 && !chunk->tokens[index].line_ends &&
        !lg_chunk_has(chunk, index - 1, LG_TOKEN_COMMENT))
        return false;
    if (lg_chunk_has(chunk, index, LG_TOKEN_NUMBER))
        return is_move(chunk, index + 1) || is_move(chunk, index + 2);
    return is_move(chunk, index) &&
           (is_move(chunk, index + 1) || !lg_chunk_has(chunk, index + 1, LG_TOKEN_WORD));
}

/* Where a game with no tags begins among prose; `count` if it is all prose. */
static int find_moves(const lg_chunk *chunk)
{
    int first = 0;
    while (first < chunk->count && !begins_moves(chunk, first) &&
           !lg_chunk_has(chunk, first, LG_TOKEN_CUT_COMMENT))
        first++;
    while (first < chunk->count && lg_chunk_has(chunk, first - 1, LG_TOKEN_COMMENT))
        first--;
    return first;
}

static bool ends_with_result(const lg_chunk *chunk)
{
    int last = chunk->count - 1;
    while (lg_chunk_has(chunk, last, LG_TOKEN_COMMENT))
        last--;
    return lg_chunk_has(chunk, last, LG_TOKEN_RESULT);
}

/* A heading such as "1. e3 wins!" has a word that is no move and no result, and tags follow it. */
static bool is_heading(const lg_chunk *chunk, int first)
{
    if (!chunk->holding || chunk->held.kind != LG_TOKEN_TAG || ends_with_result(chunk))
        return false;
    bool wordy = first > 0 && first < chunk->count && !chunk->tokens[first].line_ends;
    for (int i = first; i < chunk->count; i++)
        wordy |= lg_chunk_has(chunk, i, LG_TOKEN_WORD) && !is_move(chunk, i);
    return wordy;
}

int lg_length_of_prose(const lg_chunk *chunk)
{
    int first = find_moves(chunk);
    return is_heading(chunk, first) ? chunk->count : first;
}
