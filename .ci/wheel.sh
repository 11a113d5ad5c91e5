#!/usr/bin/env bash
# Installs the last commit's Python package into new environments outside the checkout, from a Git
# URL and from an sdist, with the build tools of PYTHON. Then tests it there against HILO.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# check_installation NAME SOURCE
check_installation() {
    local python=$WORK/$1/bin/python
    "$PYTHON" -m venv --system-site-packages --without-pip "$WORK/$1"
    quietly "$WORK/log" "$python" -m pip install --no-build-isolation --no-index "$2"
    echo "installed from the $1:"
    PYTHON=$python run_pytest "$ROOT/tests/python"
}

install_packages build test python wheel
[[ -n ${HILO:-} ]] || build_for_tests
export HILO=${HILO:-$BUILD/src/cli/hilo}
PATH=$(dirname "$(command -v "$PYTHON")"):$PATH
export CFLAGS=-O0 # the packaging is under test, and optimising is most of a build
cd "$WORK"
git clone -q "file://$ROOT" clone
quietly log "$PYTHON" -m build --sdist --no-isolation --skip-dependency-check --outdir . clone
check_installation repository "git+file://$ROOT"
check_installation sdist hilo-*.tar.gz
