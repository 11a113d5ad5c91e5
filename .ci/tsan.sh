#!/usr/bin/env bash
# Runs the C tests, and those of the commands that start threads, under ThreadSanitizer.
# Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build test clang
build_sanitized tsan thread -Dtests=true

# ThreadSanitizer's memory layout clashes with the address randomisation of recent kernels.
if [[ -z ${FIXED_ADDRESSES:-} ]]; then
    FIXED_ADDRESSES=1 exec setarch -R "$0" "$@"
fi

# Archer tells ThreadSanitizer how LLVM's OpenMP synchronises.
OMP_TOOL_LIBRARIES=$(llvm-config --libdir)/libarcher.so
export OMP_TOOL_LIBRARIES
export TSAN_OPTIONS=exitcode=99:allocator_may_return_null=1:ignore_noninstrumented_modules=1
export HILO_SANITIZED=1
SLOWDOWN=40 run_c_tests
threaded='table or compact or machine or store or export or batch or dataset'
# ThreadSanitizer writes a file of its own at start-up, and crashes if that is cut short.
limiting_files='file_size_limit or full_disk_leaves_no_half_part or replaced_only_whole'
run_cli_tests -k "($threaded) and not ($limiting_files)" "$@"
