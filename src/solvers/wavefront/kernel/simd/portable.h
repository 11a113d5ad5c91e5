/* The vector vocabulary of variant/lanes.h for any processor, with no intrinsics. The compiler maps
 * it to what the baseline has, such as SSE2 or NEON. */
#ifndef HILO_KERNEL_SIMD_PORTABLE_H
#define HILO_KERNEL_SIMD_PORTABLE_H

/* Few baselines compare 64-bit lanes, so wide cells go one at a time. */
#define VECTOR_BYTES (CELL_BITS == 32 ? 16 : 8)
#define ACCUMULATORS (CELL_BITS == 32 ? 8 : 16)

typedef cell vector __attribute__((vector_size(VECTOR_BYTES)));

#if CELL_BITS == 32

static inline vector vector_min(vector a, vector b)
{
    return a ^ ((a ^ b) & (a > b));
}

static inline vector vector_max(vector a, vector b)
{
    return b ^ ((a ^ b) & (a > b));
}

static inline unsigned vector_less(vector a, vector b)
{
    const vector bits = (a < b) & (vector){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static inline vector vector_pair_minima(vector a, vector b)
{
    return vector_min((vector){a[0], a[2], b[0], b[2]}, (vector){a[1], a[3], b[1], b[3]});
}

#else

static inline vector vector_min(vector a, vector b)
{
    return (vector){a[0] < b[0] ? a[0] : b[0]};
}

static inline vector vector_max(vector a, vector b)
{
    return (vector){a[0] > b[0] ? a[0] : b[0]};
}

static inline unsigned vector_less(vector a, vector b)
{
    return a[0] < b[0];
}

static inline vector vector_pair_minima(vector a, vector b)
{
    return vector_min(a, b);
}

#endif

#endif
