#!/bin/sh
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test

say "AddressSanitizer and UndefinedBehaviorSanitizer"
build asan
rm -rf build/asan/shaders
# GCC 12's leak checker misreads a driver's thread-local block at some addresses, and then crashes.
export ASAN_OPTIONS=intercept_tls_get_addr=0
run_tests asan -L sanitized "$@"

say "ThreadSanitizer"
build tsan --target test-platform-threads
TSAN_OPTIONS=suppressions=$PWD/tests/platform/tsan.suppressions run_tests tsan -R '^platform\.threads\.'
