// Matmuls are hoisted straight after tiling or vectorization, and then need no allocation and no copy.
// DEFINE: %{entry} =
// DEFINE: %{carried} =
// DEFINE: %{run} = scalpel-opt %s --script=%S/Inputs/tilings.mlir --entry=%{entry} -o %t \
// DEFINE:   && FileCheck %s '-DCARRIED=%{carried}' < %t \
// DEFINE:   && %same-results %s %t \
// DEFINE:   && scalpel-opt %t --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize \
// DEFINE:   | FileCheck %s --check-prefix=BUFFERS --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

// REDEFINE: %{entry} = slices
// REDEFINE: %{carried} = tensor<
// RUN: %{run}
// REDEFINE: %{entry} = vectors
// REDEFINE: %{carried} = vector<4x4xi32>)
// RUN: %{run}

!m = tensor<?x?xi32>

// CHECK-LABEL: @whole_tiles(
// CHECK: scf.for
// CHECK: scf.for
// CHECK: tensor.extract_slice
// CHECK: scf.for {{.*}} -> ([[CARRIED]]
// CHECK-NOT: insert_slice
// CHECK: scf.yield
// BUFFERS: @whole_tiles({{.*}}memref<8x8xi32
func.func @whole_tiles(%a: tensor<8x3xi32>, %b: tensor<3x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x3xi32>, tensor<3x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %r : tensor<8x8xi32>
}

// CHECK-LABEL: @any_size(
// CHECK: scf.if
// CHECK: scf.for {{.*}} -> ([[CARRIED]]
// CHECK-NOT: insert_slice
// CHECK: scf.yield
// BUFFERS: @any_size({{.*}}memref<?x?xi32
// args: 5x3; 3x7; 5x7
func.func @any_size(%a: !m, %b: !m, %c: !m) -> !m {
  %r = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %r : !m
}
