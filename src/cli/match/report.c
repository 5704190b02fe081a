#include "cli/match/report.h"

#include "cli/output.h"

#include <inttypes.h>
#include <math.h>

static const char *const verdicts[] = {
    [TEST_OPEN] = "open", [TEST_FAILED] = "failed", [TEST_PASSED] = "passed"};

static int64_t games_of(const match_tally *tally) { return 2 * pair_total(&tally->pairs); }

static double speed_of(const match_tally *tally, int which)
{
    double ms = tally->players[which].search_ms;
    return ms > 0 ? round(1000 * tally->players[which].nodes / ms) : 0;
}

void match_show_progress(const match_tally *tally, const sequential_test *test, int pairs)
{
    match_estimate estimate = estimate_from_pairs(&tally->pairs);
    char ratio[32] = "";
    if (test)
        snprintf(ratio, sizeof ratio, ", LLR %.2f",
                 sequential_test_state(test, &tally->pairs).ratio);
    cli_progress("%" PRId64 " of %d games: +%" PRId64 " =%" PRId64 " -%" PRId64
                 ", %.1f%%, Elo %+.0f ± %.0f%s",
                 games_of(tally), 2 * pairs, tally->wins, tally->draws, tally->losses,
                 100 * estimate.score, estimate.elo, estimate.elo_error, ratio);
}

void match_print(const match_tally *tally, const sequential_test *test)
{
    match_estimate estimate = estimate_from_pairs(&tally->pairs);
    const int64_t *pairs = tally->pairs.of;
    printf("%s against %s\n", tally->players[0].name, tally->players[1].name);
    printf("Games  %" PRId64 ": +%" PRId64 " =%" PRId64 " -%" PRId64 " (%" PRId64 " adjudicated)\n",
           games_of(tally), tally->wins, tally->draws, tally->losses, tally->adjudicated);
    printf("Pairs  %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64
           " (scoring 0, ½, 1, 1½ and 2)\n",
           pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
    printf("Score  %.1f%% ± %.1f (95%% interval)\n", 100 * estimate.score,
           100 * estimate.score_error);
    printf("Elo    %+.1f ± %.1f, stronger with a chance of %.1f%%\n", estimate.elo,
           estimate.elo_error, 100 * estimate.superiority);
    if (test) {
        test_state state = sequential_test_state(test, &tally->pairs);
        printf("Test   %s: LLR %.2f (bounds %.2f and %.2f) for Elo %g against %g\n",
               verdicts[state.verdict], state.ratio, state.lower, state.upper, test->elo1,
               test->elo0);
    }
    printf("\n%12s  %11s  %7s  %7s  %5s\n", "nodes/s", "time losses", "illegal", "crashes",
           "hangs");
    for (int i = 0; i < 2; i++) {
        const int64_t *faults = tally->players[i].faults;
        printf("%12.0f  %11" PRId64 "  %7" PRId64 "  %7" PRId64 "  %5" PRId64 "  %s\n",
               speed_of(tally, i), faults[ENDING_TIME], faults[ENDING_ILLEGAL_MOVE],
               faults[ENDING_CRASH], faults[ENDING_HANG], tally->players[i].name);
    }
}

static json_t *player_to_json(const match_tally *tally, int which)
{
    const int64_t *faults = tally->players[which].faults;
    return json_pack(
        "{s:o, s:I, s:I, s:I, s:I, s:I}", "name", text_to_json(tally->players[which].name), "nps",
        (json_int_t)speed_of(tally, which), "time_losses", (json_int_t)faults[ENDING_TIME],
        "illegal_moves", (json_int_t)faults[ENDING_ILLEGAL_MOVE], "crashes",
        (json_int_t)faults[ENDING_CRASH], "hangs", (json_int_t)faults[ENDING_HANG]);
}

static json_t *test_to_json(const match_tally *tally, const sequential_test *test)
{
    if (!test)
        return json_null();
    test_state state = sequential_test_state(test, &tally->pairs);
    return json_pack("{s:s, s:f, s:f, s:f}", "verdict", verdicts[state.verdict], "llr", state.ratio,
                     "lower", state.lower, "upper", state.upper);
}

json_t *match_to_json(const match_tally *tally, const sequential_test *test)
{
    match_estimate estimate = estimate_from_pairs(&tally->pairs);
    json_t *pairs = json_array();
    for (int i = 0; i < PAIR_SCORES; i++)
        json_array_append_new(pairs, json_integer(tally->pairs.of[i]));
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:o, s:f, s:f, s:f, s:f, s:f, s:o, s:[oo]}",
                     "games", (json_int_t)games_of(tally), "wins", (json_int_t)tally->wins, "draws",
                     (json_int_t)tally->draws, "losses", (json_int_t)tally->losses, "adjudicated",
                     (json_int_t)tally->adjudicated, "pairs", pairs, "score", estimate.score,
                     "score_error", estimate.score_error, "elo", estimate.elo, "elo_error",
                     estimate.elo_error, "superiority", estimate.superiority, "sprt",
                     test_to_json(tally, test), "engines", player_to_json(tally, 0),
                     player_to_json(tally, 1));
}
