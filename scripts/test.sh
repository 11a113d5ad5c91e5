#!/usr/bin/env bash
# Runs the tests of the library, the program and the Python package, after installing and
# building whatever is missing. Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

build_for_tests
status=0
run_c_tests || status=1
PYTHONPATH=$BUILD/src/python run_cli_tests "$ROOT"/tests/{python,bench,test_layers.py} "$@" ||
    status=1
exit "$status"
