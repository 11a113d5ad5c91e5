/* An instruction set is used only if the processor has all that its compiler flags imply. The
 * build asks the compiler what that is, and this test hides each of those features in turn. */
#include "support/testing.h"

#include <string.h>

static const char *hidden;

#define __builtin_cpu_supports(feature) (strcmp(feature, hidden) != 0)
#include "machine/cpu.c" // NOLINT(bugprone-suspicious-include)

static hilo_isa choose(hilo_isa wanted)
{
    hilo_isa chosen = HILO_ISA_AUTO;
    MUST(cpu_choose_isa(wanted, &chosen, &error));
    return chosen;
}

/* `features` ends with NULL. */
static void assert_needs(hilo_isa isa, const char *const *features)
{
    hidden = "";
    assert_int_equal(choose(isa), isa);
    assert_non_null(*features);
    for (; *features; features++) {
        hidden = *features;
        hilo_isa chosen;
        if (cpu_choose_isa(isa, &chosen, NULL) != HILO_INVALID || choose(HILO_ISA_AUTO) == isa)
            fail_msg("instruction set %d is used without %s", isa, hidden);
    }
}

static void every_implied_feature_is_asked_for(void **state)
{
    (void)state;
    assert_needs(HILO_ISA_AVX2, (const char *[]){FEATURES_avx2, NULL});
    assert_needs(HILO_ISA_AVX512, (const char *[]){FEATURES_avx512, NULL});
}

static void the_fastest_that_is_left_is_chosen(void **state)
{
    (void)state;
    hidden = "";
    assert_int_equal(choose(HILO_ISA_AUTO), HILO_ISA_AVX512);
    hidden = "avx512bw";
    assert_int_equal(choose(HILO_ISA_AUTO), HILO_ISA_AVX2);
    hidden = "popcnt";
    assert_int_equal(choose(HILO_ISA_AUTO), HILO_ISA_PORTABLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_implied_feature_is_asked_for),
        cmocka_unit_test(the_fastest_that_is_left_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
