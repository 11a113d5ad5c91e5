#!/usr/bin/env bash
# Fails if the build that users get warns of anything. The builds with clang, for aarch64 and with
# conda-forge's gcc use -Werror; here that would keep ccache from reusing the tests' build.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build test bench mpi
rm -rf "$ROOT/build-warnings"
build warnings -Dtests=true -Dbench=true
! grep -A 8 'warning: ' "$BUILD/compile.log" || die "the compiler warned"
say "no warnings"
