#!/bin/sh
# usage: ./dev abi [update]
# Compares the shared libraries with the descriptions in abi/. New functions and enumerators pass.
# A field that is taken out of a struct's reserved space needs `update`, which still refuses a
# removal or a change of size.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test package

if [ "$(uname -m)" != x86_64 ]; then
    say "SKIPPED: abi/ describes x86-64"
    exit 0
fi
build minimal --target gesso gesso-headless gesso-window >/dev/null

report=build/minimal/abi-report
for library in engine/libgesso platform/libgesso-headless platform/libgesso-window; do
    name=${library##*/}
    described=build/minimal/$name.abi
    abidw --suppressions abi/private.suppressions --drop-private-types \
        --exported-interfaces-only --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs \
        --no-elf-needed --type-id-style hash --out-file "$described" "build/minimal/$library.so"
    if [ -f "abi/$name.abi" ] &&
        ! abidiff --no-added-syms --leaf-changes-only "abi/$name.abi" "$described" >"$report"; then
        cat "$report"
        [ "${1:-}" = update ] || fail "the ABI of $name has changed"
        ! grep -E -q '^ *type size changed|[1-9][0-9]* Removed|enumerator (change|deletion)' "$report" ||
            fail "this would break programs built against $name"
    fi
    [ "${1:-}" != update ] || cp "$described" abi/
done
