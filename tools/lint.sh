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
build release --target gesso-bindings
MYPYPATH=build/release/python:bindings mypy --strict --cache-dir build/mypy \
    demos/examples/*.py bindings/*.py bindings/python/*.py tools/*.py
# Debian 12 has no ruff, so it comes from conda-forge.
PATH=$PATH:$PWD/build/ruff/bin
if ! command -v ruff >/dev/null && command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/build/ruff" --channel conda-forge ruff
fi
if command -v ruff >/dev/null; then
    ruff check --no-cache --select E,F,W,I,B --line-length 100 bindings demos tests tools
    ruff format --no-cache --line-length 100 --check bindings demos tests tools
else
    say "SKIPPED: ruff, since neither it nor micromamba is installed"
fi

say "layers and docs"
cmake -P tools/CheckLayers.cmake
cmake -P tools/CheckDocs.cmake

say "no circle of calls among the engine's files"
build release --target gesso
(cd engine && find . -name '*.c') | sed 's|.*|build/release/engine/CMakeFiles/gesso.dir/&.o|' |
    while read -r object; do [ ! -e "$object" ] || nm -A -P -g "$object"; done |
    awk '$3 == "T" { home[$2] = $1 }
        $3 == "U" { calls[$1 " " $2] }
        END { for (call in calls) { split(call, end); if (end[2] in home) print end[1], home[end[2]] } }' |
    tsort >/dev/null || fail "those files call each other"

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
