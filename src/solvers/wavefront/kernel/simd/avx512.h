/* The vector vocabulary of variant/lanes.h, in AVX-512. */
#ifndef HILO_KERNEL_SIMD_AVX512_H
#define HILO_KERNEL_SIMD_AVX512_H

#include <immintrin.h>

#define VECTOR_BYTES 64
#define ACCUMULATORS 16

typedef cell vector __attribute__((vector_size(VECTOR_BYTES)));

#if CELL_BITS == 32
#define BY_WIDTH(name) name##32
#define MASK __mmask16
#define LESS_MASK _mm512_cmplt_epi32_mask
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#else
#define BY_WIDTH(name) name##64
#define MASK __mmask8
#define LESS_MASK _mm512_cmplt_epi64_mask
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#endif

static inline vector vector_min(vector a, vector b)
{
    return (vector)BY_WIDTH(_mm512_min_epi)((__m512i)a, (__m512i)b);
}

static inline vector vector_max(vector a, vector b)
{
    return (vector)BY_WIDTH(_mm512_max_epi)((__m512i)a, (__m512i)b);
}

#if CELL_BITS == 32 && !defined(__clang__)
/* gcc 12 does not fold the broadcast into the instruction, which slows the product by a fifth. */
#define HAVE_VECTOR_MAX_CELL
static inline vector vector_max_cell(vector a, const cell *b)
{
    vector result;
    __asm__("vpmaxsd %2%{1to16%}, %1, %0" : "=v"(result) : "v"(a), "m"(*b));
    return result;
}
#endif

#if CELL_BITS == 32 && !EXPECTED
/* Intel's cores have one port for integer minima and maxima of this width, and two for floats.
 * Others may favour integers. So the product takes its maxima as integers and its minima as
 * floats, whose bits are in the same order. The bias turns each value into a normal number, which
 * no floating-point mode affects and which raises no flag. */
#define KEY_BIAS 0x00800000
static inline vector vector_min_key(vector a, vector b)
{
    /* Given the intrinsic, gcc 12 keeps each accumulator in both types, and spills them. */
    __asm__("vminps %1, %0, %0" : "+v"(a) : "v"(b));
    return a;
}
#endif

static inline unsigned vector_less(vector a, vector b)
{
    MASK mask = LESS_MASK((__m512i)a, (__m512i)b);
    /* gcc 12 can merge the comparison with the widening of its mask, and then spill only the low
     * half of the result. That gave wrong cells at -O1: see .ci/miscompile.sh. */
    __asm__("" : "+k"(mask));
    return mask;
}

static inline vector vector_pair_minima(vector a, vector b)
{
    const vector even = {EVEN_LANES};
    return vector_min(
        (vector)BY_WIDTH(_mm512_permutex2var_epi)((__m512i)a, (__m512i)even, (__m512i)b),
        (vector)BY_WIDTH(_mm512_permutex2var_epi)((__m512i)a, (__m512i)(even + 1), (__m512i)b));
}

#endif
