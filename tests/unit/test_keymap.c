#include "base/random.h"
#include "solver/keymap.h"
#include "support/support.h"

enum { KEYS = 300, STEPS = 3000 };

/* Few places, at the table's end, so that runs are long and wrap round. */
static uint64_t key_of(int index) { return (uint64_t)(index + 1) << 32 | (1023 - index % 7); }

static void it_agrees_with_an_array_through_sets_and_removals(void **state)
{
    (void)state;
    lg_keymap map = {0};
    lg_random random = {1};
    int64_t numbers[KEYS];
    for (int i = 0; i < KEYS; i++)
        numbers[i] = LG_KEYMAP_ABSENT;
    lg_keymap_remove(&map, key_of(0));
    for (int step = 0; step < STEPS; step++) {
        int index = lg_random_below(&random, KEYS);
        numbers[index] = lg_random_below(&random, 4) ? step : LG_KEYMAP_ABSENT;
        if (numbers[index] == LG_KEYMAP_ABSENT)
            lg_keymap_remove(&map, key_of(index));
        else
            assert_true(lg_keymap_set(&map, key_of(index), step, NULL));
        size_t count = 0;
        for (int i = 0; i < KEYS; i++) {
            assert_int_equal(lg_keymap_get(&map, key_of(i)), numbers[i]);
            count += numbers[i] != LG_KEYMAP_ABSENT;
        }
        assert_int_equal(map.count, count);
    }
    lg_keymap_clear(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_an_array_through_sets_and_removals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
