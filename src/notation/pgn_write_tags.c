#include "notation/pgn_write.h"

#include "base/compiler.h"
#include "notation/pgn_tree.h"
#include "notation/pgn_variant.h"
#include "notation/san_read.h"

#include <largesse/fen.h>
#include <largesse/starts.h>

#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    const char *unknown;
} roster[] = {{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"},
              {"Round", "?"}, {"White", "?"}, {"Black", "?"}};

/* These are made from the record, so that they cannot contradict it. */
static const char *const derived[] = {"Result", "Variant", "Stalemate", "SetUp", "FEN", "Letters"};

static void write_tag(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, "[%s \"", name);
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            putc('\\', stream);
        putc((unsigned char)*value < ' ' || *value == 0x7F ? ' ' : *value, stream);
    }
    fputs("\"]\n", stream);
}

static bool has_place_of_its_own(const char *name)
{
    for (int i = 0; i < LG_COUNT_OF(roster); i++)
        if (strcasecmp(name, roster[i].name) == 0)
            return true;
    for (int i = 0; i < LG_COUNT_OF(derived); i++)
        if (strcasecmp(name, derived[i]) == 0)
            return true;
    return false;
}

static bool is_usual_start(const lg_position *start)
{
    lg_position usual = lg_position_start(start->rules);
    return lg_position_same(start, &usual) && start->halfmove_clock == 0 &&
           start->fullmove_number == 1;
}

/* Chess goes unsaid, unless it was said before or the event's name suggests another game. */
static void write_rules(const lg_pgn *pgn, FILE *stream)
{
    const lg_position *start = &pgn->root->position;
    lg_variant variant = start->rules.variant, suggested;
    bool suggests;
    lg_variant_from_tags(NULL, lg_pgn_get_tag(pgn, "Event"), &suggested, &suggests, NULL);
    if (variant == LG_CHESS && !is_usual_start(start))
        write_tag(stream, "Variant", "From Position");
    else if (variant != LG_CHESS || suggests || lg_pgn_get_tag(pgn, "Variant"))
        write_tag(stream, "Variant", lg_variant_tag(variant));
    if (start->rules.stalemate != lg_rules_of(variant).stalemate)
        write_tag(stream, "Stalemate", lg_stalemate_name(start->rules.stalemate));
}

static void write_start(const lg_pgn *pgn, FILE *stream)
{
    const lg_position *start = &pgn->root->position;
    if (is_usual_start(start))
        return;
    char text[LG_FEN_SIZE];
    write_tag(stream, "SetUp", "1");
    write_tag(stream, "FEN", lg_position_to_fen(start, text));
    lg_odds odds;
    lg_color giver;
    if (!lg_pgn_get_tag(pgn, "Odds") && lg_odds_identify(start, &odds, &giver) &&
        odds != LG_ODDS_NONE) {
        snprintf(text, sizeof text, "%s gives %s", lg_color_name(giver), lg_odds_name(odds));
        write_tag(stream, "Odds", text);
    }
}

/* Whether a reader might take R for the other piece: no other letter or illegal move tells it. */
static bool letters_are_in_doubt(const lg_pgn *pgn, lg_language language)
{
    if (language != LG_ENGLISH && language != LG_ITALIAN)
        return false;
    lg_language other = language == LG_ENGLISH ? LG_ITALIAN : LG_ENGLISH;
    bool seen_r = false;
    for (const lg_pgn_node *node = pgn->root->next; node; node = lg_pgn_node_after(node)) {
        const lg_position *before = &node->parent->position;
        char san[LG_SAN_SIZE];
        lg_move_to_san(before, node->move, language, san);
        if (strpbrk(san, "KQBNDTAC"))
            return false;
        if (!seen_r && strchr(san, 'R')) {
            seen_r = true;
            lg_move move;
            if (!lg_read_recorded_move(before, san, other, false, &move, NULL))
                return false;
        }
    }
    return seen_r;
}

void lg_pgn_write_tags(const lg_pgn *pgn, lg_language language, FILE *stream)
{
    for (int i = 0; i < LG_COUNT_OF(roster); i++) {
        const char *value = lg_pgn_get_tag(pgn, roster[i].name);
        write_tag(stream, roster[i].name, value ? value : roster[i].unknown);
    }
    write_tag(stream, "Result", lg_result_name(pgn->result));
    write_rules(pgn, stream);
    write_start(pgn, stream);
    if (letters_are_in_doubt(pgn, language))
        write_tag(stream, "Letters", lg_language_name(language));
    for (int i = 0; i < pgn->tag_count; i++)
        if (!has_place_of_its_own(pgn->tags[i].name))
            write_tag(stream, pgn->tags[i].name, pgn->tags[i].value);
}
