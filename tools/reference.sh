#!/bin/sh
# Generates the API reference from the headers.
set -eu
set -- engine/include/gesso/*.h platform/include/gesso/*.h
mkdir -p build
awk -f tools/reference.awk "$@" "$@" >build/reference.html
echo "$PWD/build/reference.html"
