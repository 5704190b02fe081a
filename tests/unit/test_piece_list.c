#include "base/compiler.h"
#include "notation/piece_list.h"
#include "support/support.h"

#include <largesse/fen.h>

#include <string.h>

static const char study[] = "8/8/5B2/4N3/k7/8/8/1K6 w - - 0 1";

static void assert_setup(const lg_setup *setup, const char *text, const char *due)
{
    lg_position position;
    lg_error error;
    char fen[LG_FEN_SIZE];
    assert_succeeds(!lg_position_from_setup(&position, lg_rules_of(LG_ANTICHESS), setup, &error),
                    error);
    if (strcmp(lg_position_to_fen(&position, fen), due) != 0)
        fail_msg("'%s' gave %s", text, fen);
}

static void lists_are_read_as_problemists_write_them(void **state)
{
    (void)state;
    static const struct {
        const char *text, *fen;
    } cases[] = {
        {"White: Kb1, Bf6, Se5; Black: Ka4", study},
        {"white Kb1 Bf6 Ne5\r\nblack Ka4\r\n", study},
        {"Kb1 Bf6 Se5 - Ka4 (3+1)", study},
        {"wKb1 bKa4 wBf6 wSe5", study},
        {"Weiß: Kb1 Lf6 Se5, Schwarz: Ka4", study},
        {"Bianco: Rb1 Af6 Ce5; Nero: Ra4", study},
        {"♔b1 ♗f6\u00a0♘e5 – ♚a4", study},
        {"White Sa1h1 Pa2b2 Black Rc8 d7, Black to play", "2r5/3r4/8/8/8/8/PP6/N6N b - - 0 1"},
        {"W: h2 B: a6", "8/8/p7/8/8/8/7P/8 w - - 0 1"},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_setup setup;
        lg_error error;
        assert_succeeds(lg_setup_from_piece_list(&setup, cases[i].text, LG_ENGLISH, &error), error);
        assert_setup(&setup, cases[i].text, cases[i].fen);
    }
}

static void a_written_list_reads_back_in_every_language(void **state)
{
    (void)state;
    static const char fen[] = "1n2k2r/p7/3b4/q7/8/2B3Q1/6PP/RN2K3 w - - 0 1";
    lg_position position = position_of(LG_ANTICHESS, fen);
    for (lg_language language = LG_ENGLISH; language < LG_FIGURINES; language++) {
        lg_buffer text = {0};
        lg_setup setup;
        lg_error error;
        lg_piece_list_write(&text, &position, LG_WHITE, language);
        lg_buffer_printf(&text, " - ");
        lg_piece_list_write(&text, &position, LG_BLACK, language);
        assert_succeeds(lg_setup_from_piece_list(&setup, text.bytes, language, &error), error);
        assert_setup(&setup, text.bytes, fen);
        lg_buffer_destroy(&text);
    }
}

static lg_setup setup_of(const char *fen)
{
    lg_position position = position_of(LG_ANTICHESS, fen);
    return lg_position_setup(&position);
}

static void twins_change_the_position(void **state)
{
    (void)state;
    static const struct {
        const char *text, *fen;
    } cases[] = {
        {"b) Kb1 → c2", "8/8/5B2/4N3/k7/8/2K5/8 w - - 0 1"},
        {"-f6, +bPh7", "8/7p/8/4N3/k7/8/8/1K6 w - - 0 1"},
        {"wRe5", "8/8/5B2/4R3/k7/8/8/1K6 w - - 0 1"},
        {"Se5<->Ka4", "8/8/5B2/4k3/N7/8/8/1K6 w - - 0 1"},
        {"rotate 90", "8/8/2B5/3N4/8/8/7K/4k3 w - - 0 1"},
        {"mirror", "8/8/2B5/3N4/7k/8/8/6K1 w - - 0 1"},
        {"shift a1-b2", "8/6B1/5N2/1k6/8/8/2K5/8 w - - 0 1"},
        {"Black to play", "8/8/5B2/4N3/k7/8/8/1K6 b - - 0 1"},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_setup setup = setup_of(study);
        lg_error error;
        assert_succeeds(lg_setup_apply_twin(&setup, cases[i].text, LG_ENGLISH, &error), error);
        assert_setup(&setup, cases[i].text, cases[i].fen);
    }
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const struct {
        bool (*read)(lg_setup *, const char *, lg_language, lg_error *);
        const char *text, *cause;
    } cases[] = {
        {lg_setup_from_piece_list, "Kb1 Xc3 - Ka4", "at 'Xc3'"},
        {lg_setup_from_piece_list, "Kb1 Kb9 - Ka4", "at 'Kb9'"},
        {lg_setup_from_piece_list, "Kb1 - Kb1", "two men stand on b1"},
        {lg_setup_from_piece_list, "Kb1 Ka4", "Black no men"},
        {lg_setup_from_piece_list, "Kb1 - Ka4 (2+1)", "White 1 men, but counts 2"},
        {lg_setup_apply_twin, "Qb1-c2", "no such man on b1"},
        {lg_setup_apply_twin, "+Pa2", "needs his colour"},
        {lg_setup_apply_twin, "shift b1-a1", "a4 leaves the board"},
        {lg_setup_apply_twin, "", "at the end"},
    };
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_setup setup = setup_of(study);
        lg_error error;
        assert_false(cases[i].read(&setup, cases[i].text, LG_ENGLISH, &error));
        assert_contains(error.message, cases[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_are_read_as_problemists_write_them),
        cmocka_unit_test(a_written_list_reads_back_in_every_language),
        cmocka_unit_test(twins_change_the_position),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
