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

enum { MOST_GAMES = 1 << 20 };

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
    static const char *const names[MATCH_KINDS] = {"antichess", "chess", "reference", "odds"};
    return names[kind];
}

level_match_score level_match_total(const level_match *self)
{
    level_match_score total = {0};
    for (int i = 0; i < 2 * LG_ODDS_COUNT; i++) {
        total.wins += self->scores[i / 2][i % 2].wins;
        total.draws += self->scores[i / 2][i % 2].draws;
        total.losses += self->scores[i / 2][i % 2].losses;
    }
    return total;
}

static void plan(calibration_matches *list, level_match_kind kind, int level, int opponent,
                 double effort)
{
    static const double pairs_of_kind[MATCH_KINDS] = {120, 70, 40, 30};
    static const double share_at_level[] = {0, 1, 1, 1, 1, 1, 1, 0.7, 0.5, 0.25};
    int pairs = (int)ceil(effort * pairs_of_kind[kind] * share_at_level[level]);
    list->matches[list->count++] = (level_match){kind, level, opponent, .planned_games = 2 * pairs};
}

void calibration_plan(calibration_matches *list, double effort)
{
    list->count = 0;
    for (int level = LG_MIN_LEVEL + 1; level <= RATED_LEVELS; level++) {
        plan(list, MATCH_ANTICHESS, level, level - 1, effort);
        plan(list, MATCH_CHESS, level, level - 1, effort);
        for (int lower = LG_MIN_LEVEL; lower < level; lower++)
            plan(list, MATCH_ODDS, level, lower, effort);
        for (int i = 0; i < LG_COUNT_OF(references); i++)
            if (references[i].level == level)
                plan(list, MATCH_REFERENCE, level, references[i].skill, effort);
    }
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
        !lg_odds_from_name(odds_name, &odds, NULL) ||
        !lg_color_from_name(color_name, &color, NULL) ||
        (unsigned)(score.wins | score.draws | score.losses) >= MOST_GAMES)
        return false;
    level_match *found = find_match(list, kind, level, opponent);
    if (!found || (odds != LG_ODDS_NONE) != (found->kind == MATCH_ODDS))
        return false;
    found->scores[odds][color] = score;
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
        for (int i = 0; i < 2 * LG_ODDS_COUNT; i++) {
            level_match_score score = each->scores[i / 2][i % 2];
            if (games_of_score(score) == 0)
                continue;
            json_t *row = json_pack("[siissiii]", level_match_kind_name(each->kind), each->level,
                                    each->opponent, lg_odds_name(i / 2), lg_color_name(i % 2),
                                    score.wins, score.draws, score.losses);
            fputs(separator, draft.stream);
            json_dumpf(row, draft.stream, 0);
            json_decref(row);
            separator = ",\n";
        }
    fputs("\n]}\n", draft.stream);
    return lg_draft_commit(&draft, error);
}
