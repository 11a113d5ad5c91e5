/* The kernels that the build makes from variant/, one pair for each objective, cell width and
 * instruction set. */
#ifndef HILO_KERNEL_VARIANTS_H
#define HILO_KERNEL_VARIANTS_H

#include "solvers/wavefront/kernel/kernel.h"

#define DECLARE_VARIANTS(isa)                                                                      \
    extern const struct tile_kernel cubic_worst32_##isa, pruned_worst32_##isa,                     \
        cubic_worst64_##isa, pruned_worst64_##isa, cubic_expected32_##isa,                         \
        pruned_expected32_##isa, cubic_expected64_##isa, pruned_expected64_##isa

DECLARE_VARIANTS(portable);
#if defined(__x86_64__)
DECLARE_VARIANTS(avx2);
DECLARE_VARIANTS(avx512);
#endif

/* Knuth's window is scalar, and serves every objective and width. */
extern const struct tile_kernel knuth_kernel;

#endif
