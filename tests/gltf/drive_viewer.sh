#!/bin/sh
# Drives gesso-view with the mouse and keyboard, and compares its screenshots. Usage: $0 GESSO_VIEW
set -eu

if [ "${1:-}" != --inside ]; then
    if ! command -v xvfb-run > /dev/null || ! command -v xdotool > /dev/null; then
        echo "skipped: it needs xvfb-run and xdotool"
        exit 77
    fi
    # Taking the display's number from the process's keeps parallel tests apart.
    exec xvfb-run -n $(($$ % 20000 + 200)) -a "$0" --inside "$1"
fi

folder=$(mktemp -d)
cd "$folder"
cat > triangle.gltf << 'END'
{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5120, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4}],
 "buffers": [{"byteLength": 12, "uri": "data:;base64,AAAAAAEAAAAAAQAA"}]}
END
"$2" triangle.gltf --size 160x120 &
viewer=$!
trap 'kill "$viewer" 2> /dev/null || true; rm -rf "$folder"' EXIT

# Waiting for a screenshot also waits for all the input before it.
count=0
screenshot() {
    count=$((count + 1))
    xdotool key s
    timeout 60 sh -c "until [ -f gesso-view-$count.png ]; do sleep 0.05; done"
}

expect_view() {
    screenshot
    if cmp -s gesso-view-1.png "gesso-view-$count.png"; then
        found=first
    else
        found=other
    fi
    if [ "$found" != "$1" ]; then
        echo "after $2, expected the $1 view and found the $found"
        exit 1
    fi
}

window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$viewer")
xdotool mousemove --window "$window" 80 60 windowfocus --sync "$window"
screenshot
for button in 1 3; do
    xdotool mousedown "$button"
    expect_view first "pressing button $button"
    xdotool mousemove_relative 15 5
    expect_view other "dragging with button $button"
    xdotool mouseup "$button" key f
    expect_view first "framing"
done
xdotool click 4
expect_view other "scrolling"
xdotool key f
for key in 6 8 9 y; do
    xdotool key "$key"
    screenshot
    expect_view other "switching feature $key on"
    xdotool key "$key"
    screenshot
    expect_view first "switching it off"
done
xdotool key m
expect_view other "changing the mode"
xdotool key Escape
wait "$viewer"
