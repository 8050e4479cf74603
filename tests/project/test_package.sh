#!/usr/bin/env bash
# The .deb: what it depends on, what it holds, and its program. It is unpacked, never installed.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

umask 002 # which must not reach the package
cpack --config "$build_folder/CPackConfig.cmake" -B "$scratch" >log || fail "$(<log)"
depends=$(dpkg-deb --field bspwalk_*.deb Depends)
for package in libc6 libsdl2 libglew libzip libdeflate libturbojpeg libwebp libjansson libgl1 libegl1 fonts-dejavu-core; do
    has "$depends" "$package"
done
same "$(dpkg-deb --contents bspwalk_*.deb | grep -vP '^(-rw-r--r--|[d-]rwxr-xr-x) root/root .* \./usr/')" ''

dpkg-deb --extract bspwalk_*.deb root
for file in include/bspwalk/level.h share/man/man1/bspwalk.1.gz share/applications/bspwalk.desktop \
    share/icons/hicolor/scalable/apps/bspwalk.svg share/mime/packages/bspwalk.xml share/doc/bspwalk/docs/using.md \
    share/bash-completion/completions/bspwalk share/zsh/vendor-completions/_bspwalk \
    share/fish/vendor_completions.d/bspwalk.fish; do
    [[ -s root/usr/$file ]] || fail "the package lacks /usr/$file"
done
PKG_CONFIG_PATH=$(dirname "$(find root -name bspwalk.pc)")
[[ -s $(PKG_CONFIG_PATH=$PKG_CONFIG_PATH pkg-config --variable libdir bspwalk)/libbspwalk.a ]] || fail "no library"

same "$(root/usr/bin/bspwalk --version)" "bspwalk $(dpkg-deb --field bspwalk_*.deb Version)"
has "$(root/usr/bin/bspwalk info @builtin)" 'IBSP 46'
