/* cmocka, seeded random numbers, and calls that fail the test if the library does. */
#ifndef HILO_TESTS_SUPPORT_TESTING_H
#define HILO_TESTS_SUPPORT_TESTING_H

#include <hilo/hilo.h>
#include <setjmp.h>
#include <stdarg.h>

/* It needs the headers above. */
#include <cmocka.h>

/* cmocka 2 deprecates the only name that cmocka 1 has. */
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range assert_uint_in_range
#endif

/* `call` passes `&error`, which this declares. */
#define MUST(call)                                                                                 \
    do {                                                                                           \
        hilo_error error;                                                                          \
        if ((call) != HILO_OK)                                                                     \
            fail_msg("%s: %s", #call, error.message);                                              \
    } while (0)

/* SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t random_next(uint64_t *state)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

static inline uint64_t random_between(uint64_t *state, uint64_t least, uint64_t most)
{
    const uint64_t choices = most - least + 1; /* 0 stands for all 2^64 */
    return least + (choices ? random_next(state) % choices : random_next(state));
}

#endif
