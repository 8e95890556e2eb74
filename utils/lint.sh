#!/usr/bin/env bash
# Runs clang-format, flake8, mypy and clang-tidy. Needs a finished release build.
set -euo pipefail
cd "$(dirname "$0")/.."

git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
flake8
git ls-files -z '*.py' ':!test' | MYPYPATH=utils xargs -0 mypy --strict
git ls-files -z '*.cpp' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet
