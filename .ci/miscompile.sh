#!/usr/bin/env bash
# Tests the kernels in a build that gcc 12.2 gets wrong without the flag that meson.build gives it:
# -O1, and no forced inlining.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build test
CC=gcc build miscompile -Dtests=true -Dcli=false -Doptimization=1 -Dc_args=-DHILO_SANITIZED
SUITE=wavefront run_c_tests
