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

say "ruff and mypy"
if [ ! -x build/python/bin/mypy ]; then
    python3 -m venv build/python
    build/python/bin/pip install --quiet --disable-pip-version-check ruff==0.8.4 mypy==1.14.1
fi
build/python/bin/ruff check --no-cache --line-length 100 demos
build/python/bin/ruff format --no-cache --line-length 100 --check demos
build/python/bin/mypy --strict --cache-dir build/python/cache demos/examples/*.py

say "layers and docs"
cmake -P tools/CheckLayers.cmake
cmake -P tools/CheckDocs.cmake

say "every public function is in the reference, and in a test"
reference=$(tools/reference.sh)
grep -h -A1 '^GSO_API' engine/include/gesso/*.h platform/include/gesso/*.h |
    grep -o 'gso_[a-z0-9_]*(' | tr -d '(' | sort -u | while read -r name; do
    grep -q "id=\"$name\"" "$reference" || fail "$name is not in the reference"
    grep -r -q -w "$name" tests || fail "no test names $name"
done

say "clang-tidy"
build release --target gesso-loaders
# Those that this build compiles, which leaves out the files for other systems.
c_files | grep '\.c$' | while read -r file; do
    ! grep -q -F "\"file\": \"$PWD/$file\"" build/release/compile_commands.json || echo "$file"
done |
    xargs -P "$jobs" -n 8 clang-tidy -p build/release --quiet --extra-arg=-fno-caret-diagnostics
