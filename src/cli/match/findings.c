#include "cli/match/findings.h"

enum { FEWEST_TO_SHOW = 20, CLOSE_RATINGS = 100 };

void print_level_ratings(const odds_evidence *evidence)
{
    bool is_chess = evidence->variant == LG_CHESS;
    int games = calibration_games(evidence->list, is_chess ? MATCH_CHESS : MATCH_ANTICHESS);
    int outside = is_chess ? calibration_games(evidence->list, MATCH_REFERENCE) : 0;
    if (games + outside == 0)
        return;
    printf("%s, from %d games\n  level  label  measured\n", is_chess ? "Chess" : "Antichess",
           games + outside);
    for (int level = LG_MIN_LEVEL; level <= RATED_LEVELS; level++)
        printf("  %5d  %5d  %5.0f ± %.0f\n", level, lg_level_rating(level),
               evidence->levels.rating[level], evidence->levels.error[level]);
    if (outside)
        printf("  For the CCRL scale of Stockfish's skill levels, add %.0f.\n",
               -evidence->levels.above_reference);
}

static void print_tally(odds_tally tally)
{
    if (tally.games < FEWEST_TO_SHOW)
        printf(" %7s", "");
    else
        printf(" %3.0f/%-3.0f", 100 * tally.scored / tally.games,
               100 * tally.expected / tally.games);
}

static bool was_played(const odds_evidence *evidence, const level_match *which)
{
    return which->kind == kind_at_odds(evidence->variant) &&
           games_of_score(level_match_total(which)) > 0;
}

static void print_rung(const odds_evidence *evidence, const odds_model *model, int rung)
{
    const calibration_matches *list = evidence->list;
    lg_odds odds = lg_odds_at(evidence->variant, rung);
    printf("  %-19s %5.0f", lg_odds_name(odds),
           odds_model_worth(model, rung, lg_odds_usual_giver(odds), ODDS_MODEL_PIVOT));
    int games = 0;
    for (const level_match *each = list->matches; each < list->matches + list->count; each++)
        if (was_played(evidence, each)) {
            print_tally(tally_of_rung(evidence, model, each, rung));
            games += games_on_rung(each, rung);
        }
    printf(" %5d\n", games);
}

void print_odds_matches(const odds_evidence *evidence, const odds_model *model)
{
    const calibration_matches *list = evidence->list;
    int games = calibration_games(list, kind_at_odds(evidence->variant));
    if (!games)
        return;
    printf(
        "Odds in %s, from %d games, with a misfit of %.2f\n"
        "  The worth to a receiver of %d; then the receiver's score, played/expected, by levels\n"
        "  %-19s worth",
        lg_variant_name(evidence->variant), games, odds_misfit(evidence, model), ODDS_MODEL_PIVOT,
        "rung");
    for (const level_match *each = list->matches; each < list->matches + list->count; each++)
        if (was_played(evidence, each))
            printf("  %d v %d ", each->level, each->opponent);
    puts(" games");
    for (int rung = 1; rung < lg_odds_rungs(evidence->variant); rung++)
        print_rung(evidence, model, rung);
}

static void print_scores_behind(const deficit_list *rated, const odds_model *model, lg_odds odds)
{
    static const int edges[] = {-LG_MAX_RATING, -CLOSE_RATINGS, CLOSE_RATINGS + 1, LG_MAX_RATING};
    printf("  %-8s", lg_odds_name(odds));
    for (int i = 0; i + 1 < LG_COUNT_OF(edges); i++) {
        deficit_range range = {odds, {0, LG_MAX_RATING + 1}, {edges[i], edges[i + 1]}};
        odds_tally tally = deficits_tally(rated, range, model);
        print_tally(tally);
        printf(" of %-6d", tally.games);
    }
    putchar('\n');
}

static void print_worths(const deficit_list *rated, const odds_model *model, lg_odds odds)
{
    for (int band = 0; band < DEFICIT_BANDS; band++) {
        deficit_worth worth = deficits_worth(rated, odds, band);
        if (worth.games > 0)
            printf("  %-8s %8.0f %6d %6.0f ± %-4.0f %5.0f\n", lg_odds_name(odds), worth.receiver,
                   worth.games, worth.points, worth.error,
                   odds_model_worth(model, odds, lg_odds_usual_giver(odds), worth.receiver));
    }
}

void print_deficits(const deficit_list *rated, const odds_model *model)
{
    if (!rated->count)
        return;
    printf("Rated games: the score of the side ahead, played/expected, when the other is rated\n"
           "  %-9s %-17s within %-10d %s\n",
           "deficit", "lower", CLOSE_RATINGS, "higher");
    for (int kind = 0; kind < DEFICIT_KINDS; kind++)
        print_scores_behind(rated, model, deficit_kind(kind));
    puts("  deficit  receiver  games  worth        model");
    for (int kind = 1; kind < DEFICIT_KINDS; kind++)
        print_worths(rated, model, deficit_kind(kind));
}
