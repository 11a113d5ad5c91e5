#!/usr/bin/env bash
# Holds the checkout to what each release promised: its interface, its commands and its files.
# Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

# One for each version of a stored format.
RELEASES=(7e779e3)

# install_build NAME: builds ROOT, with the debug information that abidiff reads, into BUILD/prefix.
install_build() {
    build "$1" -Ddebug=true -Doptimization=0 --libdir lib --prefix "$ROOT/build-$1/prefix"
    quietly "$BUILD/install.log" meson install -C "$BUILD" --no-rebuild
}

install_packages build test release
install_build head
head=$BUILD/prefix
for commit in "${RELEASES[@]}"; do
    source=$(release_source "$commit")
    ROOT=$source install_build released
    echo "against the release $commit:"
    HILO_OLD=$BUILD/prefix HILO_NEW=$head run_pytest "$ROOT/tests/release" "$@"
done
