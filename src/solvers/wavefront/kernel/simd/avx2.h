/* The vector vocabulary of variant/lanes.h, in AVX2. */
#ifndef HILO_KERNEL_SIMD_AVX2_H
#define HILO_KERNEL_SIMD_AVX2_H

#include <immintrin.h>

#define VECTOR_BYTES 32
#define ACCUMULATORS 8

typedef cell vector __attribute__((vector_size(VECTOR_BYTES)));

#if CELL_BITS == 32

static inline vector vector_min(vector a, vector b)
{
    return (vector)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

static inline vector vector_max(vector a, vector b)
{
    return (vector)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

static inline unsigned vector_less(vector a, vector b)
{
    return (unsigned)_mm256_movemask_ps((__m256)(a < b));
}

#define EVEN_BY_HALF(a, b) _mm256_shuffle_ps((__m256)(a), (__m256)(b), _MM_SHUFFLE(2, 0, 2, 0))
#define ODD_BY_HALF(a, b) _mm256_shuffle_ps((__m256)(a), (__m256)(b), _MM_SHUFFLE(3, 1, 3, 1))

#else

static inline vector vector_min(vector a, vector b)
{
    return (vector)_mm256_blendv_pd((__m256d)a, (__m256d)b, (__m256d)(a > b));
}

static inline vector vector_max(vector a, vector b)
{
    return (vector)_mm256_blendv_pd((__m256d)b, (__m256d)a, (__m256d)(a > b));
}

static inline unsigned vector_less(vector a, vector b)
{
    return (unsigned)_mm256_movemask_pd((__m256d)(a < b));
}

#define EVEN_BY_HALF(a, b) _mm256_unpacklo_epi64((__m256i)(a), (__m256i)(b))
#define ODD_BY_HALF(a, b) _mm256_unpackhi_epi64((__m256i)(a), (__m256i)(b))

#endif

static inline vector vector_pair_minima(vector a, vector b)
{
    /* The shuffles stay within 128-bit halves, which leaves the middle quarters swapped. */
    const vector minima = vector_min((vector)EVEN_BY_HALF(a, b), (vector)ODD_BY_HALF(a, b));
    return (vector)_mm256_permute4x64_epi64((__m256i)minima, _MM_SHUFFLE(3, 1, 2, 0));
}

#endif
