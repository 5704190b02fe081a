#include "support/support.h"

#include <largesse/pgn.h>
#include <largesse/starts.h>

#include <stdlib.h>
#include <string.h>

/* Destroys the record. */
static void assert_writes(lg_pgn *pgn, const char *part)
{
    char *text = lg_pgn_to_text(pgn, LG_ENGLISH, NULL);
    assert_contains(text, part);
    free(text);
    lg_pgn_destroy(pgn);
}

static lg_pgn_node *add(lg_pgn *pgn, lg_pgn_node *parent, const char *move)
{
    return lg_pgn_add_move(pgn, parent, move_of(&parent->position, move), NULL);
}

static void writes_a_tree_that_was_built(void **state)
{
    (void)state;
    lg_position start = position_of(LG_ANTICHESS, NULL);
    lg_pgn *pgn = lg_pgn_create(&start, NULL);
    lg_pgn_node *e3 = add(pgn, pgn->root, "e3");
    add(pgn, add(pgn, e3, "b5"), "Bxb5");
    lg_pgn_node *c5 = add(pgn, e3, "c5");
    add(pgn, c5, "b4");
    add(pgn, c5, "Bb5");
    assert_true(lg_pgn_add_glyph(add(pgn, e3, "d5"), LG_GLYPH_BLUNDER, NULL));
    assert_null(lg_pgn_add_move(pgn, e3, e3->move, NULL));
    assert_writes(pgn, "\n\n1. e3 b5 (1... c5 2. b4 (2. Bb5)) (1... d5 $4) 2. Bxb5 *\n\n");
}

static lg_pgn *record_of(lg_variant variant, const char *fen, const char *moves)
{
    lg_game game = game_of(variant, fen, moves);
    lg_pgn *pgn = lg_pgn_from_game(&game, NULL);
    lg_game_destroy(&game);
    return pgn;
}

static void text_stays_text(void **state)
{
    (void)state;
    lg_pgn *pgn = record_of(LG_CHESS, NULL, "e4");
    assert_true(lg_pgn_set_tag(pgn, "Annotator", "a\"]\n[X \"\xF8\\", NULL));
    assert_false(lg_pgn_set_tag(pgn, "two words", "", NULL));
    assert_true(lg_pgn_add_comment(pgn->root->next, " } 1-0\n\n{ ", NULL));
    assert_writes(pgn, "[Annotator \"a\\\"] [X \\\"ø\\\\\"]\n\n1. e4 {) 1-0 (} *");
}

static void commands_in_a_comment_keep_within_79_columns(void **state)
{
    (void)state;
    for (int padding = 1; padding < 70; padding++) {
        char words[80] = {0};
        lg_pgn *pgn = record_of(LG_CHESS, NULL, "e4");
        assert_true(lg_pgn_add_comment(pgn->root->next, memset(words, 'a', (size_t)padding), NULL));
        for (int i = 0; i < 4; i++)
            assert_true(lg_pgn_add_comment(pgn->root->next, "[%clk 0:02:58] % [sic]", NULL));
        char *text = lg_pgn_to_text(pgn, LG_ENGLISH, NULL);
        for (const char *line = strstr(text, "1. e4"); *line; line += strcspn(line, "\n") + 1) {
            assert_in_range(strcspn(line, "\n"), 0, 79);
            assert_null(strchr("[%", *line));
        }
        lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, strlen(text), NULL, NULL, NULL);
        lg_pgn *again = lg_pgn_read(reader, NULL);
        assert_string_equal(again->root->next->comment, pgn->root->next->comment);
        lg_pgn_destroy(again);
        lg_pgn_reader_destroy(reader);
        free(text);
        lg_pgn_destroy(pgn);
    }
}

static void tags_cannot_contradict_the_record(void **state)
{
    (void)state;
    lg_pgn *pgn = record_of(LG_CHESS, NULL, "f3 e5 g4 Qh4");
    assert_true(lg_pgn_set_tag(pgn, "Event", "Suicide club", NULL));
    assert_true(lg_pgn_set_tag(pgn, "result", "1-0", NULL));
    assert_true(lg_pgn_set_tag(pgn, "FEN", "8/8", NULL));
    assert_writes(pgn, "[Result \"0-1\"]\n[Variant \"Standard\"]\n\n1. f3");

    lg_position start = lg_position_start((lg_rules){LG_TAKEME, LG_STALEMATE_JOINT});
    assert_writes(lg_pgn_create(&start, NULL), "[Variant \"Take Me\"]\n[Stalemate \"joint\"]\n\n*");
}

static void odds_get_the_tags_that_lichess_needs(void **state)
{
    (void)state;
    lg_position start = lg_odds_start(LG_ODDS_ROOK, LG_BLACK);
    assert_writes(lg_pgn_create(&start, NULL),
                  "[Variant \"From Position\"]\n[SetUp \"1\"]\n"
                  "[FEN \"1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1\"]\n"
                  "[Odds \"black gives rook\"]\n");
}

static void names_its_letters_only_when_they_are_in_doubt(void **state)
{
    (void)state;
    const char *fen = "7n/8/8/8/8/8/8/R1K5 w - -";
    assert_writes(record_of(LG_ANTICHESS, fen, "Rb1"), " 0 1\"]\n[Letters \"en\"]\n\n");
    assert_writes(record_of(LG_ANTICHESS, fen, "Rb1 Ng6"), " 0 1\"]\n\n");
    assert_writes(record_of(LG_ANTICHESS, fen, "Ra4"), " 0 1\"]\n\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_a_tree_that_was_built),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(commands_in_a_comment_keep_within_79_columns),
        cmocka_unit_test(tags_cannot_contradict_the_record),
        cmocka_unit_test(odds_get_the_tags_that_lichess_needs),
        cmocka_unit_test(names_its_letters_only_when_they_are_in_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
