#!/usr/bin/env bash
# Clones the committed tree, builds and installs it, deletes the clone, and then uses what was installed: by
# `cmake --install` and from the Debian package. Also builds examples/downstream both ways.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
llvm=$(readlink -f "$repository/build/llvm")
export PATH="$llvm/bin:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone -q --bare "$repository" origin.git
git -C origin.git update-ref refs/heads/main "$(git -C "$repository" rev-parse HEAD)"
git clone -q --branch main "file://$scratch/origin.git" checkout
(
  cd checkout
  cmake --preset release --log-level=WARNING "-DMLIR_DIR=$llvm/lib/cmake/mlir"
  cmake --build --preset release
  cmake --install build --prefix ../installed
  cpack --config build/CPackConfig.cmake -B ../package
) >build.log 2>&1 || { cat build.log; exit 1; }
rm -rf checkout
dpkg-deb --extract package/*.deb unpacked

for prefix in "$scratch/installed" "$scratch/unpacked/usr"; do
  echo "Using ${prefix#"$scratch/"}"
  example=$prefix/share/scalpel/examples/scalar-loop
  "$prefix/bin/scalpel-opt" "$example/payload.mlir" --script="$example/detensorize.mlir" --check -o tool.mlir
  mlir-opt "$example/payload.mlir" --load-dialect-plugin="$prefix/lib/ScalpelPlugin.so" -o plugin.mlir \
    --transform-preload-library="transform-library-paths=$example/detensorize.mlir" --transform-interpreter
  cmp tool.mlir plugin.mlir
  "$prefix/bin/scalpel-opt" "$example/payload.mlir" --entry=scalarize -o tool.mlir
  mlir-opt "$example/payload.mlir" --load-dialect-plugin="$prefix/lib/ScalpelPlugin.so" -o plugin.mlir \
    --transform-preload-library="transform-library-paths=$prefix/share/scalpel/transform-scripts" \
    --transform-interpreter=entry-point=scalarize
  cmp tool.mlir plugin.mlir
  mlir-opt "$example/payload.mlir" | not cmp -s - tool.mlir
  "$prefix/bin/scalpel-lsp-server" --version >/dev/null
done

downstream=$scratch/unpacked/usr/share/scalpel/examples/downstream
for option in "CMAKE_PREFIX_PATH=$scratch/unpacked/usr" "SCALPEL_GIT_URL=file://$scratch/origin.git"; do
  echo "Building the downstream project with ${option%%=*}"
  rm -rf meter
  { cmake -G Ninja -S "$downstream" -B meter "-D$option" "-DMLIR_DIR=$llvm/lib/cmake/mlir" && cmake --build meter; } \
    >build.log 2>&1 || { cat build.log; exit 1; }
  meter/meter-opt "$downstream/sampled.mlir" --name-sampled-ops --transform-interpreter |
    FileCheck "$downstream/sampled.mlir"
done
