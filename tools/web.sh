#!/bin/sh
# Builds the programs for WebGL2, and checks them and the render-test report in headless Chromium.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test web

folder=$PWD/build/web
export NODE_PATH="/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}"

# Opens a page, which must log "RESULT passed" before it logs "FINISHED".
check_page() {
    log=$folder/chromium.log
    profile=$(mktemp -d)
    sandbox=$([ "$(id -u)" -ne 0 ] || echo --no-sandbox)
    # shellcheck disable=SC2086
    timeout 300 chromium --headless $sandbox --use-angle=swiftshader --enable-unsafe-swiftshader \
        --disable-quic --no-first-run --disable-background-networking --disable-component-update \
        --disable-sync --user-data-dir="$profile" --enable-logging=stderr "file://$1" >"$log" 2>&1 &
    browser=$!
    while kill -0 $browser 2>/dev/null && ! grep -qs -e FINISHED -e Uncaught "$log"; do
        sleep 1
    done
    kill $browser 2>/dev/null || true
    wait $browser 2>/dev/null || true
    rm -rf "$profile" 2>/dev/null || true
    grep CONSOLE "$log" | cut -c 1-400 || true
    grep -q 'RESULT passed' "$log" || fail "$1 did not pass; see $log"
    ! grep -q -e 'GL_INVALID' -e 'WebGL: INVALID' "$log" || fail "$1 caused a WebGL error"
}

say "The native frames"
build release --target test-web-frames gesso-cli
rm -rf "$folder/native" "$folder/test" "$folder/report"
mkdir -p "$folder"
(cd "$folder" && GESSO_UPDATE_GOLDENS=1 GESSO_DEVICE=software ../release/test/test-web-frames)

prefix=$folder/dependencies
if [ ! -f "$prefix/lib/libexpat.a" ]; then
    say "expat, from Debian's sources"
    fetch_sources "$folder" expat
    # Debian's patches need XML_DTD, which limits entities, to be 1. The option defines it as nothing.
    emcmake cmake -S "$folder"/sources/expat-*/expat -B "$folder/expat" -G Ninja -Wno-dev \
        --log-level=WARNING -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib -DEXPAT_SHARED_LIBS=OFF -DEXPAT_BUILD_TOOLS=OFF \
        -DEXPAT_BUILD_EXAMPLES=OFF -DEXPAT_BUILD_TESTS=OFF -DEXPAT_BUILD_DOCS=OFF \
        -DEXPAT_DTD=OFF -DCMAKE_C_FLAGS=-DXML_DTD=1
    cmake --build "$folder/expat" --target install >/dev/null
fi

say "Emscripten"
link_portable_headers "$folder/headers"
emcmake cmake --preset web -DGESSO_WITH_SVG=ON -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_FIND_ROOT_PATH="$folder/headers;$prefix" ${CI:+-DGESSO_WERROR=ON}
cmake --build "$folder" --parallel "$jobs" --target all test-web-frames test-web-window

say "The same frames in Chromium, and after losing the context"
check_page "$folder/test/test-web-frames.html"

say "The window's input in Chromium"
check_page "$folder/test/test-web-window.html"

say "Wick in Chromium"
cp "$folder/bin/gesso-adventure.html" "$folder/test/wick.html"
printf '<script>%s</script>\n' "$(cat tests/web/check_adventure.js)" >>"$folder/test/wick.html"
check_page "$folder/test/wick.html?size=320x180"

say "The render-test report in Chromium"
odd_name="$folder/<b>\"a&b\".png"
cp "$folder/native/scene.png" "$odd_name"
build/release/bin/gesso compare "$odd_name" "$folder/native/canvas.png" --report "$folder/report" ||
    [ $? -eq 1 ]
printf '<script>%s</script>\n' "$(cat tests/web/check_report.js)" >>"$folder/report/index.html"
check_page "$folder/report/index.html"

say "Open $folder/bin/index.html"
