# shellcheck shell=bash
# Installing packages and building, for the scripts beside it and .ci/run. It writes only to standard error, so that
# the program's own output can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

# Who needs it, the Debian package, how to see it on another system (a command, a pkg-config module, or not at all), and
# Homebrew's name for it. This file and tools/run must work in bash 3.2, which is what macOS has.
packages='
run   gcc                command  cc
run   libc6-dev          -
run   cmake              command  cmake        cmake
run   ninja-build        command  ninja        ninja
run   pkg-config         command  pkg-config   pkgconf
run   libsdl2-dev        module   sdl2         sdl2
run   libglew-dev        module   glew         glew
run   libzip-dev         module   libzip       libzip
run   libdeflate-dev     module   libdeflate   libdeflate
run   libturbojpeg0-dev  module   libturbojpeg jpeg-turbo
run   libwebp-dev        module   libwebp      webp
run   libstb-dev         -
run   libjansson-dev     module   jansson      jansson
run   libgl1-mesa-dri    -
run   libglx-mesa0       -
run   libegl1            -
run   libegl-mesa0       -
run   fonts-dejavu-core  -
test  libcmocka-dev      module   cmocka       cmocka
test  clang              command  clang
test  xvfb               command  Xvfb
test  xauth              command  xauth
test  xdotool            command  xdotool
test  openarena-data     -
test  openarena-088-data -
test  openarena-oacmp1   -
test  ffmpeg             command  ffmpeg       ffmpeg
test  git                command  git
test  g++                command  c++
test  dpkg-dev           -
test  file               command  file
test  groff-base         command  groff
test  shared-mime-info   command  update-mime-database
test  libglib2.0-bin     command  gio
test  desktop-file-utils command  desktop-file-validate
lint  clang-format       command  clang-format
lint  clang-tidy         command  clang-tidy
lint  shellcheck         command  shellcheck
lint  flake8             command  flake8
lint  mypy               command  mypy
mingw gcc-mingw-w64-x86-64-posix command x86_64-w64-mingw32-gcc-posix
windows wine             command  wine
windows wine64           -
windows nasm             command  nasm
windows zip              command  zip
arm64 gcc-aarch64-linux-gnu command aarch64-linux-gnu-gcc
arm64 libc6-dev-arm64-cross -
arm64 qemu-user          command  qemu-aarch64
pictures xvfb            command  Xvfb
pictures xdotool         command  xdotool
pictures ffmpeg          command  ffmpeg
compare openarena        -
compare ioquake3-server  -
compare python3-pil      -
'

say() {
    printf '%s\n' "$*" >&2
}

is_debian() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

is_macos() {
    [[ $OSTYPE == darwin* ]]
}

# missing_packages GROUP... prints what those groups need and this system lacks.
missing_packages() {
    local installed='' group package kind name formula
    if is_debian; then
        installed=$(dpkg-query --show --showformat '${db:Status-Status}:${Package} ')
    fi
    while read -r group package kind name formula; do
        [[ $group && " $* " == *" $group "* ]] || continue
        is_macos || formula=''
        if [[ $installed ]]; then
            [[ " $installed" == *" installed:$package "* ]] || echo "$package"
        elif [[ $kind == command ]]; then
            command -v "$name" >/dev/null || echo "${formula:-$name}"
        elif [[ $kind == module ]]; then
            pkg-config --exists "$name" 2>/dev/null || echo "${formula:-$name}"
        fi
    done <<<"$packages"
}

# install_packages GROUP...
install_packages() {
    local missing as_root=(env DEBIAN_FRONTEND=noninteractive)
    read -ra missing <<<"$(missing_packages "$@" | tr '\n' ' ')"
    ((${#missing[@]})) || return 0
    if is_macos; then
        say "Install these, with Homebrew: brew install ${missing[*]}"
        return 1
    elif ! is_debian; then
        say "Install these with your system's package manager (libraries with their headers): ${missing[*]}"
        return 1
    fi
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            say "There is no sudo here. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    say "Installing: ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure FOLDER OPTION...
configure() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/$1" "${@:2}" >/dev/null
}

# build FOLDER OPTION...
build() {
    cmake --build "$root/$1" --parallel "$cores" "${@:2}" >&2 </dev/null
}
