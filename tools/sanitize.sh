#!/bin/sh
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test

say "AddressSanitizer and UndefinedBehaviorSanitizer"
build asan
run_tests asan "$@"

say "ThreadSanitizer"
build tsan --target test-platform-threads
run_tests tsan -R '^platform\.threads\.'
