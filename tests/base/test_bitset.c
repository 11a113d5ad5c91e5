/* The set of numbers against an array of flags. */
#include "base/bitset.h"
#include "support/testing.h"

#include <stdlib.h>

static void check_capacity(size_t capacity, uint64_t rng)
{
    uint64_t *words = calloc(bitset_words(capacity), sizeof *words);
    bool *flags = calloc(capacity, sizeof *flags);
    const struct bitset set = bitset_in(words, capacity);
    flags[0] = flags[capacity - 1] = true;
    bitset_add(&set, 0);
    bitset_add(&set, capacity - 1);
    for (int round = 0; round < 300; round++) {
        const size_t number = random_between(&rng, 0, capacity - 1);
        size_t below = number;
        size_t above = number;
        while (!flags[below])
            below--;
        while (!flags[above])
            above++;
        assert_int_equal(bitset_has(&set, number), flags[number]);
        assert_int_equal(bitset_floor(&set, number), below);
        assert_int_equal(bitset_ceiling(&set, number), above);
        if (below > 0 && above < capacity - 1 && random_next(&rng) % 2) {
            flags[below] = false;
            bitset_remove(&set, below);
        } else {
            flags[number] = true;
            bitset_add(&set, number);
        }
    }
    free(flags);
    free(words);
}

static void neighbours_are_found_at_every_depth(void **unused)
{
    (void)unused;
    const size_t capacities[] = {1, 2, 63, 64, 65, 4095, 4096, 4097, 262144, 262145};
    for (size_t i = 0; i < COUNT_OF(capacities); i++)
        check_capacity(capacities[i], i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(neighbours_are_found_at_every_depth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
