#!/bin/sh
# Formatting, static checks, the rules between the layers, and the samples in the docs.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test lint

say "clang-format"
c_files | xargs clang-format --dry-run --Werror

say "shellcheck"
find tools tests -name '*.sh' -exec shellcheck --external-sources dev .ci/run {} +

say "layers and docs"
cmake -P tools/CheckLayers.cmake
cmake -P tools/CheckDocs.cmake

say "clang-tidy"
build release --target gesso-loaders
c_files | grep '\.c$' |
    xargs -P "$jobs" -n 8 clang-tidy -p build/release --quiet --extra-arg=-fno-caret-diagnostics
