#!/usr/bin/env bash
# Installs what is missing, then configures and builds.
#
#   utils/setup.sh [PACKAGE...]
#
# SCALPEL_PRESET picks the CMake preset (release or debug). MLIR_DIR points to an MLIR 22 that is not Debian's.
set -euo pipefail
cd "$(dirname "$0")/.."

mlir=(libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools clang-22 lld-22 libzstd-dev zlib1g-dev)
helpful=(ccache libmimalloc-dev)
preset=${SCALPEL_PRESET:-release}
[ "$preset" = release ] || mlir+=(libclang-rt-22-dev)

needed=("$@")
for tool in cmake:cmake ninja:ninja-build python3:python3 c++:g++; do
  command -v "${tool%:*}" >/dev/null || needed+=("${tool#*:}")
done
[ -n "${MLIR_DIR:-}" ] || needed+=("${mlir[@]}")

missing() {
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || echo "$package"
  done
}

mapfile -t needed < <(missing "${needed[@]}")
if [ ${#needed[@]} -gt 0 ]; then
  root=()
  [ "$(id -u)" -eq 0 ] || root=(sudo)
  if ! command -v apt-get >/dev/null || ! "${root[@]}" true 2>/dev/null; then
    echo "error: cannot install packages without apt and root. Install the equivalent of: ${needed[*]}" >&2
    [ -n "${MLIR_DIR:-}" ] ||
      echo "If you have MLIR 22 already, set MLIR_DIR to the folder that holds its MLIRConfig.cmake." >&2
    exit 1
  fi
  mapfile -t -O ${#needed[@]} needed < <(missing "${helpful[@]}")
  echo "Installing ${needed[*]}"
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${needed[@]}" >/dev/null
fi

echo "Building with the $preset preset"
cmake --preset "$preset" --log-level=WARNING ${MLIR_DIR:+"-DMLIR_DIR=$MLIR_DIR"} \
  ${SCALPEL_WERROR:+-DCMAKE_COMPILE_WARNING_AS_ERROR=ON} >/dev/null
cmake --build --preset "$preset"
