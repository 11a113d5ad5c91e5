/* The layouts that programs built against libhilo.so.0 rely on, for 64-bit machines. */
#include "support/testing.h"

/* A field that is inserted, removed or widened moves the last one. */
static void fields_stay_where_they_are(void **state)
{
    (void)state;
    assert_int_equal(offsetof(hilo_error, message), 0);
    assert_int_equal(sizeof(hilo_error), 1024);
    assert_int_equal(offsetof(hilo_value, high), 8);
    assert_int_equal(sizeof(hilo_value), 16);
    assert_int_equal(offsetof(hilo_progress, unit), 16);
    assert_int_equal(offsetof(hilo_options, user), 48);
    assert_int_equal(offsetof(hilo_node, memory), 16);
    assert_int_equal(offsetof(hilo_topology, nodes), 64);
    assert_int_equal(offsetof(hilo_problem_spec, error_bound), 72);
    assert_int_equal(offsetof(hilo_solve_options, slack), 16);
    assert_int_equal(offsetof(hilo_placement, node_shares), 32);
    assert_int_equal(offsetof(hilo_summary, placement), 80);
    assert_int_equal(offsetof(hilo_walk_options, pick), 32);
    assert_int_equal(offsetof(hilo_decision, depth), 32);
    assert_int_equal(offsetof(hilo_store_options, replace), 28);
    assert_int_equal(offsetof(hilo_store_info, least_memory), 32);
    assert_int_equal(offsetof(hilo_verify_options, full), 24);
    assert_int_equal(offsetof(hilo_coins_spec, skip_grundy), 41);
    assert_int_equal(offsetof(hilo_coins_answer, take), 24);
    assert_int_equal(offsetof(hilo_period, period), 8);
}

/* A field that is added here must start at the old size, and not in the padding before it. */
static void sizes_tell_which_fields_a_caller_knows(void **state)
{
    (void)state;
    assert_int_equal(sizeof(hilo_options), 56);
    assert_int_equal(sizeof(hilo_problem_spec), 80);
    assert_int_equal(sizeof(hilo_solve_options), 24);
    assert_int_equal(sizeof(hilo_walk_options), 40);
    assert_int_equal(sizeof(hilo_store_options), 32);
    assert_int_equal(sizeof(hilo_verify_options), 32);
    assert_int_equal(sizeof(hilo_coins_spec), 48);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_stay_where_they_are),
        cmocka_unit_test(sizes_tell_which_fields_a_caller_knows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
