#!/bin/sh
# usage: ./dev compatibility [looks | record PREFIX]
# Builds programs against the headers of the release, runs them on today's shared libraries, and
# compares their pictures with the release's. `record` draws those, with the release in PREFIX.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test

mode=${1:-all}
root=$PWD
work=$root/build/compatibility
expected=$root/tests/release/expected
examples=$work/demos/examples
photo=$work/docs/images/game.jpg
badge=$work/demos/starter/goldens/badge.png
font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
shared=$root/build/shared
export GESSO_DEVICE=software GALLIVM_PERF=nopt

case $mode in
all | looks)
    build shared --target gesso-cli gesso-window gesso-raw-gl >/dev/null
    gesso=$shared/bin/gesso
    export LD_LIBRARY_PATH="$shared/engine:$shared/platform"
    libraries="-L$shared/engine -L$shared/platform -lgesso-window -lgesso-headless -lgesso"
    ;;
record)
    prefix=${2:?name the folder that the release is installed in}
    build shared --target gesso-raw-gl >/dev/null
    gesso=$prefix/bin/gesso
    libraries=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --libs gesso-window gesso-headless)
    ;;
*)
    fail "usage: ./dev compatibility [looks | record PREFIX]"
    ;;
esac

# compile NAME ARGUMENT...
compile() {
    program=$work/bin/$1
    shift
    # shellcheck disable=SC2086
    cc -std=c11 -D_XOPEN_SOURCE=700 -I "$work/engine/include" -I "$work/platform/include" \
        -o "$program" "$@" $libraries -lm
}

compile_examples() {
    for source in "$examples"/*.c; do
        compile "$(basename "$source" .c)" "$source"
    done
    compile host_glfw "$examples/hosts/guest.c" "$examples/hosts/host_glfw.c" \
        -I "$shared/generated/host/include" "$shared/generated/host/src/gl.c" -lglfw
    # shellcheck disable=SC2046
    compile host_sdl "$examples/hosts/guest.c" "$examples/hosts/host_sdl.c" \
        $(pkg-config --cflags --libs sdl2)
}

# run FOLDER COMMAND... runs in a folder of pictures, and shows the output only on failure.
run() {
    mkdir -p "$work/actual/$1"
    (cd "$work/actual/$1" && shift && "$@") >"$work/log" 2>&1 ||
        { cat "$work/log"; shift; fail "failed: $*"; }
}

# Replaces a large picture among the 2D ones with one that is small enough to keep.
shrink() {
    run large "$gesso" image "$1" --fit 320x320 -o "../2d/$1"
}

run_examples() {
    for program in all_pairs kernel_assert tiled_matmul; do
        run 2d "$work/bin/$program"
    done
    run 2d "$work/bin/prime_sieve" 100000
    run 2d "$work/bin/canvas_tour" canvas_tour.png "$font"
    run 2d "$work/bin/wallpaper" wallpaper.png
    run large "$work/bin/compositor_tour" "$photo" "$font"
    run large "$work/bin/particles" particles.png 8
    for picture in modes.png operators.png filters.png particles.png; do
        shrink "$picture"
    done
    # A static release cannot be loaded from Python, so its own program does the example's job.
    if [ "$mode" = record ]; then
        run 2d "$gesso" image "$photo" --fit 512x512 --layer "$badge" --at 16,16 --opacity 0.5 \
            -o thumbnail.png
    else
        ln -s "$shared"/engine/libgesso.so "$shared"/platform/libgesso-headless.so "$work/bin"
        run 2d python3 "$examples/thumbnail.py" "$work/bin" "$photo" "$badge" thumbnail.png
    fi
    run 3d "$work/bin/first_picture"
    run 3d "$work/bin/scene_tour"
    for host in host_glfw host_sdl; do
        run 3d "$root/tests/support/with_display.sh" "$work/bin/$host" "$host.png"
    done
}

# compare FOLDER EXPECTED_FOLDER TOLERANCE...
compare() {
    folder=$1
    kept=$2
    shift 2
    say "$folder"
    "$gesso" compare "$work/actual/$folder" "$expected/$kept" --report "$work/report/$folder" "$@" ||
        different="$different $folder"
}

compare_3d() {
    compare "$@" --tolerance 6 --antialiasing --share 0.005
}

rm -rf "$work"
mkdir -p "$work/bin"
tar -xzf tests/release/gesso-0.1.0.tar.gz -C "$work"
# JPEG would hide some differences, and magnify others.
sed -i 's/\.jpg"/.png"/' "$examples/compositor_tour.c"
compile looks tests/release/looks*.c
if [ "$mode" != looks ]; then
    compile_examples
    run_examples
fi

if [ "$mode" = record ]; then
    run looks "$work/bin/looks"
    mkdir -p "$expected"
    cp -r "$work/actual/2d" "$work/actual/3d" "$work/actual/looks" "$expected"
    exit 0
fi

different=
if [ "$mode" = all ]; then
    compare 2d 2d --tolerance 2
    compare_3d 3d 3d
fi
for profile in gl gles30; do
    run "looks-$profile" env GESSO_PROFILE=$profile "$work/bin/looks"
    compare_3d "looks-$profile" looks
done
[ -z "$different" ] || fail "pictures differ from the release's in:$different; see $work/report"
