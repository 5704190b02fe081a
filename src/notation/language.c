#include "notation/language.h"

#include "base/compiler.h"
#include "rules/names.h"

static const char *const codes[] = {"en", "it", "no", "figurine"};

static const char symbols[][LG_NO_PIECE][4] = {
    [LG_ENGLISH] = {"P", "N", "B", "R", "Q", "K"},
    [LG_ITALIAN] = {"P", "C", "A", "T", "D", "R"},
    [LG_NORWEGIAN] = {"", "S", "L", "T", "D", "K"},
    [LG_FIGURINES] = {"♙", "♘", "♗", "♖", "♕", "♔"},
};

/* Unicode lists White's men and then Black's, from the king down. */
enum { WHITE_KING_FIGURINE = 0x2654, BLACK_PAWN_FIGURINE = 0x265F };

const char *lg_language_name(lg_language language) { return codes[language]; }

bool lg_language_from_name(const char *name, lg_language *language, lg_error *error)
{
    int index = lg_find_name("language", name, codes, LG_COUNT_OF(codes), error);
    if (index >= 0)
        *language = (lg_language)index;
    return index >= 0;
}

const char *lg_language_in_words(lg_language language)
{
    return language == LG_ITALIAN ? "Italian" : language == LG_NORWEGIAN ? "Norwegian" : "English";
}

const char *lg_piece_symbol(lg_piece piece, lg_language language)
{
    return symbols[language][piece];
}

uint32_t lg_figurine(lg_color color, lg_piece piece)
{
    return WHITE_KING_FIGURINE + color * LG_NO_PIECE + LG_KING - piece;
}

lg_piece lg_piece_of_symbol(uint32_t symbol, lg_language language)
{
    if (symbol >= WHITE_KING_FIGURINE && symbol <= BLACK_PAWN_FIGURINE)
        return (lg_piece)(LG_KING - (symbol - WHITE_KING_FIGURINE) % LG_NO_PIECE);
    if (language == LG_FIGURINES)
        language = LG_ENGLISH;
    for (lg_piece piece = LG_PAWN; symbol && piece <= LG_KING; piece++)
        if ((unsigned char)symbols[language][piece][0] == symbol)
            return piece;
    return LG_NO_PIECE;
}
