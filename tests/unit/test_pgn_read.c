#include "base/compiler.h"
#include "notation/buffer.h"
#include "support/support.h"

#include <largesse/pgn.h>

#include <stdlib.h>
#include <string.h>

#define TAGS "[Event \"a\"]\n\n"
#define ROOK_OR_KING "[Variant \"Antichess\"] [FEN \"7n/8/8/8/8/8/8/R1K5 w - -\"] "

typedef struct reading {
    const char *text;
    const char *expected; /* each game's moves as written again, or its error, with | between */
} reading;

static void add_text(lg_buffer *buffer, const char *text)
{
    lg_buffer_add(buffer, text, strlen(text));
}

static void assert_reads_as(const char *text, const char *expected)
{
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), "f", NULL, NULL);
    lg_buffer seen = {0};
    while (lg_pgn_reader_has_more(reader)) {
        lg_error error;
        lg_pgn *pgn = lg_pgn_read(reader, &error);
        char *written = pgn ? lg_pgn_to_text(pgn, LG_ENGLISH, NULL) : NULL;
        add_text(&seen, seen.length ? "|" : "");
        add_text(&seen, written ? strstr(written, "\n\n") + 2 : error.message);
        seen.length -= written ? 2 : 0;
        free(written);
        lg_pgn_destroy(pgn);
    }
    assert_string_equal(lg_buffer_text(&seen), expected);
    lg_buffer_destroy(&seen);
    lg_pgn_reader_destroy(reader);
}

static void check(const reading *readings, int count)
{
    for (int i = 0; i < count; i++)
        assert_reads_as(readings[i].text, readings[i].expected);
}

static void reads_loose_movetext(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"1.e2-e4,e7–e5 2 Ng1-f3!?+= 2. … ♞c6 N ½ - ½", "1. e4 e5 2. Nf3 $5 $14 Nc6 $146 1/2-1/2"},
        {"1) e4 e5 2) Nf3", "1. e4 e5 2. Nf3 *"},
        {"e4 Z0 d4 0000 Nf3 -- 1:0", "1. e4 -- 2. d4 -- 3. Nf3 -- 1-0"},
        {"1. e4 a6 2. e5 d5 3. exd6e.p. (!) Qxd6 (=) *", "1. e4 a6 2. e5 d5 3. exd6 $1 Qxd6 *"},
        {"1. f3 e5 2. g4 Qh4#0-1 {mate}", "1. f3 e5 2. g4 Qh4# {mate} 0-1"},
        {"1. e4 ({a} 1. d4 {b} 1-0) {c} e5 *", "1. e4 ({a} 1. d4 {b}) {c} 1... e5 *"},
        {"[Result \"0-1\"]\n%skipped\n1. e4", "1. e4 0-1"},
        {TAGS "1. e4 {see\n[Event \"b\"]\n} *", "1. e4 {see [Event \"b\"]} *"},
        {"[FEN \"8/P7/8/8/8/8/8/k1K5 w - - 0 1\"] 1. a8(Q)# *", "1. a8=Q# *"},
    };
    check(readings, LG_COUNT_OF(readings));
}

static void finds_games_among_prose(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"Club games [2024], round 1 (of 3\n* * *\n" TAGS "1. e4 *\nSent from a phone", "1. e4 *"},
        {"1. e3 wins!\nThe 1.e3 b5 2.Bxb5 line\n" TAGS "1. e4 *", "1. e4 *"},
        {"Why 1.d4 loses\n\n1. d4 e5 *", "1. d4 e5 *"},
        {"Game one: 1. d4 d5 2. c4 1-0", "1. d4 d5 2. c4 1-0"},
        {"1. e4 e5\n\n1. d4 d5", "1. e4 e5 *|1. d4 d5 *"},
        {TAGS "1. e4\n" TAGS TAGS "1. d4 *", "1. e4 *|*|1. d4 *"},
        {"1. e4 *\n1. Zf3 e5 *", "1. e4 *|f, line 2: 1. Zf3: that is not a move"},
        {"Dear Sir,\nno games today.", "f: there is no game in it"},
        {" \r\n", ""},
    };
    check(readings, LG_COUNT_OF(readings));
}

static void parts_what_has_lost_its_space(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"1. e4 e5 2. Nf31-0", "1. e4 e5 2. Nf3 1-0"},
        {"1. e4 e5 2. Ke2 Ke7 3. Ke10-1", "1. e4 e5 2. Ke2 Ke7 3. Ke1 0-1"},
        {"1. e4 e51/2-1/2\n1. d4 d5½-½", "1. e4 e5 1/2-1/2|1. d4 d5 1/2-1/2"},
        {TAGS "1. Ng1-f3 e52. e3 d53.Be2 c5 4. 0-01-0", "1. Nf3 e5 2. e3 d5 3. Be2 c5 4. O-O 1-0"},
    };
    check(readings, LG_COUNT_OF(readings));
}

static void keeps_signs_and_times(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"1. e4↑ e5 → 2. f4 =/∞ (⌓2. Nf3 ⇆) *", "1. e4 $36 e5 $41 2. f4 $44 (2. Nf3 $142 $132) *"},
        {"Ada (1800) vs. Bo (UNR) --- Sat Jan  1, 12:00\nMove  Ada  Bo\n----  ---  --\n"
         "  1.  e4   (0:01)   e5   (1:00.25)\n  2.  d4 (1:02:03) (0:1)",
         "1. e4 {[%emt 0:00:01]} 1... e5 {[%emt 0:01:00.250]} 2. d4 {[%emt 1:02:03]} 0-1"},
    };
    check(readings, LG_COUNT_OF(readings));
}

static void knows_where_a_game_ends(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"1. e4 e5\n1. d4 d5\n1) c4 c5 1.Nf3", "1. e4 e5 *|1. d4 d5 *|1. c4 c5 *|1. Nf3 *"},
        {"Openings\n1. e3\n1. Nh3\n\n1. b4", "1. e3 *|1. Nh3 *|1. b4 *"},
        {"1. e4 (1. d4 d5)\n\n1... e5", "1. e4 (1. d4 d5) 1... e5 *"},
        {"1. e4\n1. e5\n2. Nf3", "1. e4 e5 2. Nf3 *"},
        {"Lines: 1. e3 b5, 1. e3 c5\n" TAGS "1. e4 *", "1. e4 *"},
        {"[Event \"a\"]\n[White \"b\"]\n[Event \"c\"]\n[Black \"d\"]\n1. e4", "1. e4 *"},
        {"[Event \"a\"]\n[White \"b\"]\n[Event \"c\"]\n[White \"d\"]\n1. e4", "*|1. e4 *"},
        {TAGS "0-0 {neither came}\n" TAGS "1. e4 ½-0\n1. d4 0-1/2",
         "{neither came} *|1. e4 *|1. d4 *"},
        {"[Result \"0-0\"] 1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0 0-0",
         "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O *"},
        {"[Result \"*\"] 1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0 0-0",
         "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O *"},
        {"[FEN \"4k3/8/8/8/8/8/8/4K2R w K - bm O-O; fmvn 9;\"] 0-0", "9. O-O *"},
    };
    check(readings, LG_COUNT_OF(readings));
}

static void reports_a_bad_game_and_reads_the_next(void **state)
{
    (void)state;
    static const reading readings[] = {
        {TAGS "1. e4 {cut\n\n" TAGS "1. d4 {ok} *",
         "f, line 3: a comment is never closed with }|1. d4 {ok} *"},
        {TAGS "1. e4 {cut" TAGS "1. d4 *", "f, line 3: a comment is never closed with }|1. d4 *"},
        {TAGS "1. e4 (1. d4\n*\n" TAGS "1. d4 *",
         "f, line 3: a variation is never closed with )|1. d4 *"},
        {"[Event \"a\n[Site \"b\"]\n1. e4 *\n" TAGS "1. d4 *",
         "f, line 1: a tag does not end with \"]|1. d4 *"},
        {TAGS "[White]\n[Black \"b\"]\n1. e4 *", "f, line 3: a tag must read [Name \"value\"]"},
        {TAGS "Some note\n\n1. e4 *", "f, line 3: 1. Some: that is not a move"},
        {TAGS "1. e4 )", "f, line 3: a ) closes no variation"},
        {TAGS "(1. e4)", "f, line 3: a variation must follow the move that it replaces"},
        {TAGS "1. e4\r\n(1. e5) *", "f, line 4: 1. e5: no white pawn can go to e5"},
        {TAGS "1. e4 f5 2. Qh5+ -- *", "f, line 3: 2... --: a player in check cannot pass"},
        {TAGS "1. e3 c5 2. a3 c4 3. bxc4 *", "f, line 3: 3. bxc4: no white pawn can go to c4"},
        {TAGS "[FEN \"9 w - -\"] *", "f, line 3: FEN: only 1 of the eight ranks"},
    };
    check(readings, LG_COUNT_OF(readings));
}

static void settles_the_letters_from_the_whole_game(void **state)
{
    (void)state;
    static const reading readings[] = {
        {ROOK_OR_KING "1. Rb1 Ng6 *", "1. Rb1 Ng6 *"},
        {ROOK_OR_KING "1. Rb1 Cg6 *", "1. Kb1 Ng6 *"},
        {ROOK_OR_KING "1. Rd1 *", "1. Kd1 *"},
        {ROOK_OR_KING "1. Tb1 Sg6 2. Kd1 *", "1. Rb1 Ng6 2. Kd1 *"},
        {ROOK_OR_KING "[Letters \"it\"] 1. Rb1 *", "1. Kb1 *"},
        {ROOK_OR_KING "1. Rb1 *", "f, line 1: R may be an English rook or an Italian king, and the "
                                  "game reads both ways: say which with --lang"},
        {"1. Cf3 Cf6 2. Ac4 *", "f, line 1: 2. Ac4: no white bishop can go to c4"},
    };
    check(readings, LG_COUNT_OF(readings));
}

static lg_pgn *read_one(const char *text, lg_error *error)
{
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), "f", NULL, NULL);
    lg_pgn *pgn = lg_pgn_read(reader, error);
    lg_pgn_reader_destroy(reader);
    return pgn;
}

static void reads_variants_however_they_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *tags;
        int variant; /* -1 is refused */
    } names[] = {
        {"[variant \"ANTI CHESS\"]", LG_ANTICHESS},
        {"[Variant \"Antichess960\"]", LG_ANTICHESS},
        {"[Variant \"give-away chess\"]", LG_GIVEAWAY},
        {"[Variant \"Take Me\"]", LG_TAKEME},
        {"[Event \"Codrus night\"]", LG_CODRUS},
        {"[Event \"Take measures\"]", LG_CHESS},
        {"[Event \"Giveaway\"][Variant \"chess\"]", LG_CHESS},
        {"[Variant \"?\"]", LG_CHESS},
        {"[Variant \"Losers\"]", -1},
        {"[Variant \"Chess960\"]", -1},
        {"[Event \"FICS rated atomic game\"]", -1},
    };
    for (int i = 0; i < LG_COUNT_OF(names); i++) {
        lg_pgn *pgn = read_one(names[i].tags, NULL);
        assert_int_equal(pgn ? pgn->root->position.rules.variant : -1, names[i].variant);
        lg_pgn_destroy(pgn);
    }
}

#define ONLY_CHESS "1. e3 b5 2. a3 Nc6 *"
#define NOT_CHESS "1. e3 b5 2. Bxb5 Bb7 3. Bxd7 Bxg2 4. Bxe8 *"

static void weighs_the_event_against_the_moves_and_the_options(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int preferred, variant; /* -1 for none, and for a refusal */
    } games[] = {
        {"[Event \"Take me to the fair\"] " ONLY_CHESS, -1, LG_CHESS},
        {"[Event \"Giveaway night\"] " NOT_CHESS, -1, LG_GIVEAWAY},
        {"[Event \"Prize giveaway\"] "
         "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq -\"] 1. e4 *",
         -1, LG_CHESS},
        {"[Event \"Giveaway chess\"] " ONLY_CHESS, -1, -1},
        {"[Event \"Antichess night\"] " ONLY_CHESS, -1, -1},
        {"[Event \"FICS rated suicide game\"] " ONLY_CHESS, -1, -1},
        {"[Event \"Prize giveaway\"] 1. e4 *", LG_CHESS, LG_CHESS},
        {"[Event \"Prize giveaway\"] " NOT_CHESS, LG_CHESS, -1},
        {"[Event \"Sore losers' game\"] 1. e4 *", LG_CHESS, LG_CHESS},
        {"[Event \"FICS rated losers game\"] 1. e4 *", LG_SUICIDE, -1},
        {"[Event \"FICS rated suicide game\"] " NOT_CHESS, LG_ANTICHESS, LG_ANTICHESS},
        {"[Event \"FICS rated suicide game\"] " NOT_CHESS, LG_CHESS, LG_SUICIDE},
        {"[Variant \"Suicide\"] 1. e4 *", LG_CHESS, LG_SUICIDE},
    };
    for (int i = 0; i < LG_COUNT_OF(games); i++) {
        lg_pgn_options options = lg_pgn_defaults();
        if (games[i].preferred >= 0)
            options.rules = lg_rules_of(games[i].preferred);
        lg_pgn_reader *reader =
            lg_pgn_reader_from_memory(games[i].text, strlen(games[i].text), "f", &options, NULL);
        if (games[i].preferred >= 0)
            lg_pgn_reader_prefer_rules(reader);
        lg_pgn *pgn = lg_pgn_read(reader, NULL);
        assert_int_equal(pgn ? pgn->root->position.rules.variant : -1, games[i].variant);
        lg_pgn_destroy(pgn);
        lg_pgn_reader_destroy(reader);
    }
}

static void warns_of_a_result_in_doubt(void **state)
{
    (void)state;
    static const reading readings[] = {
        {"[Result \"1-0\"] 1. e4 0-1",
         "f, line 1: the Result tag says 1-0, but the moves end with 0-1: it is read as 0-1"},
        {"[Result \"1-0\"] 1. f3 e5 2. g4 Qh4#",
         "f, line 1: the Result is given as 1-0, but by the rules the moves end in 0-1"},
        {"[Result \"0-0\"] 0-0", "f, line 1: PGN has no result \"0-0\": it is read as *"},
        {"[Result \"½-½\"] 1. e4 1/2-1/2", ""},
        {"[Result \"*\"] 1. e4 1-0", ""},
        {"[Result \"1-0\"] 1. e4 *", ""},
    };
    for (int i = 0; i < LG_COUNT_OF(readings); i++) {
        const char *text = readings[i].text;
        lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), "f", NULL, NULL);
        lg_pgn *pgn = lg_pgn_read(reader, NULL);
        assert_non_null(pgn);
        const char *warning = lg_pgn_reader_warning(reader);
        assert_string_equal(warning ? warning : "", readings[i].expected);
        lg_pgn_destroy(pgn);
        lg_pgn_reader_destroy(reader);
    }
}

static void mends_a_tag_that_lacks_one_mark(void **state)
{
    (void)state;
    static const char *const headers[] = {
        "[White \"Ada]\n[Black \"Bo\"]",  "[White \"Ada\" \n[Black \"Bo\"]",
        "[White Ada\"]\n[Black \"Bo\"]",  "[White \"Ada] [Black \"Bo\"]",
        "[White \"Ada\"]\n[Black \"Bo] ",
    };
    for (int i = 0; i < LG_COUNT_OF(headers); i++) {
        lg_pgn *pgn = read_one(headers[i], NULL);
        assert_non_null(pgn);
        assert_string_equal(lg_pgn_get_tag(pgn, "White"), "Ada");
        assert_string_equal(lg_pgn_get_tag(pgn, "Black"), "Bo");
        lg_pgn_destroy(pgn);
    }
}

static void reads_carelessly_quoted_tags(void **state)
{
    (void)state;
    lg_pgn *pgn = read_one("[ White \"A \"B\" \\\"C\\\"\" ]\n[Site \"C:\\games\\\"]\n"
                           "[Black “Zoë”]\n[Round 3]\n*",
                           NULL);
    assert_string_equal(lg_pgn_get_tag(pgn, "White"), "A \"B\" \"C\"");
    assert_string_equal(lg_pgn_get_tag(pgn, "Site"), "C:\\games\\");
    assert_string_equal(lg_pgn_get_tag(pgn, "black"), "Zoë");
    assert_string_equal(lg_pgn_get_tag(pgn, "Round"), "3");
    lg_pgn_destroy(pgn);
}

static void assert_past_limit(const char *head, const char *repeated, int times, const char *limit)
{
    lg_buffer text = {0};
    add_text(&text, head);
    for (int i = 0; i < times; i++)
        add_text(&text, repeated);
    add_text(&text, " *\n\n[Event \"next\"]\n1. d4 *");
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text.bytes, text.length, "f", NULL, NULL);
    lg_error error;
    assert_null(lg_pgn_read(reader, &error));
    assert_int_equal(error.code, LG_ERROR_LIMIT);
    assert_contains(error.message, limit);
    lg_pgn *next = lg_pgn_read(reader, &error);
    assert_succeeds(next, error);
    assert_string_equal(lg_pgn_get_tag(next, "Event"), "next");
    lg_pgn_destroy(next);
    lg_pgn_reader_destroy(reader);
    lg_buffer_destroy(&text);
}

static void refuses_past_each_limit_and_goes_on(void **state)
{
    (void)state;
    assert_past_limit(TAGS "1. e4 ", "(1. d4 ", LG_PGN_MAX_NESTING + 1, "nested");
    assert_past_limit(TAGS "1. e4 ", "(1. d4) ", 1001, "1000 variations");
    assert_past_limit(TAGS, "Nf3 Nf6 Ng1 Ng8 ", LG_MAX_GAME_PLIES / 4 + 1, "20000 plies");
    assert_past_limit(TAGS "1. e4 {", "8 bytes ", LG_PGN_MAX_TEXT / 8 + 1, "comment");
    assert_past_limit("[Site \"", "8 bytes ", LG_PGN_MAX_TEXT / 8 + 1, "tag");
    assert_past_limit(TAGS, "[A \"b\"]\n", LG_PGN_MAX_TAGS + 5, "1000 tags");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_loose_movetext),
        cmocka_unit_test(finds_games_among_prose),
        cmocka_unit_test(parts_what_has_lost_its_space),
        cmocka_unit_test(keeps_signs_and_times),
        cmocka_unit_test(knows_where_a_game_ends),
        cmocka_unit_test(reports_a_bad_game_and_reads_the_next),
        cmocka_unit_test(settles_the_letters_from_the_whole_game),
        cmocka_unit_test(reads_variants_however_they_are_named),
        cmocka_unit_test(weighs_the_event_against_the_moves_and_the_options),
        cmocka_unit_test(warns_of_a_result_in_doubt),
        cmocka_unit_test(mends_a_tag_that_lacks_one_mark),
        cmocka_unit_test(reads_carelessly_quoted_tags),
        cmocka_unit_test(refuses_past_each_limit_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
