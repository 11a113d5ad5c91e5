#include "machine/cpu.h"

#include "base/error.h"
#include "base/integer.h"

#if defined(__x86_64__)
#define HAS(feature) __builtin_cpu_supports(feature)
#else
#define HAS(feature) false
#endif

/* A compiler may use all that a kernel's flags imply, and a virtual machine may hide any one
 * feature. Left out are XSAVE, which the test for AVX covers, and F16C, as no kernel has halves. */
static bool has_avx2(void)
{
    return HAS("sse3") && HAS("ssse3") && HAS("sse4.1") && HAS("sse4.2") && HAS("popcnt") &&
           HAS("avx") && HAS("avx2");
}

static bool has_avx512(void)
{
    return has_avx2() && HAS("fma") && HAS("avx512f") && HAS("avx512dq") && HAS("avx512vl") &&
           HAS("avx512bw");
}

hilo_status cpu_choose_isa(hilo_isa wanted, hilo_isa *chosen, hilo_error *error)
{
    /* The fastest first. */
    const struct {
        hilo_isa isa;
        const char *name;
        bool present;
    } sets[] = {
        {HILO_ISA_AVX512, "avx512", has_avx512()},
        {HILO_ISA_AVX2, "avx2", has_avx2()},
        {HILO_ISA_PORTABLE, "portable", true},
    };
    for (size_t at = 0; at < COUNT_OF(sets); at++) {
        if (wanted == HILO_ISA_AUTO ? !sets[at].present : wanted != sets[at].isa)
            continue;
        if (!sets[at].present)
            return FAIL(error, HILO_INVALID, "this processor does not have %s", sets[at].name);
        *chosen = sets[at].isa;
        return HILO_OK;
    }
    return FAIL(error, HILO_INVALID, "unknown instruction set %d", (int)wanted);
}
