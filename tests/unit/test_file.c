#include "support/support.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected)
{
    size_t size;
    lg_error error;
    char *text = lg_file_read(path, 100, &size, &error);
    assert_succeeds(text, error);
    assert_string_equal(text, expected);
    free(text);
}

static void writing_goes_through_a_link_and_stays_whole(void **state)
{
    char file[LG_PATH_SIZE], link[LG_PATH_SIZE];
    lg_path_format(file, NULL, "%s/file", (const char *)*state);
    lg_path_format(link, NULL, "%s/link", (const char *)*state);
    assert_int_equal(symlink("file", link), 0);
    assert_true(lg_file_write(link, "first", 5, NULL));
    assert_holds(file, "first");

    lg_draft draft;
    assert_true(lg_draft_open(&draft, link, NULL));
    fputs("second", draft.stream);
    fflush(draft.stream);
    assert_holds(file, "first");
    assert_true(lg_draft_commit(&draft, NULL));
    assert_holds(file, "second");

    struct stat status;
    assert_int_equal(lstat(link, &status), 0);
    assert_true(S_ISLNK(status.st_mode));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(writing_goes_through_a_link_and_stays_whole,
                                        make_scratch_folder, remove_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
