#!/bin/sh
# Builds for Windows with MinGW, and runs the tests under Wine, where WGL has only desktop GL.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test windows

folder=$PWD/build/windows
prefix=$folder/dependencies

# cross_build NAME [OPTION...]
cross_build() {
    name=$1
    shift
    cmake -S "$folder/sources/$name"-*/ -B "$folder/$name" -G Ninja -Wno-dev --log-level=WARNING \
        --toolchain "$PWD/cmake/MinGW.cmake" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" "$@"
    cmake --build "$folder/$name" --target install >/dev/null
}

if [ ! -f "$prefix/include/cmocka.h" ]; then
    say "GLFW and CMocka, from Debian's sources"
    fetch_sources "$folder" glfw3 cmocka
    cross_build glfw3 -DGLFW_BUILD_DOCS=OFF -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF
    cross_build cmocka -DWITH_EXAMPLES=OFF -DPICKY_DEVELOPER=OFF
fi

link_portable_headers "$prefix/include"
build windows
cp "$prefix"/bin/*cmocka.dll "$folder/test"

export WINEPREFIX="$folder/wine"
export WINEDLLOVERRIDES='mscoree,mshtml=' WINEDEBUG=-all LC_ALL=C.UTF-8
[ -n "${GESSO_CORPUS:-}" ] || say "GESSO_CORPUS is not set: the tests that read it will be skipped"
# shellcheck disable=SC2016
tests/support/with_display.sh sh -c 'wineboot --init && wineserver --wait && wineserver --persistent=5 &&
    exec "$@"' sh ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure \
    --no-tests=error -E '\.(gles|gles30)$' "$@"
