/* The tables' files, their cache and their threads. */
#include "base/cpu.h"
#include "base/threads.h"
#include "support/endings.h"
#include "tablebase/pack.h"
#include "tablebase/restore.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct heard {
    int warnings, built, stop_after;
    char warning[512];
} heard;

static void hear_warning(void *context, const char *message)
{
    heard *log = context;
    log->warnings++;
    snprintf(log->warning, sizeof log->warning, "%s", message);
}

static void hear_progress(void *context, const char *material, int done, int total)
{
    heard *log = context;
    material_named(material);
    assert_int_equal(done, ++log->built);
    assert_true(done <= total);
}

static bool has_heard_enough(void *context)
{
    const heard *log = context;
    return log->stop_after && log->built >= log->stop_after;
}

static lg_tables *open_folder(const char *folder, lg_stalemate stalemate, heard *log)
{
    lg_tables_options options = {stalemate, folder, 1, 1, hear_warning, log};
    lg_tables *tables = lg_tables_open(&options, NULL);
    assert_non_null(tables);
    return tables;
}

static bool build_heard(lg_tables *tables, const char *name, heard *log, lg_error *error)
{
    lg_tables_hooks hooks = {hear_progress, log, {has_heard_enough, log}};
    return lg_tables_build(tables, material_named(name), &hooks, error);
}

static char *table_path(const char *folder, const char *name, char path[LG_PATH_SIZE])
{
    assert_true(lg_path_format(path, NULL, "%s/tables/%s.table", folder, name));
    return path;
}

static unsigned char *read_table(const char *folder, const char *name, size_t *size)
{
    char path[LG_PATH_SIZE];
    lg_error error;
    unsigned char *bytes = lg_file_read(table_path(folder, name, path), 1 << 24, size, &error);
    assert_succeeds(bytes, error);
    return bytes;
}

static void write_table(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[LG_PATH_SIZE];
    assert_true(lg_file_write(table_path(folder, name, path), bytes, size, NULL));
}

static void classes_are_counted_and_named(void **state)
{
    (void)state;
    lg_class classes[LG_MAX_CLASSES], key;
    const int counts[] = {21, 21 + 126, 21 + 126 + 567, LG_MAX_CLASSES};
    for (int men = 2; men <= LG_TABLES_MAX_MEN; men++)
        assert_int_equal(lg_classes_up_to(men, classes), counts[men - 2]);
    char name[LG_CLASS_NAME_SIZE];
    assert_true(lg_class_from_material(material_named("pvnkr"), &key, NULL));
    assert_string_equal(lg_class_name(key, name), "KRNvP");
    static const char *const refused[] = {"", "K", "Kv", "vK", "KvKvK", "KXvK", "KKKvKKK"};
    for (int i = 0; i < LG_COUNT_OF(refused); i++)
        assert_false(lg_material_from_name(refused[i], &(lg_material){0}, NULL));
}

static void assert_named_and_rebuilt(const char *folder, const void *damaged, size_t damaged_size)
{
    write_table(folder, "win/KRvN", damaged, damaged_size);
    heard log = {0};
    lg_tables *tables = open_folder(folder, LG_STALEMATE_WIN, &log);
    lg_position position = position_of(LG_ANTICHESS, "n7/8/8/8/8/8/8/6KR w - -");
    assert_int_equal(lg_tables_wdl(tables, &position, 3), LG_WDL_ABSENT);
    assert_contains(log.warning, "KRvN.table");
    assert_true(build_heard(tables, "KRvN", &log, NULL));
    assert_int_equal(lg_tables_wdl(tables, &position, 3), LG_WDL_WIN);
    assert_int_equal(log.warnings, 1);
    assert_int_equal(log.built, 1);
    lg_tables_close(tables);
}

static void a_damaged_file_is_named_and_rebuilt(void **state)
{
    const char *folder = *state;
    for (int rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_FEWER; rule++)
        lg_tables_close(
            tables_with(&(lg_tables_options){.stalemate = rule, .folder = folder}, "KRvN"));
    size_t size, other_size;
    unsigned char *whole = read_table(folder, "win/KRvN", &size);
    const size_t places[] = {0, 8, 12, 16, 24, 28, 40, 70, size / 2, size - 9, size - 1};
    for (int i = 0; i < LG_COUNT_OF(places); i++) {
        assert_named_and_rebuilt(folder, whole, places[i]);
        whole[places[i]] ^= 1;
        assert_named_and_rebuilt(folder, whole, size);
        whole[places[i]] ^= 1;
    }
    assert_named_and_rebuilt(folder, whole, size + 1);
    static const char *const others[] = {"win/KvN", "fewer/KRvN", "win/KRvN"};
    for (int i = 0; i < LG_COUNT_OF(others); i++) {
        unsigned char *other = read_table(folder, others[i], &other_size);
        if (i < 2)
            assert_named_and_rebuilt(folder, other, other_size);
        else
            assert_true(other_size == size && memcmp(other, whole, size) == 0);
        free(other);
    }
    free(whole);
}

/* With the checksum made good, only the bounds checks and the verifier are left to notice. */
static void a_forged_file_fails_verification(void **state)
{
    const char *folder = *state;
    lg_tables_close(tables_with(&(lg_tables_options){.folder = folder}, "KvR"));
    size_t size;
    unsigned char *bytes = read_table(folder, "win/KvR", &size);
    int caught = 0, tries = 0;
    for (size_t place = 24; place < size - 8; place += place < 80 ? 3 : 37, tries++) {
        bytes[place] ^= 0x10;
        uint64_t checksum = XXH3_64bits(bytes, size - 8);
        memcpy(bytes + size - 8, &checksum, 8);
        write_table(folder, "win/KvR", bytes, size);
        bytes[place] ^= 0x10;

        heard log = {0};
        lg_error error;
        lg_tables *tables = open_folder(folder, LG_STALEMATE_WIN, &log);
        if (!lg_tables_verify(tables, material_named("KvR"), 0, NULL, &error)) {
            caught++;
            assert_int_equal(error.code, LG_ERROR_DAMAGED);
            assert_contains(error.message, "KvR.table");
            assert_true(build_heard(tables, "KvR", &log, NULL));
            assert_true(lg_tables_verify(tables, material_named("KvR"), 100, NULL, NULL));
        }
        lg_tables_close(tables);
    }
    assert_true(caught > tries * 3 / 4); /* some bits do not count */
    free(bytes);
}

static void a_cancelled_build_resumes(void **state)
{
    heard first = {.stop_after = 5}, second = {0}, third = {0};
    lg_error error;
    lg_tables *tables = open_folder(*state, LG_STALEMATE_WIN, &first);
    assert_false(build_heard(tables, "PvP", &first, &error));
    assert_int_equal(error.code, LG_ERROR_CANCELLED);
    lg_tables_close(tables);

    tables = open_folder(*state, LG_STALEMATE_WIN, &second);
    assert_true(build_heard(tables, "PvP", &second, NULL));
    assert_true(build_heard(tables, "PvP", &third, NULL));
    assert_int_equal(second.built, 21 - 5);
    assert_int_equal(third.built, 0);
    lg_tables_close(tables);
}

static void a_file_of_a_later_version_is_left_alone(void **state)
{
    const char *folder = *state;
    lg_tables_close(tables_with(&(lg_tables_options){.folder = folder}, "KRvN"));
    size_t size, size_after;
    unsigned char *later = read_table(folder, "win/KRvN", &size);
    later[8] = 2;
    assert_named_and_rebuilt(folder, later, size);

    heard log = {0};
    lg_tables *tables = open_folder(folder, LG_STALEMATE_WIN, &log);
    assert_true(build_heard(tables, "KRvN", &log, NULL));
    assert_contains(log.warning, "version 2, from a later Largesse");
    assert_contains(log.warning, "left alone");
    lg_tables_close(tables);
    unsigned char *after = read_table(folder, "win/KRvN", &size_after);
    assert_int_equal(size_after, size);
    assert_memory_equal(after, later, size);
    free(later);
    free(after);
}

static void files_of_version_1_open(void **state)
{
    static const char *const names[] = {"KvR", "PPvP", "NNvK", "QQQvB", "KRRvR"};
    char samples[LG_PATH_SIZE], name[32], path[LG_PATH_SIZE];
    assert_true(lg_path_format(path, NULL, "%s/tables/win", (char *)*state));
    assert_true(lg_make_folders(path, NULL));
    for (int i = 0; i < LG_COUNT_OF(names); i++) {
        size_t size;
        snprintf(name, sizeof name, "win/%s", names[i]);
        unsigned char *bytes = read_table(source_path("tests/samples", samples), name, &size);
        write_table(*state, name, bytes, size);
        free(bytes);
    }
    heard log = {0};
    lg_error error;
    lg_tables *tables = open_folder(*state, LG_STALEMATE_WIN, &log);
    for (int i = 0; i < LG_COUNT_OF(names); i++)
        assert_succeeds(lg_tables_verify(tables, material_named(names[i]), 1000, NULL, &error),
                        error);
    assert_int_equal(log.warnings, 0);
    lg_tables_close(tables);
}

static uint64_t hash_of_solving(lg_tables *tables, lg_class key, const lg_passes *passes,
                                int threads)
{
    lg_restorer restorer = {.tables = tables, .threads = threads};
    lg_retrograde_options options = {.threads = threads, .passes = passes};
    lg_workspace workspace = {0};
    lg_successors successors;
    lg_solved_class solution;
    assert_true(lg_restore_successors(&restorer, key, &successors, NULL));
    assert_true(lg_retrograde(key, &successors, &options, &workspace, &solution, NULL));
    size_t size;
    void *bytes = lg_pack(&solution, LG_STALEMATE_WIN, threads, &size, NULL);
    uint64_t hash = XXH3_64bits(bytes, size);
    free(bytes);
    lg_workspace_destroy(&workspace);
    lg_restorer_destroy(&restorer);
    return hash;
}

static void every_path_and_thread_count_writes_the_same_file(void **state)
{
    (void)state;
    static const char *const names[] = {"QRvBN", "KQvR", "KNvN", "RPvB", "PPvQ"};
    for (int i = 0; i < LG_COUNT_OF(names); i++) {
        lg_tables *tables = tables_with(NULL, names[i]);
        lg_class key;
        assert_true(lg_class_from_material(material_named(names[i]), &key, NULL));
        const lg_tb_file *table = lg_registry_table(tables, key);
        uint64_t hash = XXH3_64bits(table->header, table->size);
        assert_int_equal(hash_of_solving(tables, key, &lg_passes_portable, 3), hash);
#ifdef __x86_64__
        if (lg_cpu_has(LG_CPU_AVX2))
            assert_int_equal(hash_of_solving(tables, key, &lg_passes_avx2, 1), hash);
#endif
        lg_tables_close(tables);
    }
}

enum { CROWD = 4, CROWD_POSITIONS = 3000 };

typedef struct crowd {
    lg_tables *tables;
    lg_position positions[CROWD_POSITIONS];
    lg_wdl due[CROWD_POSITIONS];
    atomic_int mistakes;
} crowd;

static void prepare_and_probe(void *context, int thread)
{
    crowd *shared = context;
    for (int i = 0; i < CROWD_POSITIONS; i++) {
        int which = (i + thread * 701) % CROWD_POSITIONS;
        const lg_position *position = &shared->positions[which];
        shared->mistakes += !lg_tables_prepare(shared->tables, position, NULL, NULL) ||
                            lg_tables_wdl(shared->tables, position, 4) != shared->due[which];
    }
}

static void threads_share_builds_and_a_cache_that_is_too_small(void **state)
{
    (void)state;
    static crowd shared;
    static const char *const names[] = {"KKvBN", "KRvP"};
    lg_tables *roomy = tables_with(NULL, names[0]);
    assert_true(lg_tables_build(roomy, material_named(names[1]), NULL, NULL));
    lg_random random = {4};
    for (int i = 0; i < CROWD_POSITIONS; i++) {
        shared.positions[i] = random_ending(&random, names[i % 2], LG_STALEMATE_WIN);
        shared.due[i] = lg_tables_wdl(roomy, &shared.positions[i], 4);
    }
    shared.tables = lg_tables_open(&(lg_tables_options){.threads = 2, .cache_mb = 1}, NULL);
    lg_run_parallel(CROWD, prepare_and_probe, &shared);
    assert_int_equal(shared.mistakes, 0);
    assert_true(shared.tables->cache.tickets > 10 * shared.tables->cache.slot_count);
    lg_tables_close(shared.tables);
    lg_tables_close(roomy);
}

#define in_scratch_folder(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, make_scratch_folder, remove_scratch_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_are_counted_and_named),
        in_scratch_folder(a_damaged_file_is_named_and_rebuilt),
        in_scratch_folder(a_forged_file_fails_verification),
        in_scratch_folder(a_cancelled_build_resumes),
        in_scratch_folder(a_file_of_a_later_version_is_left_alone),
        in_scratch_folder(files_of_version_1_open),
        cmocka_unit_test(every_path_and_thread_count_writes_the_same_file),
        cmocka_unit_test(threads_share_builds_and_a_cache_that_is_too_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
