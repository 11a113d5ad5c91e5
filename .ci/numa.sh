#!/usr/bin/env bash
# Boots QEMU guests with several NUMA nodes, and checks real placement and real cgroup limits.
# Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

# fetch_kernel DIRECTORY: unpacks Debian's kernel for virtual machines, without installing it.
fetch_kernel() (
    say "fetching a kernel for the guests"
    apt_get update
    package=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends:/ { print $2; exit }')
    mkdir -p "$1"
    cd "$1"
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$package"
    dpkg --fsys-tarfile "$package"_*.deb | tar -xO --wildcards './boot/vmlinuz-*' >vmlinuz.part
    mv vmlinuz.part vmlinuz
    rm "$package"_*.deb
)

install_packages numa
build_for_tests
kernel=$ROOT/build-guest/vmlinuz
[[ -f $kernel ]] || fetch_kernel "$ROOT/build-guest"
HILO_BUILD=$BUILD GUEST_KERNEL=$kernel run_pytest "$ROOT/tests/numa" "$@"
