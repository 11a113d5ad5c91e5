#!/usr/bin/env bash
# Runs the tests under AddressSanitizer, LeakSanitizer and UndefinedBehaviorSanitizer.
# Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build test clang
build_sanitized asan address,undefined -Dtests=true

# A finding must not pass for one of hilo's own exit codes.
export ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1
# LLVM 14 now and then misjudges where thread-local storage lies, and its leak check then crashes.
ASAN_OPTIONS+=:intercept_tls_get_addr=0
# LLVM's OpenMP leaks when a team changes size. With stacks of two frames, the suppression covers
# only what it allocates itself, not what hilo allocates on its threads.
echo leak:libomp.so >"$BUILD/leaks.supp"
export LSAN_OPTIONS=suppressions=$BUILD/leaks.supp:malloc_context_size=2:print_suppressions=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export HILO_SANITIZED=1
SLOWDOWN=20 run_c_tests
run_cli_tests "$@"
