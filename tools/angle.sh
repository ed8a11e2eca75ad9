#!/bin/sh
# The tests on ANGLE over SwiftShader, which shares no code with Mesa and is strict about versions.
# Then every shader that the tests have compiled, through the reference compiler.
# Options, such as -LE slow, go to ctest.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test angle

folder=$PWD/build/angle

# Later versions of Chromium have only stubs in place of these libraries.
unpack_angle() {
    as_root apt-get update -qq
    version=$(apt-cache madison chromium-common | awk '$3 ~ /^150\./ { print $3; exit }')
    [ -n "$version" ] || return 0
    mkdir -p "$folder/package"
    (cd "$folder/package" && apt-get download -qq "chromium-common=$version" && dpkg-deb -x ./*.deb .)
    for file in libEGL.so libGLESv2.so libvk_swiftshader.so libvulkan.so.1 vk_swiftshader_icd.json; do
        mv "$folder/package/usr/lib/chromium/$file" "$folder"
    done
    rm -rf "$folder/package"
    ln -sf libGLESv2.so "$folder/libGLESv2.so.2"
    ln -sf libEGL.so "$folder/libEGL.so.1"
}

# Leaves out the tests of windows and of Mesa's devices, and the three that repeat other tests'
# work, at random or with failures put in.
test_on_angle() (
    export LD_LIBRARY_PATH="$folder" ANGLE_DEFAULT_PLATFORM=swiftshader
    build/release/bin/gesso info --profile gles | grep -q ANGLE || fail "ANGLE did not load"
    run_tests release -E '^(platform|demos)\.|viewer|faults|walk|random_edits' "$@"
)

build release
[ -d build/release/shaders ] || run_tests release

[ -e "$folder/libEGL.so.1" ] || unpack_angle
if [ -e "$folder/libEGL.so.1" ]; then
    say "ANGLE: ES 3.1, and a strict ES 3.0"
    test_on_angle -R '\.(gles|gles30)$' "$@"
    say "ANGLE: WebGL's rules, without float targets"
    GESSO_TEST_WEBGL=1 test_on_angle -R '^(core\.(draw|target)|canvas\.color|.*\.floor)\.gles30$'
else
    say "SKIPPED: Debian no longer offers chromium-common 150, which has ANGLE"
fi

say "glslangValidator"
[ ! -d build/asan/shaders ] || cp -R build/asan/shaders build/release
find build/release/shaders -type f | sort | xargs -P "$jobs" -n 200 glslangValidator --quiet
cmake -DDUMPS=build/release/shaders -P tools/CheckShaderUse.cmake
