#include "notation/pgn_start.h"

#include "notation/pgn_variant.h"

#include <largesse/epd.h>
#include <largesse/starts.h>

#include <string.h>

/* Programs that take their openings from EPD leave its semicolon and operations in the tag. */
static bool read_fen(const lg_chunk *chunk, lg_rules rules, lg_position *start, long *line,
                     lg_error *error)
{
    const char *fen = lg_chunk_tag(chunk, "FEN", line);
    *start = lg_position_start(rules);
    if (!fen || !fen[strspn(fen, " ?")])
        return true;
    lg_epd epd;
    if (!lg_epd_from_text(&epd, rules, fen, error))
        return false;
    *start = epd.position;
    return true;
}

static bool starts_at_odds(const lg_chunk *chunk, lg_rules rules)
{
    lg_position start;
    lg_odds odds;
    lg_color giver;
    return read_fen(chunk, rules, &start, NULL, NULL) && lg_odds_of(&start, &odds, &giver);
}

static bool choose_by_event(const lg_chunk *chunk, lg_rules given, bool prefers_given,
                            lg_rules_choice *choice, long *line, lg_error *error)
{
    const char *event = lg_chunk_tag(chunk, "Event", line);
    lg_variant variant;
    bool named;
    bool is_known = lg_variant_from_tags(NULL, event, &variant, &named, error);
    *choice = (lg_rules_choice){{given}, 1};
    if (!named)
        return true;
    lg_event_claim claim = lg_event_claim_of(event);
    if (!is_known)
        return prefers_given && claim != LG_EVENT_BY_SERVER;

    lg_rules claimed = lg_rules_of(variant);
    bool is_hint = claim == LG_EVENT_HINTS;
    if (prefers_given)
        *choice = (lg_rules_choice){{given, claimed}, is_hint ? 1 : 2};
    else if (is_hint && starts_at_odds(chunk, given))
        *choice = (lg_rules_choice){{given, claimed}, 2};
    else
        *choice = (lg_rules_choice){{claimed, given}, is_hint ? 2 : 1};
    return true;
}

bool lg_pgn_possible_rules(const lg_chunk *chunk, const lg_pgn_options *options,
                           bool prefers_options, lg_rules_choice *choice, long *line,
                           lg_error *error)
{
    lg_variant variant;
    bool named;
    if (!lg_variant_from_tags(lg_chunk_tag(chunk, "Variant", line), NULL, &variant, &named, error))
        return false;
    *choice = (lg_rules_choice){{lg_rules_of(variant)}, 1};
    return named || choose_by_event(chunk, options->rules, prefers_options, choice, line, error);
}

bool lg_pgn_read_start(const lg_chunk *chunk, const lg_pgn_options *options, lg_rules rules,
                       lg_position *start, long *line, lg_error *error)
{
    lg_stalemate stalemate = rules.stalemate;
    const char *tag = lg_chunk_tag(chunk, "Stalemate", line);
    if (tag && !lg_stalemate_from_name(tag, &stalemate, error))
        return false;
    if (options->force_stalemate)
        stalemate = options->rules.stalemate;
    rules.stalemate = rules.variant == LG_CHESS ? LG_STALEMATE_DRAW : stalemate;
    return read_fen(chunk, rules, start, line, error);
}
