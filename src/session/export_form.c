#include "session/export_form.h"

#include "base/compiler.h"
#include "session/computer.h"
#include "session/records.h"
#include "session/stored_form.h"

#include <largesse/fen.h>

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { EXPORT_VERSION = 1 };

/* Several tags, because other programs hold a tag to 255 characters. */
enum { PART_GAME, PART_TERMS, PART_PROGRESS, PART_OFFER, PART_COUNT };
static const char *const tag_names[] = {"LargesseGame", "LargesseTerms", "LargesseProgress",
                                        "LargesseOffer"};

/* Takes out the secrets, and whatever the usual tags and the moves say. */
static void keep_extras(json_t *terms, json_t *progress)
{
    static const char *const of_seat[] = {"name", "secret", "rating", "time_ms", "increment_ms"};
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        for (int i = 0; i < LG_COUNT_OF(of_seat); i++)
            json_object_del(json_object_get(terms, lg_color_name(color)), of_seat[i]);
    json_object_del(terms, "start");
    json_object_del(progress, "moves");
    json_object_del(progress, "times_ms");
    json_object_del(progress, "offer");
}

/* Tells a record that was edited in another program, which keeps the tags that it does not know. */
static char *checksum_of(const lg_pgn *pgn, char checksum[ID_SIZE])
{
    const char *result = lg_result_name(pgn->result);
    uint64_t hash = XXH64(result, strlen(result), 0);
    for (const lg_pgn_node *node = pgn->root->next; node; node = node->next) {
        char uci[LG_UCI_SIZE];
        lg_move_to_uci(node->move, uci);
        hash = XXH64(uci, strlen(uci), hash);
    }
    session_id_from(checksum, hash);
    return checksum;
}

static bool write_extras(lg_pgn *pgn, const session *game)
{
    char checksum[ID_SIZE];
    json_t *parts[PART_COUNT] = {json_pack("{si ss sI sI si ss}", "format", EXPORT_VERSION, "id",
                                           game->id, "created", (json_int_t)game->created, "ended",
                                           (json_int_t)game->ended, "version", game->version,
                                           "checksum", checksum_of(pgn, checksum)),
                                 stored_terms(game), stored_progress(game)};
    parts[PART_OFFER] = json_incref(json_object_get(parts[PART_PROGRESS], "offer"));
    keep_extras(parts[PART_TERMS], parts[PART_PROGRESS]);
    bool ok = true;
    for (int part = 0; part < PART_COUNT; part++) {
        ok = ok && ((part == PART_OFFER && !parts[part]) ||
                    record_set_json_tag(pgn, tag_names[part], parts[part]));
        json_decref(parts[part]);
    }
    return ok;
}

/* NULL unless a player has been renamed since the record came in. */
static json_t *new_names(const lg_pgn *pgn, const session *game)
{
    const char *white = game->seats[LG_WHITE].name, *black = game->seats[LG_BLACK].name;
    seat tagged[2] = {0};
    record_read_names(pgn, tagged);
    bool are_same =
        strcmp(tagged[LG_WHITE].name, white) == 0 && strcmp(tagged[LG_BLACK].name, black) == 0;
    return are_same ? NULL : json_pack("[ss]", white, black);
}

/*
 * An imported game goes out as it came in, unless it would then pass for one played here, or lose
 * what the host has said of it.
 */
static bool mark_as_imported(lg_pgn *pgn, const session *game)
{
    json_t *names = new_names(pgn, game), *old = record_json_tag(pgn, tag_names[PART_GAME]);
    bool was_marked = json_object_get(old, "imported") != NULL;
    json_decref(old);
    if (!record_was_played_here(pgn) && !game->counted && !names && !was_marked)
        return true;
    json_t *mark = json_pack("{si sb so* so*}", "format", EXPORT_VERSION, "imported", true,
                             "counted", game->counted ? json_true() : NULL, "names", names);
    bool ok = record_set_json_tag(pgn, tag_names[PART_GAME], mark);
    json_decref(mark);
    return ok;
}

lg_pgn *export_record(const session *game, refusal *why)
{
    lg_pgn *pgn = record_from_session(game, why);
    if (!pgn || (game->record ? mark_as_imported(pgn, game) : write_extras(pgn, game)))
        return pgn;
    lg_pgn_destroy(pgn);
    refuse_memory(why);
    return NULL;
}

static bool damaged_tags(refusal *why)
{
    return refuse(why, REFUSED_INPUT, "bad-input", "its Largesse tags are damaged");
}

/* Lays the extras over the stored form of what the usual tags gave. */
static bool read_extras(session *game, const lg_pgn *pgn, json_t *heading, refusal *why)
{
    json_t *terms = stored_terms(game), *progress = stored_progress(game);
    json_t *more_terms = record_json_tag(pgn, tag_names[PART_TERMS]),
           *more = record_json_tag(pgn, tag_names[PART_PROGRESS]);
    keep_extras(more_terms, more);
    session_destroy(game);
    const char *id;
    json_int_t created, ended, version;
    bool ok =
        json_unpack(heading, "{ss sI sI sI}", "id", &id, "created", &created, "ended", &ended,
                    "version", &version) == 0 &&
        created >= 0 && ended >= 0 && ended / 1000 <= LATEST_DATE &&
        json_object_update_recursive(terms, more_terms) == 0 &&
        json_object_update(progress, more) == 0 &&
        (!lg_pgn_get_tag(pgn, tag_names[PART_OFFER]) ||
         json_object_set_new(progress, "offer", record_json_tag(pgn, tag_names[PART_OFFER])) ==
             0) &&
        stored_read(game, &(store_row){id, .created = created, .ended = ended, .version = version},
                    terms, progress, why);
    json_decref(json_pack("[o*o*o*o*]", terms, progress, more_terms, more));
    return ok || damaged_tags(why);
}

/* With no extras, only its name tells the computer, and only the day when a game ended. */
static void guess_extras(session *game)
{
    for (seat *place = game->seats; place < game->seats + 2; place++)
        place->level = computer_level_named(place->name);
    if (session_result(game) != LG_ONGOING)
        game->ended = game->created * 1000;
}

static bool read_own(session *game, const lg_pgn *pgn, json_t *heading, const session_host *host,
                     refusal *why)
{
    if (!record_to_own_session(game, pgn, host, why) ||
        (heading && !read_extras(game, pgn, heading, why)))
        return false;
    if (!heading)
        guess_extras(game);
    for (seat *place = game->seats; place < game->seats + 2; place++)
        if (place->level)
            place->secret[0] = '\0';
    return true;
}

static bool check_heading(const lg_pgn *pgn, const json_t *heading, refusal *why)
{
    json_int_t format = json_integer_value(json_object_get(heading, "format"));
    if (format > EXPORT_VERSION)
        return refuse(why, REFUSED_INPUT, "bad-input", "it was exported by a later Largesse");
    return format > 0 || !lg_pgn_get_tag(pgn, tag_names[PART_GAME]) || damaged_tags(why);
}

static bool is_unedited(const lg_pgn *pgn, const json_t *heading)
{
    char checksum[ID_SIZE];
    const char *written = json_string_value(json_object_get(heading, "checksum"));
    return !heading || (written && strcmp(written, checksum_of(pgn, checksum)) == 0);
}

static void read_mark(session *game, const json_t *heading)
{
    game->counted = json_is_true(json_object_get(heading, "counted"));
    for (size_t side = 0; side < 2; side++) {
        const json_t *name = json_array_get(json_object_get(heading, "names"), side);
        if (json_is_string(name))
            name_copy(game->seats[side].name, json_string_value(name));
    }
}

bool export_read(incoming *read, const lg_pgn *pgn, const session_host *host, refusal *why)
{
    char *text = lg_pgn_to_text(pgn, LG_ENGLISH, NULL);
    if (!text)
        return refuse_memory(why);
    json_t *heading = record_json_tag(pgn, tag_names[PART_GAME]);
    bool is_own = record_was_played_here(pgn) && is_unedited(pgn, heading);
    *read = (incoming){.has_own_id = is_own && heading, .fingerprint = record_fingerprint(text)};
    bool ok = check_heading(pgn, heading, why) &&
              (is_own ? read_own(&read->game, pgn, heading, host, why)
                      : record_to_session(&read->game, pgn, host, why));
    if (ok && !is_own)
        read_mark(&read->game, heading);
    json_decref(heading);
    if (ok && !is_own)
        read->game.record = text;
    else
        free(text);
    if (!ok)
        session_destroy(&read->game);
    return ok;
}
