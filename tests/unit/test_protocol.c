#include "support/support.h"

#include "base/compiler.h"
#include "base/random.h"
#include "protocol/protocol.h"
#include "protocol/uci_parse.h"
#include "protocol/xboard_clock.h"

#include <stdlib.h>
#include <string.h>

/* The only legal moves, so that the rehearsal's choice is known: 1. a6 h4 2. a7 h3. */
#define TWO_PAWNS "8/8/8/P6p/8/8/8/8 w - - 0 1"

static char *talk(const char *script)
{
    char *output;
    size_t size;
    FILE *stream = open_memstream(&output, &size);
    protocol_rehearse(script, stream);
    fclose(stream);
    return output;
}

static void assert_talk(const char *script, const char *expected)
{
    char *output = talk(script);
    assert_string_equal(output, expected);
    free(output);
}

#define UCI_PAWNS "setoption name UCI_Variant value antichess\nposition fen " TWO_PAWNS "\n"
#define UCI_MOVE "bestmove a5a6 ponder h5h4\n"
#define XBOARD_PAWNS "xboard\nnew\nvariant giveaway\nforce\nsetboard " TWO_PAWNS "\n"

static void uci_holds_its_move_while_it_must(void **state)
{
    (void)state;
    assert_talk(UCI_PAWNS "go depth 1\n\nisready", UCI_MOVE "readyok\n");
    assert_talk(UCI_PAWNS "go infinite\n\nisready\nstop\nstop", "readyok\n" UCI_MOVE);
    assert_talk(UCI_PAWNS "go ponder wtime 9\n\nisready\nponderhit", "readyok\n" UCI_MOVE);
    assert_talk(UCI_PAWNS "go ponder infinite\n\nponderhit\nisready\nstop", "readyok\n" UCI_MOVE);
    assert_talk(UCI_PAWNS "go infinite\ngo depth 1\n\n", UCI_MOVE UCI_MOVE);
}

static void uci_takes_the_variant_at_any_time(void **state)
{
    (void)state;
    assert_talk("position fen " TWO_PAWNS "\nsetoption name uci_variant value Suicide\ngo\n\n",
                UCI_MOVE);
    assert_talk("noise before isready", "readyok\n");
}

static void uci_never_moves_in_a_position_that_it_refused(void **state)
{
    (void)state;
    assert_talk("position startpos moves e2e4 e2e4\ngo depth 1\n\n",
                "info string error: position: ply 2: not a legal move: e2e4\nbestmove (none)\n");
}

static void go_reads_the_clock_of_the_side_that_thinks(void **state)
{
    (void)state;
    lg_game game = game_of(LG_TAKEME, NULL, "e4 d5");
    const lg_position *position = lg_game_position(&game);
    uci_go go;
    assert_true(uci_parse_go("btime 7 wtime -5 binc 2 winc 3 searchmoves e4d5 e4d5 nodes 0",
                             position, &go, NULL));
    assert_true(go.request.limits.has_clock);
    assert_int_equal(go.request.limits.time_ms, -5);
    assert_int_equal(go.request.limits.increment_ms, 3);
    assert_int_equal(go.request.limits.nodes, 1);
    assert_int_equal(go.request.only_moves.count, 1);

    assert_true(uci_parse_go("wtime 5 btime 7 capturer e4d5", position, &go, NULL));
    assert_int_equal(go.request.limits.time_ms, 7);

    lg_error error;
    assert_false(uci_parse_go("depth x movetime 20", position, &go, &error));
    assert_contains(error.message, "depth");
    assert_int_equal(go.request.limits.move_time_ms, 20);
    lg_game_destroy(&game);
}

static lg_limits limits_of(const char *arguments)
{
    lg_position position = lg_position_start(lg_rules_of(LG_CHESS));
    uci_go go;
    uci_parse_go(arguments, &position, &go, NULL);
    return go.request.limits;
}

static void go_ends_unless_it_was_asked_not_to(void **state)
{
    (void)state;
    assert_int_equal(limits_of("wtime 500.5 btime 7.25").time_ms, 500);
    assert_int_equal(limits_of("wtime 9 winc 1e3").increment_ms, 1000);
    assert_int_equal(limits_of("movetime 0.5").move_time_ms, 1);
    const char *const unusable[] = {"wtime 500,5", "wtime",  "movetime 1e99", "btime 500",
                                    "winc 10",     "time 5", "depth nan"};
    for (int i = 0; i < LG_COUNT_OF(unusable); i++)
        assert_int_equal(limits_of(unusable[i]).move_time_ms, 1000);
    const char *const endless[] = {"", "infinite", "infinite zork", "searchmoves e2e4"};
    for (int i = 0; i < LG_COUNT_OF(endless); i++) {
        lg_limits limits = limits_of(endless[i]);
        assert_false(limits_are_finite(&limits));
    }
}

static void settings_reach_the_engine(void **state)
{
    (void)state;
    engine_settings settings;
    settings_init(&settings);
    assert_true(settings_set(&settings, "UCI_Elo", "900", NULL));
    assert_int_equal(settings_options(&settings).elo, 0);
    assert_true(settings_set(&settings, "UCI_LimitStrength", "true", NULL));
    assert_int_equal(settings_options(&settings).elo, 900);

    assert_true(settings_set(&settings, "UCI_Opponent", "none 1500 human Anna 2", NULL));
    assert_int_equal(settings_options(&settings).opponent_elo, 1500);
    assert_true(settings_set(&settings, "UCI_Opponent", "GM none human 7", NULL));
    assert_int_equal(settings_options(&settings).opponent_elo, 0);

    assert_true(settings_set(&settings, "Stalemate", "joint", NULL));
    assert_int_equal(settings_rules(&settings).stalemate, LG_STALEMATE_DRAW);
    assert_true(settings_set(&settings, "UCI_Variant", "codrus", NULL));
    assert_int_equal(settings_rules(&settings).stalemate, LG_STALEMATE_JOINT);

    assert_false(settings_set(&settings, "UCI_Variant", "takeme", NULL));
    assert_false(settings_set(&settings, "Threads", "0", NULL));
    assert_false(settings_set(&settings, "Threads", "2 3", NULL));
    assert_int_equal(settings_options(&settings).threads, 1);
}

static void xboard_answers_a_ping_only_after_its_move(void **state)
{
    (void)state;
    assert_talk(XBOARD_PAWNS "ping 1\ngo\nping 2\nping 3\n\n",
                "pong 1\nmove a5a6\npong 2\npong 3\n");
    assert_talk(XBOARD_PAWNS "go\nping 1\nforce\n\n", "pong 1\n");
    assert_talk(XBOARD_PAWNS "go\n?\nping 1", "move a5a6\npong 1\n");
}

static void xboard_moves_at_once_on_a_finished_ponder(void **state)
{
    (void)state;
    assert_talk(XBOARD_PAWNS "hard\ngo\n\n\nping 1\nusermove h5h4\nping 2",
                "move a5a6\nHint: h5h4\npong 1\nmove a6a7\nHint: h4h3\npong 2\n");
    /* With far less time than it guessed, it searches afresh. */
    assert_talk(XBOARD_PAWNS "hard\ngo\n\n\ntime 5\nusermove h5h4\nforce",
                "move a5a6\nHint: h5h4\n");
}

static void xboard_keeps_the_game(void **state)
{
    (void)state;
    assert_talk(XBOARD_PAWNS "usermove @@@@\ngo\n\n", "move h5h4\n");
    assert_talk(XBOARD_PAWNS "a5a6\nh5h4\na6a7\nremove\ngo\n\n", "move h5h4\n");
    assert_talk(XBOARD_PAWNS "playother\na5a6\n\n", "move h5h4\n");
    assert_talk(XBOARD_PAWNS "setboard 8/8/8/8/8/1p6/P7/8 w - - 0 1\ngo\n\n",
                "move a2b3\n0-1 {no-pieces}\n");
    assert_talk(XBOARD_PAWNS "undo\nzork", "Error (no move to take back): undo\n"
                                           "Error (unknown command): zork\n");
    char *output = talk(XBOARD_PAWNS "setboard nonsense\na5a6\ngo\n\n");
    assert_contains(output, "tellusererror Illegal position");
    assert_contains(output, "Illegal move (there is no position): a5a6");
    assert_null(strstr(output, "\nmove"));
    free(output);
}

static void assert_answer(const char *variant, const char *fen, const char *expected)
{
    char script[256];
    snprintf(script, sizeof script, "xboard\nnew\nvariant %s\nforce\nsetboard %s\ngo\n\n", variant,
             fen);
    assert_talk(script, expected);
}

static void xboard_claims_only_the_dead_positions_that_the_protocol_lists(void **state)
{
    (void)state;
    assert_answer("suicide", "8/8/8/3b4/8/8/1n6/2B5 w - -", "offer draw\nmove c1b2\n");
    assert_answer("giveaway", "8/8/8/3b4/8/8/1n6/2B5 w - -", "offer draw\nmove c1b2\n");
    assert_answer("normal", "7k/8/8/8/8/8/1q6/K7 w - -", "move a1b2\n1/2-1/2 {dead}\n");
    assert_answer("normal", "3b1b1k/8/8/8/8/8/1q6/K7 w - -", "offer draw\nmove a1b2\n");
}

static void xboard_clocks_become_limits(void **state)
{
    (void)state;
    xboard_clock clock = xboard_clock_default();
    assert_true(xboard_clock_hear(&clock, "level", "10 2:30+5 0.5", 4));
    lg_limits limits = xboard_clock_limits(&clock, 23);
    assert_int_equal(limits.time_ms, 150000);
    assert_int_equal(limits.increment_ms, 500);
    assert_int_equal(limits.moves_to_go, 1);
    xboard_clock_charge(&clock, 1000, 23);
    assert_int_equal(xboard_clock_limits(&clock, 25).time_ms, 299500);
    assert_int_equal(xboard_clock_limits(&clock, 25).moves_to_go, 10);

    assert_false(xboard_clock_hear(&clock, "level", "10 x 0", 0));
    assert_true(xboard_clock_hear(&clock, "st", "0.25", 0));
    assert_int_equal(xboard_clock_limits(&clock, 0).move_time_ms, 250);
    assert_true(xboard_clock_hear(&clock, "nps", "1000", 0));
    assert_int_equal(xboard_clock_limits(&clock, 0).nodes, 250);
    assert_int_equal(xboard_clock_limits(&clock, 0).move_time_ms, 0);
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* In any order of commands, each `question` gets exactly one `answer`. */
static void assert_all_answered(const char *first, const char *const *lines, int count,
                                const char *last, const char *question, const char *answer)
{
    lg_random random = {1};
    for (int round = 0; round < 200; round++) {
        char script[8192];
        int used = snprintf(script, sizeof script, "%s\n", first);
        for (int i = 0; i <= 50; i++)
            used += snprintf(script + used, sizeof script - (size_t)used, "%s\n",
                             i < 50 ? lines[lg_random_below(&random, count)] : last);
        char *output = talk(script);
        assert_int_equal(occurrences(output, answer), occurrences(script, question));
        free(output);
    }
}

static void every_go_gets_one_move(void **state)
{
    (void)state;
    const char *const lines[] = {
        "",
        "go",
        "go ponder",
        "go infinite",
        "go depth 2",
        "go searchmoves a1a1",
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "position",
        "position startpos moves f2f3 e7e5 g2g4",
        "position fen 8/8/8/8/8/8/8/k7 w - -",
        "setoption name UCI_Variant value takeme",
    };
    assert_all_answered("uci", lines, LG_COUNT_OF(lines), "stop", "\ngo", "bestmove");
}

static void every_ping_gets_one_pong(void **state)
{
    (void)state;
    const char *const lines[] = {
        "",
        "",
        "",
        "ping 1",
        "go",
        "new",
        "force",
        "hard",
        "easy",
        "undo",
        "remove",
        "?",
        "analyze",
        "exit",
        "a2a3",
        "a7a6",
        "@@@@",
        "playother",
        "variant suicide",
        "exclude all",
        "include a2a3",
        "setboard 8/8/8/8/8/1p6/P7/8 w - -",
        "time 0",
        "result *",
        "hint",
    };
    assert_all_answered("xboard", lines, LG_COUNT_OF(lines), "force", "ping 1", "pong 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uci_holds_its_move_while_it_must),
        cmocka_unit_test(uci_takes_the_variant_at_any_time),
        cmocka_unit_test(uci_never_moves_in_a_position_that_it_refused),
        cmocka_unit_test(go_reads_the_clock_of_the_side_that_thinks),
        cmocka_unit_test(go_ends_unless_it_was_asked_not_to),
        cmocka_unit_test(settings_reach_the_engine),
        cmocka_unit_test(xboard_answers_a_ping_only_after_its_move),
        cmocka_unit_test(xboard_moves_at_once_on_a_finished_ponder),
        cmocka_unit_test(xboard_keeps_the_game),
        cmocka_unit_test(xboard_claims_only_the_dead_positions_that_the_protocol_lists),
        cmocka_unit_test(xboard_clocks_become_limits),
        cmocka_unit_test(every_go_gets_one_move),
        cmocka_unit_test(every_ping_gets_one_pong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
