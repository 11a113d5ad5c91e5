#!/usr/bin/env bash
# Cross-builds the portable path for aarch64, and runs the engine's tests under qemu-user.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

SYSROOT=$ROOT/build-sysroot
LIBRARIES=$SYSROOT/usr/lib/aarch64-linux-gnu

# An apt with lists of its own, for which nothing is installed. The system's is left as it is.
arm_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$SYSROOT/apt" \
        -o Dir::State="$SYSROOT/apt" -o Dir::State::Status=/dev/null "$@"
}

fetch_libraries() {
    say "fetching aarch64 libraries"
    rm -rf "$SYSROOT"
    mkdir -p "$SYSROOT"/apt/{lists,archives}/partial "$LIBRARIES"
    ln -s usr/lib "$SYSROOT/lib"
    arm_apt update
    local packages archive
    mapfile -t packages < <(packages_for build test | grep -e '-dev$')
    arm_apt install -y --download-only --no-install-recommends libgomp1 "${packages[@]}"
    for archive in "$SYSROOT"/apt/archives/*.deb; do
        dpkg --fsys-tarfile "$archive" | tar -x --keep-directory-symlink -C "$SYSROOT"
    done
    find "$LIBRARIES" -type l -lname '/*' -printf "$SYSROOT%l\0%p\0" | xargs -0 -r -n 2 ln -sf
    rm -r "$SYSROOT/apt"
}

write_cross_file() {
    cat <<END
[binaries]
c = ['aarch64-linux-gnu-gcc', '--sysroot=$SYSROOT']
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-L', '$SYSROOT']

[properties]
sys_root = '$SYSROOT'
pkg_config_libdir = '$LIBRARIES/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
}

install_packages build test cross
cross_file=$SYSROOT/aarch64.ini
if [[ ! $cross_file -nt $ROOT/scripts/packages.txt ]]; then
    fetch_libraries
    write_cross_file >"$cross_file"
fi
build aarch64 --cross-file "$cross_file" -Dtests=true -Dwerror=true -Dmpi=disabled
SUITE=wavefront SLOWDOWN=40 run_c_tests
