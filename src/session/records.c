#include "session/records.h"

#include "session/terms.h"

#include <largesse/odds.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>
#define XXH_INLINE_ALL /* for a state on the stack */
#include <xxhash.h>

enum { TAG_SIZE = 40 };

static const char our_event[] = "Casual game", our_site[] = "Largesse";
static const char *const elo_tags[] = {"WhiteElo", "BlackElo"};
static const char *const clock_tags[] = {"WhiteTimeControl", "BlackTimeControl"};

static char *time_control(const seat *place, char text[TAG_SIZE])
{
    snprintf(text, TAG_SIZE, place->time_ms ? "%d+%d" : "-", place->time_ms / 1000,
             place->increment_ms / 1000);
    return text;
}

/* PGN has one time control; for two that differ, each colour gets a tag. */
static bool set_clock_tags(lg_pgn *pgn, const session *game)
{
    char white[TAG_SIZE], black[TAG_SIZE];
    if (strcmp(time_control(&game->seats[LG_WHITE], white),
               time_control(&game->seats[LG_BLACK], black)) == 0)
        return lg_pgn_set_tag(pgn, "TimeControl", white, NULL);
    return lg_pgn_set_tag(pgn, clock_tags[LG_WHITE], white, NULL) &&
           lg_pgn_set_tag(pgn, clock_tags[LG_BLACK], black, NULL);
}

static bool set_player_tags(lg_pgn *pgn, const seat *place, const char *name, const char *elo)
{
    char rating[TAG_SIZE];
    snprintf(rating, sizeof rating, "%d", place->rating);
    return lg_pgn_set_tag(pgn, name, place->name[0] ? place->name : "?", NULL) &&
           (!place->rating || lg_pgn_set_tag(pgn, elo, rating, NULL));
}

bool record_set_players(lg_pgn *pgn, const session *game)
{
    return set_player_tags(pgn, &game->seats[LG_WHITE], "White", elo_tags[LG_WHITE]) &&
           set_player_tags(pgn, &game->seats[LG_BLACK], "Black", elo_tags[LG_BLACK]);
}

/* Many readers of PGN stumble over an escaped quote, so the JSON has its two kinds exchanged. */
static char *swap_quotes(char *text)
{
    for (char *each = text; each && (each = strpbrk(each, "'\"")); each++)
        *each = *each == '"' ? '\'' : '"';
    return text;
}

bool record_set_json_tag(lg_pgn *pgn, const char *name, const json_t *value)
{
    char *text = swap_quotes(json_dumps(value, JSON_COMPACT));
    bool ok = text && lg_pgn_set_tag(pgn, name, text, NULL);
    free(text);
    return ok;
}

json_t *record_json_tag(const lg_pgn *pgn, const char *name)
{
    const char *tag = lg_pgn_get_tag(pgn, name);
    char *text = tag ? swap_quotes(strdup(tag)) : NULL;
    json_t *value = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return value;
}

static bool set_tags(lg_pgn *pgn, const session *game)
{
    char date[TAG_SIZE];
    time_t created = (time_t)game->created;
    struct tm day;
    strftime(date, sizeof date, "%Y.%m.%d", localtime_r(&created, &day));
    const char *termination = pgn->result == LG_ONGOING         ? "unterminated"
                              : game->ending == ENDING_TIME     ? "time forfeit"
                              : game->ending == ENDING_RECORDED ? "adjudication"
                                                                : "normal";
    return lg_pgn_set_tag(pgn, "Event", our_event, NULL) &&
           lg_pgn_set_tag(pgn, "Site", our_site, NULL) && lg_pgn_set_tag(pgn, "Date", date, NULL) &&
           lg_pgn_set_tag(pgn, "Round", "-", NULL) && record_set_players(pgn, game) &&
           set_clock_tags(pgn, game) && lg_pgn_set_tag(pgn, "Termination", termination, NULL);
}

static bool add_clock_comments(lg_pgn *pgn, const session *game)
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

lg_pgn *record_from_session(const session *game, refusal *why)
{
    if (game->record)
        return record_from_text(game->record, why);
    lg_pgn *pgn = lg_pgn_from_game(&game->game, NULL);
    if (pgn)
        pgn->result = session_result(game);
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

/* The store holds these, so a change here needs a migration. */
int64_t record_fingerprint(const char *text)
{
    static const char export_tag[] = "[Largesse";
    XXH64_state_t hash;
    XXH64_reset(&hash, 0);
    while (*(text += strspn(text, " \n"))) {
        bool skipped = strncmp(text, export_tag, strlen(export_tag)) == 0;
        size_t length = strcspn(text, skipped ? "\n" : " \n");
        if (!skipped)
            XXH64_update(&hash, text, length);
        text += length;
    }
    return (int64_t)XXH64_digest(&hash);
}

static const char *tag_of(const lg_pgn *pgn, const char *name)
{
    const char *value = lg_pgn_get_tag(pgn, name);
    return value ? value : "";
}

/* Noon, so that it is the same day nearly everywhere. */
static bool read_date(const lg_pgn *pgn, struct tm *day)
{
    *day = (struct tm){.tm_hour = UNKNOWN_HOUR, .tm_isdst = -1};
    return strptime(tag_of(pgn, "Date"), "%Y.%m.%d", day) != NULL;
}

void record_read_names(const lg_pgn *pgn, seat seats[2])
{
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *name = tag_of(pgn, lg_color_name(color));
        if (strcmp(name, "?") != 0)
            name_copy(seats[color].name, name);
    }
}

static bool begin_session(session *game, const lg_pgn *pgn, seat seats[2], origin source,
                          const session_host *host, refusal *why)
{
    record_read_names(pgn, seats);
    lg_game line;
    return (lg_pgn_main_line(pgn, &line, NULL) || refuse_memory(why)) &&
           session_init(game, &line, seats, source, host, why);
}

bool record_to_session(session *game, const lg_pgn *pgn, const session_host *host, refusal *why)
{
    struct tm day;
    if (!begin_session(game, pgn, (seat[2]){0}, ORIGIN_IMPORT, host, why))
        return false;
    if (read_date(pgn, &day))
        game->created = timegm(&day);
    if (pgn->result != LG_ONGOING && pgn->result != session_result(game))
        session_end(game, ENDING_RECORDED, pgn->result, 0);
    return true;
}

/* Reads digits that `follower` comes after, and steps over both. -1 if there are none such. */
static int read_number(const char **text, int most, char follower)
{
    char *end;
    long number = strtol(*text, &end, 10);
    if (end == *text || number < 0 || number > most || *end != follower)
        return -1;
    *text = end + (follower != '\0');
    return (int)number;
}

static bool read_time_control(const lg_pgn *pgn, lg_color color, seat *place)
{
    const char *text = lg_pgn_get_tag(pgn, "TimeControl");
    if (!text)
        text = tag_of(pgn, clock_tags[color]);
    if (strcmp(text, "-") == 0)
        return true;
    place->time_ms = 1000 * read_number(&text, MAX_CLOCK_SECONDS, '+');
    place->increment_ms = 1000 * read_number(&text, MAX_INCREMENT_SECONDS, '\0');
    return place->time_ms > 0 && place->increment_ms >= 0;
}

/* In milliseconds, or -1 unless the comment is a clock and nothing else. */
static int read_clock_comment(const char *text)
{
    static const char start[] = "[%clk ";
    if (!text || strncmp(text, start, strlen(start)) != 0)
        return -1;
    text += strlen(start);
    int hours = read_number(&text, INT32_MAX / 3600000, ':');
    int minutes = read_number(&text, 59, ':'), seconds = read_number(&text, 59, ']');
    int64_t time = INT64_C(1000) * (hours * 3600 + minutes * 60 + seconds);
    return hours < 0 || minutes < 0 || seconds < 0 || *text || time > INT32_MAX ? -1 : (int)time;
}

bool record_was_played_here(const lg_pgn *pgn)
{
    for (const lg_pgn_node *node = pgn->root; node; node = node->next)
        if (node->alternative || node->glyph_count || node->preface ||
            (node->comment && read_clock_comment(node->comment) < 0))
            return false;
    struct tm day;
    seat place;
    /* A tournament's file names the tournament. */
    return (strcmp(tag_of(pgn, "Event"), our_event) == 0 ||
            strstr(tag_of(pgn, "LargesseTerms"), "'tournament':")) &&
           strcmp(tag_of(pgn, "Site"), our_site) == 0 && read_date(pgn, &day) &&
           read_time_control(pgn, LG_WHITE, &place) && read_time_control(pgn, LG_BLACK, &place);
}

int record_rating(const lg_pgn *pgn, lg_color color)
{
    const char *elo = tag_of(pgn, elo_tags[color]);
    int rating = read_number(&elo, LG_MAX_RATING, '\0');
    return rating > 0 ? rating : 0;
}

static void read_player(const lg_pgn *pgn, lg_color color, seat *place)
{
    place->rating = record_rating(pgn, color);
    read_time_control(pgn, color, place);
}

static void read_clocks(const lg_pgn *pgn, session *game)
{
    for (const lg_pgn_node *node = pgn->root->next; node; node = node->next) {
        int time = read_clock_comment(node->comment);
        if (time >= 0)
            game->seats[node->parent->position.turn].left_ms = game->times_ms[node->ply - 1] = time;
    }
}

/* A session has only four ways to end a game, and only the host's can overrule the rules. */
void record_read_ending(const lg_pgn *pgn, session *game)
{
    if (pgn->result != LG_ONGOING && strcmp(tag_of(pgn, "Termination"), "adjudication") == 0)
        session_end(game, ENDING_RECORDED, pgn->result, 0);
    if (pgn->result == LG_ONGOING || session_result(game) != LG_ONGOING)
        return;
    bool on_time = strcmp(tag_of(pgn, "Termination"), "time forfeit") == 0;
    if (on_time)
        game->seats[session_actor(game)].left_ms = 0;
    ending agreed = pgn->result == LG_DRAWN ? ENDING_AGREEMENT : ENDING_RESIGNATION;
    session_end(game, on_time ? ENDING_TIME : agreed, pgn->result, 0);
}

bool record_to_own_session(session *game, const lg_pgn *pgn, const session_host *host, refusal *why)
{
    seat seats[2] = {0};
    read_player(pgn, LG_WHITE, &seats[LG_WHITE]);
    read_player(pgn, LG_BLACK, &seats[LG_BLACK]);
    if (!begin_session(game, pgn, seats, ORIGIN_HOST, host, why))
        return false;
    struct tm day;
    read_date(pgn, &day);
    time_t noon = mktime(&day);
    game->created = noon > 0 ? noon : 0;
    game->seating = SEATING_TOGETHER;
    read_clocks(pgn, game);
    record_read_ending(pgn, game);
    game->version = game->game.plies + (game->ending != ENDING_NONE);
    return true;
}
