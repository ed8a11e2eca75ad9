#!/bin/sh
# Takes Gesso in each way that a user might, and builds the starter project against it.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test package

root=$PWD
work=$root/build/package
starter=$root/demos/starter
packages=lib/python3/dist-packages
rm -rf "$work"
mkdir -p "$work"

# quietly COMMAND... shows the output only on failure.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log"; fail "failed: $*"; }
}

# build_project NAME SOURCE [OPTION...]
build_project() {
    output=$work/$1
    source=$2
    shift 2
    quietly cmake -S "$source" -B "$output" -G Ninja "$@"
    quietly cmake --build "$output" --parallel "$jobs"
}

# Three are the linker's own. C++ templates leave weak symbols, which cannot clash.
check_symbols() {
    strays=$(nm "$@" --extern-only --defined-only | awk 'NF == 3 && $2 !~ /^[VWu]$/ && $3 !~ /^(gso_|_end$|_edata$|__bss_start$)/ { print $3 }')
    [ -z "$strays" ] || fail "these symbols are global: $strays"
}

# check_install PRESET: installs it, moves it, and uses it.
check_install() {
    quietly build "$1"
    quietly cmake --install "build/$1" --prefix "$work/unmoved"
    prefix="$work/$1 moved"
    mv "$work/unmoved" "$prefix"
    quietly "$prefix/bin/gesso" info
    quietly "$prefix/bin/gesso-view" --help
    quietly "$prefix/bin/gesso-bench" startup --seconds 0.01
    build_project "found-$1" "$starter" -DCMAKE_PREFIX_PATH="$prefix"
    quietly ctest --test-dir "$output" --no-tests=error

    ln -s "$prefix" "$work/$1"
    flags=$(PKG_CONFIG_PATH="$work/$1/lib/pkgconfig" pkg-config --cflags --libs gesso-window gesso-headless)
    # shellcheck disable=SC2086
    cc "$starter/main.c" "$starter/badge.c" -o "$work/plain" $flags -Wl,-rpath,"$work/$1/lib"
    (cd "$work" && quietly ./plain)
}

# compile_beside HEADER COMPILER [OPTION...]: Gesso's headers after another, and before it.
compile_beside() {
    ours='#include <gesso/gesso.h>
#include <gesso/headless.h>
#include <gesso/window.h>'
    other="#include <$1>"
    shift
    printf '%s\n' "$other" "$ours" | "$@" -I "$work/release/include" -Werror -fsyntax-only -x c -
    printf '%s\n' "$ours" "$other" | "$@" -I "$work/release/include" -Werror -fsyntax-only -x c -
}

check_headers() {
    for header in "$work"/release/include/gesso/*.h; do
        for language in "cc -x c -std=c11" "c++ -x c++ -std=c++17"; do
            echo "#include <gesso/${header##*/}>" |
                $language -I "$work/release/include" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
        done
    done
    compile_beside glad/gl.h cc -isystem build/release/generated/host/include
    compile_beside GLES3/gl32.h cc
    compile_beside GL/gl.h cc
    compile_beside windows.h x86_64-w64-mingw32-gcc
}

# Stands in for an upstream repository: local_checkout NAME FOLDER_IN_IT FILE...
local_checkout() {
    mkdir -p "$work/upstream/$1/$2"
    destination=$work/upstream/$1/$2
    shift 2
    cp -r "$@" "$destination"
}

# Debian's own, which has NumPy, with the shared install.
python() {
    GESSO_PREFIX="$work/minimal moved" PYTHONPATH="$work/minimal moved/$packages" \
        /usr/bin/python3 -B "$@"
}

say "Installed and moved: static, then shared"
check_install release
check_symbols "$work"/release/lib/*.a
check_install minimal
check_symbols --dynamic "$work"/minimal/lib/*.so

say "The installed programs, on batches, views and pipes"
GESSO_PROGRAMS="$work/release moved/bin" quietly ctest --test-dir build/release --parallel "$jobs" \
    --no-tests=error -R '^demos\.(render|inspect|pipes)'

say "Each header alone, and beside others"
check_headers

say "The ABI"
tools/abi.sh

say "From Python, through ctypes"
PYTHONPATH=$work/release/$packages /usr/bin/python3 -B -c 'import gesso' 2>&1 |
    grep -q 'ImportError: .*BUILD_SHARED_LIBS' || fail "a static install does not explain itself"
quietly python -m unittest discover tests/bindings
python demos/examples/thumbnail.py docs/images/demo.jpg \
    "$starter/goldens/badge.png" "$work/thumbnail.png"
quietly build/minimal/bin/gesso image docs/images/demo.jpg --fit 512x512 \
    --layer "$starter/goldens/badge.png" --at 16,16 --opacity 0.5 -o "$work/expected.png"
build/release/bin/gesso compare "$work/thumbnail.png" "$work/expected.png"

say "The .deb"
quietly cpack --config build/release/CPackConfig.cmake -B "$work/deb"
dpkg-deb -x "$work"/deb/*.deb "$work/deb/root"
quietly "$work/deb/root/usr/bin/gesso" info

say "The source tarball, through add_subdirectory, without Python"
quietly build release --target dist
tar -xf build/release/gesso-*.tar.gz -C "$work"
build_project parent tests/package -DGESSO_SOURCE="$(echo "$work"/gesso-*)" \
    -DGESSO_GLAD=/nonexistent -DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON \
    -DGESSO_PYTHON=/nonexistent -DGESSO_INSTALL=ON
quietly cmake --install "$output" --prefix "$work/from-tarball"
cmp "$work/from-tarball/share/gesso/api.json" "$work/release/share/gesso/api.json"
(cd "$output" && quietly ./starter)
ctest --test-dir "$output" -N | grep -q 'Total Tests: 0' || fail "Gesso brought its tests along"

say "FetchContent of the last commit, with its own dependencies fetched from local checkouts"
local_checkout cglm include /usr/include/cglm
local_checkout stb . /usr/include/stb/*
local_checkout jsmn . /usr/include/jsmn.h
local_checkout glad . /usr/lib/python3/dist-packages/glad
# The starter chooses a release build, whose optimising there is no time for.
build_project fetched "$starter" -DGESSO_URL="file://$root" -DGESSO_TAG="$(git rev-parse HEAD)" \
    -DGESSO_FETCH_DEPENDENCIES=ON -DGESSO_BUILD_CLI=ON -DCMAKE_C_FLAGS_RELEASE=-O0 \
    -DPython3_EXECUTABLE=/usr/bin/python3 \
    -DFETCHCONTENT_SOURCE_DIR_CGLM="$work/upstream/cglm" \
    -DFETCHCONTENT_SOURCE_DIR_STB="$work/upstream/stb" \
    -DFETCHCONTENT_SOURCE_DIR_JSMN="$work/upstream/jsmn" \
    -DFETCHCONTENT_SOURCE_DIR_GLAD="$work/upstream/glad"
grep -q '^CMAKE_BUILD_TYPE:STRING=Release$' "$output/CMakeCache.txt" || fail "the starter is not optimised"
[ -z "$(find "$output" -name 'libgesso-window.a')" ] || fail "the starter built the window library"
quietly "$output/bin/gesso" --version
quietly ctest --test-dir "$output" --no-tests=error
