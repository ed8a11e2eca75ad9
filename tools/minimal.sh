#!/bin/sh
# The modules that have optional dependencies, tested without them, as shared libraries.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test

build minimal
run_tests minimal -L 'image|canvas|gltf' -E '\.(gl33|gles|gles30)$|^gltf.*compute$' "$@"
