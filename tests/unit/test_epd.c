#include "support/support.h"

#include <largesse/epd.h>

#include <stdlib.h>
#include <string.h>

#define BOARD "8/8/8/8/8/8/p7/2B5 w - -"

static lg_epd epd_of(const char *text)
{
    lg_epd epd;
    lg_error error;
    assert_succeeds(lg_epd_from_text(&epd, lg_rules_of(LG_ANTICHESS), text, &error), error);
    return epd;
}

static void assert_written(const lg_epd *epd, const char *expected)
{
    char text[256] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    assert_true(lg_epd_write(epd, stream, NULL));
    fclose(stream);
    assert_string_equal(text, expected);
}

static void finds_operands_past_quoted_semicolons(void **state)
{
    (void)state;
    lg_epd epd = epd_of(BOARD " id \"a; bm \\\"b\\\"\"; bm Bb2 Ba3 ;noop");
    char operand[32];
    assert_true(lg_epd_operand(&epd, "id", operand, sizeof operand));
    assert_string_equal(operand, "a; bm \"b\"");
    assert_true(lg_epd_operand(&epd, "bm", operand, sizeof operand));
    assert_string_equal(operand, "Bb2 Ba3");
    assert_true(lg_epd_operand(&epd, "noop", operand, sizeof operand));
    assert_string_equal(operand, "");
    assert_false(lg_epd_operand(&epd, "b", operand, sizeof operand));
}

static void clocks_survive_in_either_spelling(void **state)
{
    (void)state;
    lg_epd fields = epd_of(BOARD " 7 31 ;D1 7"),
           operations = epd_of(BOARD " D1 7; fmvn 31; hmvc 7;");
    assert_written(&fields, BOARD " hmvc 7; fmvn 31; D1 7;\n");
    assert_written(&operations, BOARD " hmvc 7; fmvn 31; D1 7;\n");
    lg_error error;
    assert_false(lg_epd_from_text(&fields, lg_rules_of(LG_ANTICHESS), BOARD " -1 1", &error));
    assert_contains(error.message, "field 5");
}

static void added_text_stays_text(void **state)
{
    (void)state;
    lg_epd epd = epd_of(BOARD " dtz 2");
    assert_true(lg_epd_add(&epd, "c0", "one\"; bm x\ntwo", NULL));
    assert_written(&epd, BOARD " dtz 2; c0 \"one\\\"; bm x two\";\n");

    char endless[LG_EPD_SIZE] = "";
    memset(endless, 'x', sizeof endless - 1);
    assert_false(lg_epd_add(&epd, "c1", endless, NULL));
    assert_written(&epd, BOARD " dtz 2; c0 \"one\\\"; bm x two\";\n");
}

static void the_reader_goes_on_after_a_bad_line(void **state)
{
    (void)state;
    FILE *stream = tmpfile();
    fprintf(stream,
            "\xEF\xBB\xBF# title\r\n\r\n8/9 w - -\r%0*d\n[FEN \"" BOARD ";\"]\n%% a\n ; b\n// c\n",
            3 * LG_EPD_SIZE, 0);
    rewind(stream);
    lg_epd_reader *reader = lg_epd_reader_create(stream, "a.epd", lg_rules_of(LG_ANTICHESS), NULL);
    lg_epd epd;
    lg_error error;
    assert_false(lg_epd_read(reader, &epd, &error));
    assert_contains(error.message, "a.epd, line 3: FEN");
    assert_false(lg_epd_read(reader, &epd, &error));
    assert_int_equal(error.code, LG_ERROR_LIMIT);
    assert_succeeds(lg_epd_read(reader, &epd, &error), error);
    assert_int_equal(epd.line, 5);
    assert_false(lg_epd_reader_has_more(reader));
    lg_epd_reader_destroy(reader);
    fclose(stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_operands_past_quoted_semicolons),
        cmocka_unit_test(clocks_survive_in_either_spelling),
        cmocka_unit_test(added_text_stays_text),
        cmocka_unit_test(the_reader_goes_on_after_a_bad_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
