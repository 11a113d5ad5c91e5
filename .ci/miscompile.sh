#!/usr/bin/env bash
# Tests the kernels in two builds that gcc 12.2 gets wrong unless it is held back: -O1 with no forced
# inlining (see meson.build), and plain -O1 with AVX-512 (see kernel/simd/avx512.h).
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build test
CC=gcc build miscompile -Dtests=true -Dcli=false -Doptimization=1 -Dc_args=-DHILO_SANITIZED
SUITE=wavefront run_c_tests
if ! grep -qw avx512bw /proc/cpuinfo; then
    say "this processor has no AVX-512, so the second build was NOT tested"
    exit
fi
CC=gcc TARGETS=tests/solvers_wavefront_bounds build miscompile-masks -Dtests=true -Dcli=false \
    -Doptimization=1
"$BUILD/tests/solvers_wavefront_bounds"
