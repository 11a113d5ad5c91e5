#!/usr/bin/env bash
# Builds everything with gcc and with clang, optimised, with warnings as errors.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build test bench clang mpi
for compiler in gcc clang; do
    CC=$compiler build "$compiler" -Dtests=true -Dbench=true -Dwerror=true
    echo "$compiler: no warnings"
done
