/* Puzzles as PGN: the main line is the solution, and other keys are variations. */
#include "base/array.h"
#include "base/compiler.h"
#include "base/embedded.h"
#include "coach/coach.h"
#include "coach/exercise.h"
#include "notation/pgn_tree.h"

#include <largesse/puzzle.h>

/* data/puzzles.pgn, built in by module.cmake. */
extern const lg_embedded_file lg_puzzle_files[];

static const char version[] = "1", puzzle_tag[] = "PuzzleVersion",
                  exercise_tag[] = "ExerciseVersion";

const char *lg_theme_name(lg_theme theme)
{
    static const char *const names[LG_THEME_COUNT] = {
        "capture",        "offer",      "quiet",     "chain",   "promotion",
        "underpromotion", "en-passant", "stalemate", "endgame",
    };
    return names[theme];
}

static bool write_tags(lg_pgn *pgn, const lg_puzzle *puzzle, const char *version_tag,
                       lg_error *error)
{
    char grade[] = {(char)('0' + puzzle->grade), '\0'};
    char themes[LG_THEME_COUNT * 16] = "";
    size_t length = 0;
    for (int theme = 0; theme < LG_THEME_COUNT; theme++)
        if (puzzle->themes >> theme & 1)
            length += (size_t)sprintf(themes + length, "%s%s", length ? " " : "",
                                      lg_theme_name((lg_theme)theme));
    return lg_pgn_set_tag(pgn, "Event", "Puzzle", error) &&
           lg_pgn_set_tag(pgn, version_tag, version, error) &&
           lg_pgn_set_tag(pgn, "Grade", grade, error) &&
           lg_pgn_set_tag(pgn, "Themes", themes, error);
}

static bool credit_game(lg_pgn *pgn, const lg_puzzle *puzzle, const lg_pgn *source, lg_error *error)
{
    static const char *const kept[] = {"Site", "Date", "White", "Black"};
    for (int i = 0; i < LG_COUNT_OF(kept); i++) {
        const char *value = lg_pgn_get_tag(source, kept[i]);
        if (value && !lg_pgn_set_tag(pgn, kept[i], value, error))
            return false;
    }
    return !puzzle->missed || lg_pgn_set_tag(pgn, "Missed", "1", error);
}

static lg_pgn *write_puzzle(const lg_puzzle *puzzle, const char *version_tag, const lg_pgn *source,
                            lg_error *error)
{
    lg_pgn *pgn = lg_pgn_create(&puzzle->position, error);
    bool ok = pgn && write_tags(pgn, puzzle, version_tag, error) &&
              (!source || credit_game(pgn, puzzle, source, error)) &&
              lg_pgn_add_line(pgn, pgn->root, puzzle->line.moves, puzzle->line.length, error);
    for (int i = 0; ok && i < puzzle->solution_count; i++)
        ok = puzzle->solutions[i] == puzzle->line.moves[0] ||
             lg_pgn_add_move(pgn, pgn->root, puzzle->solutions[i], error);
    if (!ok) {
        lg_pgn_destroy(pgn);
        return NULL;
    }
    pgn->result = lg_win_for(puzzle->position.turn);
    return pgn;
}

lg_pgn *lg_puzzle_to_pgn(const lg_puzzle *puzzle, const lg_pgn *source, lg_error *error)
{
    return write_puzzle(puzzle, puzzle_tag, source, error);
}

lg_pgn *lg_exercise_to_pgn(const lg_exercise *exercise, const lg_pgn *source, lg_error *error)
{
    lg_pgn *pgn = write_puzzle(&exercise->puzzle, exercise_tag, source, error);
    if (!pgn || !lg_pgn_set_tag(pgn, "Aim", exercise->is_hold ? "hold" : "win", error)) {
        lg_pgn_destroy(pgn);
        return NULL;
    }
    pgn->result = exercise->is_hold ? LG_ONGOING : pgn->result;
    return pgn;
}

static unsigned read_themes(const char *text)
{
    unsigned themes = 0;
    for (size_t length; text && *text; text += length + (text[length] == ' ')) {
        length = strcspn(text, " ");
        for (int theme = 0; theme < LG_THEME_COUNT; theme++) {
            const char *name = lg_theme_name((lg_theme)theme);
            themes |= (unsigned)(strlen(name) == length && !memcmp(name, text, length)) << theme;
        }
    }
    return themes;
}

static bool read_moves(const lg_pgn_node *first, lg_puzzle *puzzle, lg_error *error)
{
    for (const lg_pgn_node *node = first; node; node = node->alternative) {
        if (puzzle->solution_count == LG_MAX_PUZZLE_SOLUTIONS || node->move == LG_NULL_MOVE)
            return lg_fail(error, LG_ERROR_LIMIT, "a puzzle has at most %d solutions, all moves",
                           LG_MAX_PUZZLE_SOLUTIONS);
        puzzle->solutions[puzzle->solution_count++] = node->move;
    }
    for (const lg_pgn_node *node = first; node; node = node->next) {
        if (puzzle->line.length == LG_MAX_SOLUTION_LINE || node->move == LG_NULL_MOVE)
            return lg_fail(error, LG_ERROR_LIMIT, "a solution has at most %d plies, all moves",
                           LG_MAX_SOLUTION_LINE);
        puzzle->line.moves[puzzle->line.length++] = node->move;
    }
    return first || lg_fail(error, LG_ERROR_SYNTAX, "the puzzle has no solution");
}

static bool read_puzzle(const lg_pgn *pgn, const char *version_tag, lg_puzzle *puzzle,
                        lg_error *error)
{
    const char *its_version = lg_pgn_get_tag(pgn, version_tag);
    const char *grade = lg_pgn_get_tag(pgn, "Grade");
    if (!its_version || pgn->root->position.rules.variant == LG_CHESS)
        return lg_fail(error, LG_ERROR_SYNTAX, "this game is not one of Largesse's puzzles");
    if (strcmp(its_version, version) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED,
                       "the puzzle is of version %.10s, and this Largesse reads version %s",
                       its_version, version);
    *puzzle = (lg_puzzle){
        .position = pgn->root->position,
        .grade = lg_clamp(grade ? grade[0] - '0' : 0, 1, LG_MAX_GRADE),
        .themes = read_themes(lg_pgn_get_tag(pgn, "Themes")),
        .missed = lg_pgn_get_tag(pgn, "Missed") != NULL,
    };
    return read_moves(pgn->root->next, puzzle, error);
}

bool lg_puzzle_from_pgn(const lg_pgn *pgn, lg_puzzle *puzzle, lg_error *error)
{
    return read_puzzle(pgn, puzzle_tag, puzzle, error);
}

bool lg_exercise_from_pgn(const lg_pgn *pgn, lg_exercise *exercise, lg_error *error)
{
    const char *aim = lg_pgn_get_tag(pgn, "Aim");
    bool is_exercise = lg_pgn_get_tag(pgn, exercise_tag) != NULL;
    exercise->is_hold = is_exercise && aim && strcmp(aim, "hold") == 0;
    return read_puzzle(pgn, is_exercise ? exercise_tag : puzzle_tag, &exercise->puzzle, error);
}

bool lg_puzzles_built_in(lg_puzzles *puzzles, lg_error *error)
{
    const lg_embedded_file *file = lg_puzzle_files;
    const unsigned char *bytes = lg_embedded_load(file, error);
    if (!bytes)
        return false;
    lg_pgn_options options = {.rules = lg_rules_of(LG_ANTICHESS), .language = LG_ENGLISH};
    lg_pgn_reader *reader =
        lg_pgn_reader_from_memory(bytes, file->size, file->name, &options, error);
    bool ok = reader != NULL;
    while (ok && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = lg_pgn_read(reader, error);
        lg_puzzle puzzle;
        ok =
            pgn && lg_puzzle_from_pgn(pgn, &puzzle, error) && LG_ARRAY_PUSH(puzzles, puzzle, error);
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    return ok;
}
