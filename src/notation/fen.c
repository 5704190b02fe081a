#include "base/error.h"
#include "rules/bitboard.h"
#include "rules/names.h"

#include <largesse/fen.h>

#include <stdio.h>
#include <string.h>

enum { MIN_FIELDS = 4, MAX_FIELDS = 6, MAX_CLOCK = UINT16_MAX };

static const char man_letters[] = "PNBRQKpnbrqk";
static const char castling_letters[] = "KQkq";
static const char rook_files[] = "ABCDEFGHabcdefgh";

typedef struct {
    const char *text;
    int length;
} field;

#define refuse(error, ...) lg_fail(error, LG_ERROR_SYNTAX, "FEN" __VA_ARGS__)

/* The length of the space at `text`, if any: web pages paste no-break spaces. */
static int space_at(const char *text)
{
    if (*text && strchr(" \t\r\n", *text))
        return 1;
    return strncmp(text, "\u00A0", 2) == 0 ? 2 : 0;
}

/* Counts at most one field too many. A FEN that was copied from EPD ends at a semicolon. */
static int split(const char *text, field fields[MAX_FIELDS + 1])
{
    int count = 0;
    while (count <= MAX_FIELDS) {
        while (space_at(text))
            text += space_at(text);
        if (!*text || *text == ';')
            break;
        const char *start = text;
        while (*text && *text != ';' && !space_at(text) && text - start < LG_FEN_SIZE)
            text++;
        fields[count++] = (field){start, (int)(text - start)};
    }
    return count;
}

static bool is_one_of(field word, const char *letters)
{
    return word.length == 1 && strchr(letters, word.text[0]);
}

static bool check_rank_width(int rank, int squares, lg_error *error)
{
    static const char *const words[] = {"no",   "one", "two",   "three", "four",
                                        "five", "six", "seven", "eight", "nine"};
    if (squares == 8)
        return true;
    if (squares >= LG_COUNT_OF(words))
        return refuse(error, ", rank %d: %d squares", rank + 1, squares);
    return refuse(error, ", rank %d: %s square%s", rank + 1, words[squares],
                  squares == 1 ? "" : "s");
}

static bool read_board(lg_setup *setup, field board, lg_error *error)
{
    int rank = 7, file = 0;
    for (int i = 0; i < board.length; i++) {
        char letter = board.text[i];
        const char *man = strchr(man_letters, letter);
        if (letter == '/') {
            if (!check_rank_width(rank, file, error))
                return false;
            if (rank-- == 0)
                return refuse(error, ": more than eight ranks");
            file = 0;
        } else if (letter >= '1' && letter <= '9') {
            file += letter - '0';
        } else if (man) {
            int index = (int)(man - man_letters);
            if (file < 8)
                setup->men[index / 6][index % 6] |= lg_bit(lg_square_at(file, rank));
            file++;
        } else if (letter > ' ' && letter <= '~') {
            return refuse(error, ", rank %d: '%c' is not a piece", rank + 1, letter);
        } else {
            return refuse(error, ", rank %d: the byte %02X is not a piece", rank + 1,
                          (unsigned char)letter);
        }
    }
    if (rank > 0)
        return refuse(error, ": only %d of the eight ranks", 8 - rank);
    return check_rank_width(rank, file, error);
}

static bool read_turn(lg_setup *setup, field turn, lg_error *error)
{
    setup->turn = is_one_of(turn, "bB") ? LG_BLACK : LG_WHITE;
    return is_one_of(turn, "wWbB") || refuse(error, ", field 2: the turn must be w or b");
}

/* Chess960 names each castling rook by its file. */
static void name_castling_rook(lg_setup *setup, lg_color color, int file)
{
    lg_bitboard rook = lg_bit(lg_relative(color, file));
    bool is_short = setup->men[color][LG_KING] & lg_relative_rank(color, 0) & (rook - 1);
    setup->chess960 = true;
    setup->castling_rooks |= rook;
    setup->castling |= (is_short ? LG_WHITE_SHORT : LG_WHITE_LONG) << 2 * color;
}

static bool read_castling(lg_setup *setup, field rights, lg_error *error)
{
    if (is_one_of(rights, "-"))
        return true;
    for (int i = 0; i < rights.length; i++) {
        const char *side = strchr(castling_letters, rights.text[i]);
        const char *file = strchr(rook_files, rights.text[i]);
        if (side)
            setup->castling |= 1U << (side - castling_letters);
        else if (file)
            name_castling_rook(setup, (lg_color)((file - rook_files) / 8),
                               (int)(file - rook_files) % 8);
        else
            return refuse(error, ", field 3: castling must be - or some of KQkq");
    }
    return true;
}

static bool read_en_passant(lg_setup *setup, field square, lg_error *error)
{
    const char *text = square.text;
    if (is_one_of(square, "-"))
        return true;
    if (square.length != 2 || text[0] < 'a' || text[0] > 'h' || !strchr("36", text[1]))
        return refuse(error, ", field 4: en passant must be - or a square on rank 3 or 6");
    setup->en_passant = lg_square_at(text[0] - 'a', text[1] - '1');
    return true;
}

static bool read_number(unsigned *number, field digits, const char *what, lg_error *error)
{
    *number = 0;
    for (int i = 0; i < digits.length; i++) {
        unsigned digit = (unsigned)(digits.text[i] - '0');
        *number = *number * 10 + digit;
        if (digit > 9 || *number > MAX_CLOCK)
            return refuse(error, ", %s must be a number from 0 to %d", what, MAX_CLOCK);
    }
    return true;
}

bool lg_setup_from_fen(lg_setup *setup, const char *fen, lg_error *error)
{
    field fields[MAX_FIELDS + 1];
    int count = split(fen, fields);
    *setup = (lg_setup){.en_passant = LG_NO_SQUARE, .fullmove_number = 1};
    if (count == 0)
        return refuse(error, ": it is empty");
    if (!read_board(setup, fields[0], error))
        return false;
    if (count < MIN_FIELDS)
        return refuse(error, ": the board must be followed by the turn, castling and en passant, "
                             "as in \"w - -\"");
    if (count > MAX_FIELDS)
        return refuse(error, ": more than six fields");
    return read_turn(setup, fields[1], error) && read_castling(setup, fields[2], error) &&
           read_en_passant(setup, fields[3], error) &&
           (count < 5 ||
            read_number(&setup->halfmove_clock, fields[4], "field 5: the clock", error)) &&
           (count < 6 ||
            read_number(&setup->fullmove_number, fields[5], "field 6: the move number", error));
}

bool lg_position_from_fen(lg_position *position, lg_rules rules, const char *fen, lg_error *error)
{
    lg_setup setup;
    if (!lg_setup_from_fen(&setup, fen, error))
        return false;
    return lg_position_from_setup(position, rules, &setup, error) == LG_SETUP_OK ||
           lg_fail_within(error, "FEN");
}

static char *write_rank(char *out, const lg_position *position, int rank)
{
    for (int file = 0; file < 8; file++) {
        lg_square square = lg_square_at(file, rank);
        lg_piece piece = lg_piece_at(position, square);
        if (piece != LG_NO_PIECE)
            *out++ = man_letters[lg_has(position->by_color[LG_BLACK], square) * 6 + piece];
        else if (file > 0 && out[-1] <= '8')
            out[-1]++;
        else
            *out++ = '1';
    }
    return out;
}

char *lg_position_to_short_fen(const lg_position *position, char fen[LG_FEN_SIZE])
{
    char *out = fen;
    for (int rank = 7; rank >= 0; rank--) {
        out = write_rank(out, position, rank);
        *out++ = rank ? '/' : ' ';
    }
    *out++ = position->turn == LG_WHITE ? 'w' : 'b';
    *out++ = ' ';
    for (int right = 0; right < 4; right++)
        if (position->castling >> right & 1)
            *out++ =
                *(position->chess960
                      ? &rook_files[right / 2 * 8 + lg_file_of(position->castling_rooks[right])]
                      : &castling_letters[right]);
    if (!position->castling)
        *out++ = '-';
    *out++ = ' ';
    if (position->en_passant == LG_NO_SQUARE)
        *out++ = '-';
    else
        out = stpcpy(out, lg_square_name(position->en_passant));
    *out = '\0';
    return fen;
}

char *lg_position_to_fen(const lg_position *position, char fen[LG_FEN_SIZE])
{
    size_t used = strlen(lg_position_to_short_fen(position, fen));
    snprintf(fen + used, LG_FEN_SIZE - used, " %u %u", position->halfmove_clock,
             position->fullmove_number);
    return fen;
}

char *lg_move_to_uci(lg_move move, char uci[LG_UCI_SIZE])
{
    if (move == LG_NO_MOVE || move == LG_NULL_MOVE)
        return memcpy(uci, "0000", sizeof "0000");
    char *out = stpcpy(uci, lg_square_name(lg_move_from(move)));
    out = stpcpy(out, lg_square_name(lg_move_to(move)));
    if (lg_move_promotion(move) != LG_NO_PIECE)
        *out++ = man_letters[6 + lg_move_promotion(move)];
    *out = '\0';
    return uci;
}

bool lg_move_from_uci(const lg_position *position, const char *uci, lg_move *move, lg_error *error)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        char spelled[LG_UCI_SIZE];
        if (strcmp(lg_move_to_uci(legal.moves[i], spelled), uci) == 0) {
            *move = legal.moves[i];
            return true;
        }
    }
    return lg_fail(error, LG_ERROR_ILLEGAL, "not a legal move: %s", uci);
}
