#include "table/records.h"

#include "table/terms.h"

#include <string.h>
#include <time.h>
#include <xxhash.h>

enum { TAG_SIZE = 40 };

static char *time_control(const seat *place, char text[TAG_SIZE])
{
    snprintf(text, TAG_SIZE, place->time_ms ? "%d+%d" : "-", place->time_ms / 1000,
             place->increment_ms / 1000);
    return text;
}

/* PGN has one time control; for two that differ, each colour gets a tag. */
static bool set_clock_tags(lg_pgn *pgn, const sitting *game)
{
    char white[TAG_SIZE], black[TAG_SIZE];
    if (strcmp(time_control(&game->seats[LG_WHITE], white),
               time_control(&game->seats[LG_BLACK], black)) == 0)
        return lg_pgn_set_tag(pgn, "TimeControl", white, NULL);
    return lg_pgn_set_tag(pgn, "WhiteTimeControl", white, NULL) &&
           lg_pgn_set_tag(pgn, "BlackTimeControl", black, NULL);
}

static bool set_player_tags(lg_pgn *pgn, const seat *place, const char *name, const char *elo)
{
    char rating[TAG_SIZE];
    snprintf(rating, sizeof rating, "%d", place->rating);
    return lg_pgn_set_tag(pgn, name, place->name[0] ? place->name : "?", NULL) &&
           (!place->rating || lg_pgn_set_tag(pgn, elo, rating, NULL));
}

static bool set_tags(lg_pgn *pgn, const sitting *game)
{
    char date[TAG_SIZE];
    time_t created = (time_t)game->created;
    struct tm day;
    strftime(date, sizeof date, "%Y.%m.%d", localtime_r(&created, &day));
    const char *termination = pgn->result == LG_ONGOING     ? "unterminated"
                              : game->ending == ENDING_TIME ? "time forfeit"
                                                            : "normal";
    return lg_pgn_set_tag(pgn, "Event", "Casual game", NULL) &&
           lg_pgn_set_tag(pgn, "Site", "Largesse", NULL) &&
           lg_pgn_set_tag(pgn, "Date", date, NULL) && lg_pgn_set_tag(pgn, "Round", "-", NULL) &&
           set_player_tags(pgn, &game->seats[LG_WHITE], "White", "WhiteElo") &&
           set_player_tags(pgn, &game->seats[LG_BLACK], "Black", "BlackElo") &&
           set_clock_tags(pgn, game) && lg_pgn_set_tag(pgn, "Termination", termination, NULL);
}

static bool add_clock_comments(lg_pgn *pgn, const sitting *game)
{
    for (lg_pgn_node *node = pgn->root->next; node; node = node->next) {
        if (!game->seats[node->parent->position.turn].time_ms)
            continue;
        char comment[TAG_SIZE];
        int seconds = game->times_ms[node->ply - 1] / 1000;
        snprintf(comment, sizeof comment, "[%%clk %d:%02d:%02d]", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
        if (!lg_pgn_add_comment(node, comment, NULL))
            return false;
    }
    return true;
}

lg_pgn *record_from_sitting(const sitting *game, refusal *why)
{
    lg_pgn *pgn = lg_pgn_from_game(&game->game, NULL);
    if (pgn)
        pgn->result = sitting_result(game);
    if (pgn && set_tags(pgn, game) && add_clock_comments(pgn, game))
        return pgn;
    lg_pgn_destroy(pgn);
    refuse_memory(why);
    return NULL;
}

lg_pgn *record_read_first(const char *text, const lg_pgn_options *options, lg_error *error)
{
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), "PGN", options, error);
    if (!reader)
        return NULL;
    lg_pgn *pgn = NULL;
    if (lg_pgn_reader_has_more(reader))
        pgn = lg_pgn_read(reader, error);
    else
        lg_error_set(error, LG_ERROR_SYNTAX, "the text holds no game");
    lg_pgn_reader_destroy(reader);
    return pgn;
}

lg_pgn *record_from_text(const char *text, refusal *why)
{
    lg_pgn_options options = lg_pgn_defaults();
    options.guess_language = false;
    options.language = LG_ENGLISH;
    lg_pgn *pgn = record_read_first(text, &options, &why->error);
    if (!pgn)
        refuse_as(why, REFUSED_STORAGE, "storage");
    return pgn;
}

/* Noon, so that it is the same day nearly everywhere. */
static void read_date(const lg_pgn *pgn, int64_t *seconds)
{
    const char *date = lg_pgn_get_tag(pgn, "Date");
    struct tm day = {0};
    if (date && strptime(date, "%Y.%m.%d", &day)) {
        day.tm_hour = 12;
        *seconds = timegm(&day);
    }
}

bool sitting_from_record(sitting *game, const lg_pgn *pgn, const char *text, refusal *why)
{
    seat seats[2] = {0};
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *name = lg_pgn_get_tag(pgn, lg_color_name(color));
        if (name && strcmp(name, "?") != 0)
            copy_name(seats[color].name, name);
    }
    lg_game line;
    if (!lg_pgn_main_line(pgn, &line, NULL))
        return refuse_memory(why);
    if (!sitting_init(game, &line, seats, ORIGIN_IMPORT, why))
        return false;
    id_from_number(game->id, XXH64(text, strlen(text), 0));
    read_date(pgn, &game->created);
    if (pgn->result != LG_ONGOING && pgn->result != sitting_result(game))
        sitting_end(game, ENDING_RECORDED, pgn->result, 0);
    return true;
}
