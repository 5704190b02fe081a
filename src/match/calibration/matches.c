#include "match/calibration/matches.h"

#include "base/compiler.h"
#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_GAMES = 1 << 20, PAIRS_IN_A_MATCH = 100 };

typedef struct level_pair {
    int giver, receiver;
} level_pair;

/* Narrow and wide gaps, low and high on the scale. */
static const level_pair chess_odds[] = {{2, 1}, {3, 1}, {3, 2}, {4, 2}, {5, 1},
                                        {5, 3}, {5, 4}, {6, 3}, {6, 4}, {6, 5},
                                        {7, 2}, {7, 5}, {7, 6}, {8, 5}, {8, 7}};
static const level_pair antichess_odds[] = {{2, 1}, {4, 1}, {4, 3}, {5, 2}, {5, 5},
                                            {6, 2}, {6, 4}, {7, 4}, {7, 6}};

/* Levels meet the skills nearest to them. */
static const struct {
    int level, skill;
} references[] = {{4, 0}, {5, 0}, {5, 1}, {6, 2}, {6, 3}, {7, 3}, {7, 4}, {8, 5}, {9, 6}};

/* As Stockfish's authors measured them on the CCRL scale, in their commit a08b8d4. */
int reference_rating(int skill)
{
    static const int ratings[] = {1320, 1468, 1608, 1742, 1923, 2204, 2363};
    return ratings[skill];
}

const char *level_match_kind_name(level_match_kind kind)
{
    static const char *const names[MATCH_KINDS] = {"antichess", "chess", "reference", "odds",
                                                   "antichess-odds"};
    return names[kind];
}

level_match_score level_match_total(const level_match *self)
{
    level_match_score total = {0};
    for (int i = 0; i < 2 * LG_MAX_RUNGS; i++) {
        total.wins += self->scores[i / 2][i % 2].wins;
        total.draws += self->scores[i / 2][i % 2].draws;
        total.losses += self->scores[i / 2][i % 2].losses;
    }
    return total;
}

int calibration_games(const calibration_matches *list, level_match_kind kind)
{
    int games = 0;
    for (const level_match *each = list->matches; each < list->matches + list->count; each++)
        games += each->kind == kind ? games_of_score(level_match_total(each)) : 0;
    return games;
}

static void plan(calibration_matches *list, level_match_kind kind, int level, int opponent,
                 double effort)
{
    int pairs = (int)ceil(effort * PAIRS_IN_A_MATCH);
    if (kind == MATCH_ANTICHESS_ODDS)
        pairs *= lg_odds_rungs(LG_ANTICHESS) - 1;
    list->matches[list->count++] = (level_match){kind, level, opponent, .planned_games = 2 * pairs};
}

static bool meet_at_chess_odds(int giver, int receiver)
{
    for (int i = 0; i < LG_COUNT_OF(chess_odds); i++)
        if (chess_odds[i].giver == giver && chess_odds[i].receiver == receiver)
            return true;
    return false;
}

void calibration_plan(calibration_matches *list, double effort)
{
    list->count = 0;
    for (int level = LG_MIN_LEVEL + 1; level <= RATED_LEVELS; level++) {
        plan(list, MATCH_ANTICHESS, level, level - 1, effort);
        plan(list, MATCH_CHESS, level, level - 1, effort);
        for (int lower = LG_MIN_LEVEL; lower < level; lower++)
            plan(list, MATCH_ODDS, level, lower, meet_at_chess_odds(level, lower) ? effort : 0);
        for (int i = 0; i < LG_COUNT_OF(references); i++)
            if (references[i].level == level)
                plan(list, MATCH_REFERENCE, level, references[i].skill, effort);
    }
    for (int i = 0; i < LG_COUNT_OF(antichess_odds); i++)
        plan(list, MATCH_ANTICHESS_ODDS, antichess_odds[i].giver, antichess_odds[i].receiver,
             effort);
}

static level_match *find_match(calibration_matches *list, const char *kind, int level, int opponent)
{
    for (level_match *each = list->matches; each < list->matches + list->count; each++)
        if (strcmp(kind, level_match_kind_name(each->kind)) == 0 && each->level == level &&
            each->opponent == opponent)
            return each;
    return NULL;
}

static bool read_row(calibration_matches *list, json_t *row)
{
    const char *kind, *odds_name, *color_name;
    int level, opponent;
    level_match_score score;
    lg_odds odds;
    lg_color color;
    if (json_unpack(row, "[siissiii]", &kind, &level, &opponent, &odds_name, &color_name,
                    &score.wins, &score.draws, &score.losses) != 0 ||
        !lg_odds_find(odds_name, &odds, NULL) || !lg_color_from_name(color_name, &color, NULL) ||
        (unsigned)(score.wins | score.draws | score.losses) >= MOST_GAMES)
        return false;
    level_match *found = find_match(list, kind, level, opponent);
    int rung = lg_odds_rung(odds);
    if (!found || (rung > 0) != is_at_odds(found) ||
        lg_odds_at(variant_of_match(found), rung) != odds)
        return false;
    found->scores[rung][color] = score;
    return true;
}

bool calibration_read(calibration_matches *list, const char *path, lg_error *error)
{
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    json_error_t fault;
    json_t *file = json_load_file(path, 0, &fault), *rows;
    if (!file)
        return lg_fail(error, LG_ERROR_DAMAGED, "%s, line %d: %s", path, fault.line, fault.text);
    int version;
    bool is_read = true;
    if (json_unpack(file, "{s:i, s:o}", "largesse-calibration", &version, "rows", &rows) != 0)
        is_read = lg_fail(error, LG_ERROR_DAMAGED, "%s is no calibration", path);
    else if (version > CALIBRATION_VERSION)
        is_read = lg_fail(error, LG_ERROR_DAMAGED, "%s needs a later Largesse", path);
    for (size_t i = 0; is_read && i < json_array_size(rows); i++)
        is_read = read_row(list, json_array_get(rows, i)) ||
                  lg_fail(error, LG_ERROR_DAMAGED, "%s: cannot read row %zu", path, i + 1);
    json_decref(file);
    return is_read;
}

/* A row to a line, so that a new calibration reads well as a diff. */
bool calibration_write(const calibration_matches *list, const char *path, lg_error *error)
{
    lg_draft draft;
    if (!lg_draft_open(&draft, path, error))
        return false;
    fprintf(draft.stream, "{\"largesse-calibration\": %d, \"rows\": [", CALIBRATION_VERSION);
    const char *separator = "\n";
    for (const level_match *each = list->matches; each < list->matches + list->count; each++)
        for (int i = 0; i < 2 * LG_MAX_RUNGS; i++) {
            level_match_score score = each->scores[i / 2][i % 2];
            if (games_of_score(score) == 0)
                continue;
            lg_odds odds = lg_odds_at(variant_of_match(each), i / 2);
            json_t *row = json_pack("[siissiii]", level_match_kind_name(each->kind), each->level,
                                    each->opponent, lg_odds_name(odds), lg_color_name(i % 2),
                                    score.wins, score.draws, score.losses);
            fputs(separator, draft.stream);
            json_dumpf(row, draft.stream, 0);
            json_decref(row);
            separator = ",\n";
        }
    fputs("\n]}\n", draft.stream);
    return lg_draft_commit(&draft, error);
}
