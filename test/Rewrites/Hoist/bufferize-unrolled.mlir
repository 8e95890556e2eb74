// Four register tiles within one slice go out together, and are written back in place.
// RUN: scalpel-opt %s --script=%S/Inputs/tilings.mlir --entry=unrolled -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t
// RUN: scalpel-opt %t --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize \
// RUN:   | FileCheck %s --check-prefix=BUFFERS --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

// CHECK: scf.for {{.*}} -> (vector<2x2xi32>, vector<2x2xi32>, vector<2x2xi32>, vector<2x2xi32>)
// CHECK-NOT: {{insert_slice|transfer_write}}
// CHECK: scf.yield
// BUFFERS-COUNT-4: vector.transfer_write {{.*}} memref<2x2xi32
func.func @matmul(%a: tensor<8x3xi32>, %b: tensor<3x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x3xi32>, tensor<3x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %r : tensor<8x8xi32>
}
