#!/bin/sh
# usage: ./dev fuzz [SECONDS [FUZZER...]]
# Runs each parser under libFuzzer, ASan and UBSan. Findings and logs are left in build/fuzz/runs.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test fuzz

seconds=${1:-600}
fuzzers='gltf draco meshopt image glsl ktx2 cube cache probes environment svg path cameras'
# shellcheck disable=SC2086
[ $# -le 1 ] && set -- '' $fuzzers
shift
runs=build/fuzz/runs
corpus=${GESSO_CORPUS:-/nonexistent}

# seed FUZZER FOLDER [TEST for find...]
seed() {
    inputs=$runs/$1/inputs
    [ -d "$2" ] || return 0
    source=$2
    shift 2
    find "$source" -type f -size -40k "$@" -exec cp {} "$inputs" \;
}

# One RGBA8 pixel: the header, the level index, a format descriptor and the pixel.
ktx2_seed() {
    printf '\253KTX 20\273\r\n\032\n'
    for word in 37 1 1 1 0 0 1 1 0 104 32 0 0 0 0 0 0 136 0 4 0 4 0 32 0 0 0 0 0 0 0 255; do
        printf '%b\0\0\0' "\\0$(printf %o "$word")"
    done
}

# image_seeds FOLDER: OpenEXR in each compression and layout, AVIF, animations, and metadata.
image_seeds() {
    oiiotool docs/images/demo.jpg --resize 20x12 --ch R,G,B,A=0.5 -o "$1/small.png" \
        --flip -o "$1/flipped.png"
    for compression in none rle zips zip piz; do
        oiiotool "$1/small.png" -d half --compression $compression -o "$1/$compression.exr" \
            -d float --tile 8 8 -o "$1/tiled-$compression.exr"
    done
    avifenc "$1/small.png" "$1/small.avif" >/dev/null
    avifenc --depth 10 --yuv 420 --irot 1 "$1/small.png" "$1/deep.avif" >/dev/null
    oiiotool "$1/small.png" --dup --flip --siappend -o "$1/frames.gif"
    img2webp -lossy "$1/small.png" -lossless "$1/flipped.png" -o "$1/frames.webp" >/dev/null 2>&1
    oiiotool "$1/small.png" --attrib Artist Artist --attrib Copyright Copyright \
        -o "$1/credited.jpg" -o "$1/credited.png"
}

build fuzz
for name in $fuzzers; do
    mkdir -p "$runs/$name/inputs"
done
seed gltf "$corpus/gltf/models" -name '*.gl*'
seed gltf "$corpus/extensions" -name '*.gl*'
seed draco "$corpus/extensions/draco" -path '*/draco/*/draco/*.bin'
seed ktx2 "$corpus/extensions/basis" -name '*.ktx2'
seed image "$corpus/images" '(' -name '*.png' -o -name '*.jpg' ')'
seed cube "$corpus/images/luts" -name '*.cube'
seed glsl shaders
seed svg "$corpus/svg" -name '*.svg'
seed svg tests/fuzz -name '*.svg'
gzip -c tests/fuzz/seed.svg >"$runs/svg/inputs/compressed"
printf 'aM1 2L3 4h5v-6C1 1 2 9 3 3s4 4 5e1 5Q.1.2 3 4t5 6A7 8 9 1 0 2 3zm1,1 2,2' >"$runs/path/inputs/all"
printf '[{"name":"a","eye":[1,2,3],"fov":9,"view":[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]}]' \
    >"$runs/cameras/inputs/one"
ktx2_seed >"$runs/ktx2/inputs/pixel"
printf 'Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\6\0\0' >"$runs/image/inputs/exif"
printf '#include "named"\n#include "../a.glsl"\n0:3(1): error\n' >"$runs/glsl/inputs/includes"
printf 'GSOPROBE\1\0\0\0aaa?aaa?aaa?aaa?\2\0\0\0\2\0\0\0\2\0\0\0aaa?' >"$runs/probes/inputs/header"
printf 'GSOENVIR\1\0\0\0\2\0\0\0\1\0\0\0\20\0\0\0\0\0\200?' >"$runs/environment/inputs/header"
image_seeds "$runs/image/inputs"
rm -rf "$runs/cache/program-cache"

# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$jobs" -I NAME sh -c '
    cd "$0" && ../../bin/fuzz-NAME -max_total_time="$1" -timeout=20 -max_len=32768 inputs >log 2>&1
    status=$?
    echo "NAME: $(grep -E "^(Done|SUMMARY)" log)"
    exit $status' "$runs/NAME" "$seconds"
