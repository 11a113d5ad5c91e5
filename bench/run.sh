#!/usr/bin/env bash
# Runs the benchmark, after installing and building whatever is missing. See --help.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

install_packages build bench mpi
build bench -Dbench=true
PYTHONPATH=$ROOT/bench exec "$PYTHON" -m hilobench --build "$BUILD" "$@"
