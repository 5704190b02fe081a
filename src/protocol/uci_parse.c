#include "protocol/uci_parse.h"

#include "base/error.h"
#include "protocol/words.h"

#include <largesse/fen.h>

#include <string.h>

enum { MAX_DEPTH = 1000, MAX_PERFT_DEPTH = 20, FALLBACK_MOVE_MS = 1000 };

static bool play_moves(const char *text, lg_game *game, lg_error *error)
{
    char word[WORD_SIZE];
    while (take_word(&text, word)) {
        const lg_position *position = lg_game_position(game);
        lg_move move = LG_NULL_MOVE;
        if ((strcmp(word, "0000") != 0 && !lg_move_from_uci(position, word, &move, error)) ||
            !lg_game_play(game, move, error))
            return lg_fail_within(error, "ply %d", game->plies + 1);
    }
    return true;
}

bool uci_parse_position(const char *text, lg_rules rules, lg_game *game, lg_error *error)
{
    const char *moves = find_keyword(text, "moves");
    lg_position start = lg_position_start(rules);
    if (take_keyword(&text, "fen")) {
        char fen[2 * LG_FEN_SIZE];
        if (!copy_trimmed(fen, sizeof fen, text, moves))
            return lg_fail(error, LG_ERROR_LIMIT, "the FEN is too long");
        if (!lg_position_from_fen(&start, rules, fen, error))
            return false;
    } else if (!take_keyword(&text, "startpos")) {
        return lg_fail(error, LG_ERROR_SYNTAX, "expected \"startpos\" or \"fen\"");
    } else if (*skip_spaces(text) && skip_spaces(text) != moves) {
        return lg_fail(error, LG_ERROR_SYNTAX, "expected \"moves\" after \"startpos\"");
    }
    if (!lg_game_init(game, &start, error))
        return false;
    if (!moves || play_moves(moves + strlen("moves"), game, error))
        return true;
    lg_game_destroy(game);
    return false;
}

static bool looks_like_move(const char *word)
{
    return word[0] >= 'a' && word[0] <= 'h' && word[1] >= '1' && word[1] <= '8';
}

static bool take_moves(const char **text, const lg_position *position, lg_move_list *list,
                       lg_error *error)
{
    bool all_legal = true;
    char word[WORD_SIZE];
    for (const char *rest = *text; take_word(&rest, word) && looks_like_move(word); *text = rest) {
        lg_move move;
        if (!lg_move_from_uci(position, word, &move, error)) {
            all_legal = false;
            continue;
        }
        int place = 0;
        while (place < list->count && list->moves[place] != move)
            place++;
        if (place == list->count)
            list->moves[list->count++] = move;
    }
    return all_legal;
}

static bool take_capture(const char **text, const lg_position *position, lg_move *capture,
                         lg_error *error)
{
    char word[WORD_SIZE];
    lg_move move;
    take_word(text, word);
    if (!lg_move_from_uci(position, word, &move, error))
        return false;
    if (position->rules.variant != LG_TAKEME || lg_move_victim(position, move) == LG_NO_SQUARE)
        return lg_fail(error, LG_ERROR_ILLEGAL, "%s is no capture in Take Me", word);
    *capture = move;
    return true;
}

/* A zero would mean no limit to the engine, where the client means the least. */
static bool set_limit(uci_go *go, lg_color turn, const char *name, int64_t value)
{
    lg_limits *limits = &go->request.limits;
    int64_t positive = value > 0 ? value : 1;
    bool is_clock = name[0] == 'w' || name[0] == 'b';
    bool is_mine = name[0] == (turn == LG_WHITE ? 'w' : 'b');
    if (is_clock && strcmp(name + 1, "time") == 0) {
        limits->has_clock |= is_mine;
        limits->time_ms = is_mine ? value : limits->time_ms;
    } else if (is_clock && strcmp(name + 1, "inc") == 0) {
        limits->increment_ms = is_mine && value > 0 ? value : limits->increment_ms;
    } else if (strcmp(name, "movestogo") == 0) {
        limits->moves_to_go = narrowed(value, 0, LG_MAX_GAME_PLIES);
    } else if (strcmp(name, "movetime") == 0) {
        limits->move_time_ms = positive;
    } else if (strcmp(name, "nodes") == 0) {
        limits->nodes = (uint64_t)positive;
    } else if (strcmp(name, "depth") == 0) {
        limits->depth = narrowed(value, 1, MAX_DEPTH);
    } else if (strcmp(name, "mate") == 0) {
        go->request.mate_moves = narrowed(value, 1, LG_MAX_LINE);
    } else if (strcmp(name, "perft") == 0) {
        go->perft_depth = narrowed(value, 1, MAX_PERFT_DEPTH);
    } else {
        return false;
    }
    return true;
}

/* Clients that count in seconds send their milliseconds with a fraction. */
static bool take_limit(const char **text, uci_go *go, lg_color turn, const char *name)
{
    double value;
    return take_real(text, &value) && set_limit(go, turn, name, (int64_t)value);
}

bool uci_parse_go(const char *text, const lg_position *position, uci_go *go, lg_error *error)
{
    *go = (uci_go){0};
    search_request *request = &go->request;
    lg_color mover = position->turn;
    lg_color thinking = find_keyword(text, "capturer") ? lg_opponent(mover) : mover;
    bool clean = true, wants_limit = false;
    char word[WORD_SIZE];
    while (take_word(&text, word)) {
        if (strcmp(word, "infinite") == 0)
            go->infinite = true;
        else if (strcmp(word, "ponder") == 0)
            request->ponders = true;
        else if (strcmp(word, "searchmoves") == 0)
            clean &= take_moves(&text, position, &request->only_moves, error);
        else if (strcmp(word, "capturer") == 0)
            clean &= take_capture(&text, position, &request->victim_of, error);
        else if (take_limit(&text, go, thinking, word))
            wants_limit = true;
        else
            clean = clean && lg_fail(error, LG_ERROR_SYNTAX, "cannot read \"%s\"", word);
    }
    /* Reductions hide a mate at its nominal depth, and a search for none must still end. */
    if (request->mate_moves && !limits_are_finite(&request->limits))
        request->limits.depth = 2 * request->mate_moves + 12;
    /* A client whose limit was unreadable, or was only the other side's, will never say `stop`. */
    if ((wants_limit || !clean) && !go->infinite && !limits_are_finite(&request->limits))
        request->limits.move_time_ms = FALLBACK_MOVE_MS;
    return clean;
}

bool uci_parse_option(const char *text, uci_option *option, lg_error *error)
{
    if (!take_keyword(&text, "name"))
        return lg_fail(error, LG_ERROR_SYNTAX, "expected \"name\"");
    const char *value = find_keyword(text, "value");
    copy_trimmed(option->name, sizeof option->name, text, value);
    if (!copy_trimmed(option->value, sizeof option->value, value ? value + strlen("value") : "",
                      NULL))
        return lg_fail(error, LG_ERROR_LIMIT, "the value of %s is too long", option->name);
    return true;
}
