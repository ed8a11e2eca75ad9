#!/bin/sh
# Measures which lines of engine/ the tests run, and fails under 90%.
set -eu
# shellcheck source=tools/common.sh
. tools/common.sh
need_packages test coverage

build coverage
find build/coverage -name '*.gcda' -delete
run_tests coverage
gcovr build/coverage/engine --filter engine/ --fail-under-line 90 --print-summary \
    --gcov-ignore-parse-errors --html-details build/coverage/coverage.html
say "See build/coverage/coverage.html"
