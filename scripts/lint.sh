#!/usr/bin/env bash
# Checks the given files, or all that Git does not ignore, with the linters for their language.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

list_files() {
    if (($# > 0)); then
        realpath -e --relative-to="$ROOT" "$@"
    else
        git -C "$ROOT" ls-files --cached --others --exclude-standard
    fi
}

# check PATTERN COMMAND...: runs the command on the files whose paths match.
check() {
    local pattern=$1
    shift
    if ! { grep -E "$pattern" <<<"$files" || true; } | xargs -r -d '\n' "$@"; then
        status=1
    fi
}

# A file that is compiled many ways is checked in the first.
write_compile_commands() {
    TARGETS=build.ninja CC=clang build lint -Dtests=true -Dfuzz=true -Dbench=true -Db_ndebug=false
    mkdir -p "$BUILD/tidy"
    "$PYTHON" -c 'import json, sys
first = {entry["file"]: entry for entry in reversed(json.load(sys.stdin))}
json.dump(list(first.values()), sys.stdout)' \
        <"$BUILD/compile_commands.json" >"$BUILD/tidy/compile_commands.json"
}

install_packages build test bench clang lint mpi
files=$(list_files "$@")
cd "$ROOT"
status=0

check '\.[ch]$' clang-format --dry-run --Werror
check '\.sh$|^\.ci/run$|\.bash$' shellcheck --external-sources
check '\.pyi?$' "$PYTHON" -m flake8
check '^(bench|scripts|src|examples)/.*\.pyi?$' "$PYTHON" -m mypy --no-error-summary
write_compile_commands
check '\.c$' -n 1 -P "${JOBS:-$(nproc)}" \
    clang-tidy -p "$BUILD/tidy" --quiet --extra-arg=-fno-caret-diagnostics

((status == 0)) || die "the linters found faults"
say "the linters found nothing"
