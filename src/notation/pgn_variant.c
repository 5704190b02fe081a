#include "notation/pgn_variant.h"

#include "base/compiler.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { FOREIGN = -1 };

typedef enum scope { ONLY_IN_TAG, HINT_IN_EVENT, ALSO_IN_EVENT } scope;

/* Lower case, with the words run together. The more particular name comes first. */
static const struct {
    const char *name;
    int variant;
    scope scope;
} spellings[] = {
    {"takeme", LG_TAKEME, HINT_IN_EVENT},
    {"codrus", LG_CODRUS, ALSO_IN_EVENT},
    {"suicide", LG_SUICIDE, HINT_IN_EVENT},
    {"giveaway", LG_GIVEAWAY, HINT_IN_EVENT},
    {"antichess", LG_ANTICHESS, ALSO_IN_EVENT},
    {"losingchess", LG_ANTICHESS, ALSO_IN_EVENT},
    {"vinciperdi", LG_ANTICHESS, ALSO_IN_EVENT},
    {"antisjakk", LG_ANTICHESS, ALSO_IN_EVENT},
    {"anti", LG_ANTICHESS, ONLY_IN_TAG},
    {"losing", LG_ANTICHESS, ONLY_IN_TAG},
    {"wild26", LG_GIVEAWAY, ONLY_IN_TAG},
    /* Servers name these in the event too, and their moves may well be legal chess. */
    {"losersgame", FOREIGN, ALSO_IN_EVENT},
    {"atomicgame", FOREIGN, ALSO_IN_EVENT},
    {"crazyhousegame", FOREIGN, ALSO_IN_EVENT},
    {"bughousegame", FOREIGN, ALSO_IN_EVENT},
    {"chess960", FOREIGN, ONLY_IN_TAG},
    {"standard", LG_CHESS, ONLY_IN_TAG},
    {"fromposition", LG_CHESS, ONLY_IN_TAG},
    {"normal", LG_CHESS, ONLY_IN_TAG},
    {"classical", LG_CHESS, ONLY_IN_TAG},
    {"orthodox", LG_CHESS, ONLY_IN_TAG},
    {"odds", LG_CHESS, ONLY_IN_TAG},
    {"handicap", LG_CHESS, ONLY_IN_TAG},
};

const char *lg_variant_tag(lg_variant variant)
{
    static const char *const tags[] = {
        [LG_ANTICHESS] = "Antichess", [LG_GIVEAWAY] = "Giveaway", [LG_SUICIDE] = "Suicide",
        [LG_TAKEME] = "Take Me",      [LG_CODRUS] = "Codrus",     [LG_CHESS] = "Standard"};
    return tags[variant];
}

static bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
static bool is_alphanumeric(char byte) { return is_letter(byte) || (byte >= '0' && byte <= '9'); }

/* What follows `name` if `text` begins with it, whatever the case and the punctuation; or NULL. */
static const char *after(const char *text, const char *name)
{
    for (; *name; name++, text++) {
        while (*text && !is_alphanumeric(*text))
            text++;
        if (!*text || (*text | 0x20) != *name)
            return NULL;
    }
    return text;
}

static const char *after_any(const char *text, const char *name)
{
    const char *rest = after(text, name);
    return rest ? rest : text;
}

/* "Suicide chess", "suicidechess" and "Antichess960", but not "Give a wayward". */
static bool has_name(const char *text, const char *name)
{
    for (const char *at = text; *at; at++) {
        bool starts_word = is_letter(*at) && (at == text || !is_letter(at[-1]));
        const char *rest = starts_word ? after(at, name) : NULL;
        if (rest && !is_letter(*after_any(rest, "chess")))
            return true;
    }
    return false;
}

static bool has_words(const char *text)
{
    while (*text && !is_alphanumeric(*text))
        text++;
    return *text;
}

static int find_spelling(const char *text, bool is_event)
{
    for (int i = 0; i < LG_COUNT_OF(spellings); i++)
        if ((spellings[i].scope != ONLY_IN_TAG || !is_event) && has_name(text, spellings[i].name))
            return i;
    return -1;
}

bool lg_variant_from_tags(const char *tag, const char *event, lg_variant *variant, bool *named,
                          lg_error *error)
{
    bool tagged = tag && has_words(tag);
    const char *text = tagged ? tag : event;
    int found = text ? find_spelling(text, !tagged) : -1;
    *named = tagged || found >= 0;
    *variant = LG_CHESS;
    if (!*named || (tagged && !has_words(after_any(tag, "chess"))))
        return true;
    if (found < 0 || spellings[found].variant == FOREIGN)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "\"%.80s\" is not a game that Largesse plays: it knows antichess, giveaway, "
                       "suicide, Take Me, Codrus and chess",
                       text);
    *variant = (lg_variant)spellings[found].variant;
    return true;
}

lg_event_claim lg_event_claim_of(const char *event)
{
    if ((has_name(event, "rated") || has_name(event, "unrated")) && has_name(event, "game"))
        return LG_EVENT_BY_SERVER;
    for (int i = 0; i < LG_COUNT_OF(spellings); i++) {
        char name[32];
        snprintf(name, sizeof name, "%s%s", spellings[i].name,
                 spellings[i].scope == HINT_IN_EVENT ? "chess" : "");
        if (spellings[i].scope != ONLY_IN_TAG && has_name(event, name))
            return LG_EVENT_STATES;
    }
    return LG_EVENT_HINTS;
}
