#!/usr/bin/env bash
# Runs the benchmark, which installs and builds whatever it is missing. See --help.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

command -v "$PYTHON" >/dev/null || install_packages bench
PYTHONPATH=$ROOT/bench exec "$PYTHON" -m hilobench "$@"
