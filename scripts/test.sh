#!/usr/bin/env bash
# Runs the C tests and the command-line tests, after installing and building whatever is missing.
# Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

install_packages build test bench mpi
build test -Dtests=true -Dbench=true
status=0
run_c_tests || status=1
run_cli_tests "$ROOT/tests/bench" "$ROOT/tests/test_layers.py" "$@" || status=1
exit "$status"
