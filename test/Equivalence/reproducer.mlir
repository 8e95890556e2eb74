// RUN: not scalpel-opt %s --check --script=%S/Inputs/mutate.mlir --entry=float_to_zero \
// RUN:   --check-reproducer="%t é, 1.mlir" 2> %t.out
// RUN: scalpel-opt "%t é, 1.mlir" --entry=lower_to_llvm | mlir-runner --entry-point-result=void \
// RUN:   --shared-libs=%build/llvm/lib/libmlir_c_runner_utils.so >> %t.out
// RUN: FileCheck %s < %t.out

// CHECK: argument 1 at [0, 0] was [[BEFORE:[-.0-9]+]] and is [[AFTER:[-.0-9]+]]
// CHECK: saved a reproducer as
// CHECK: {{^}}[[BEFORE]]
// CHECK-NEXT: {{^}}[[AFTER]]
func.func private @offset(%x: f32) -> f32 {
  %c = arith.constant {target} 0.0625 : f32
  %r = arith.addf %x, %c : f32
  return %r : f32
}

func.func @main(%t: tensor<?xf32>, %m: memref<?x2xf32>, %v: vector<2xf32>, %i: index) {
  %x = tensor.extract %t[%i] : tensor<?xf32>
  %y = vector.reduction <add>, %v, %x : vector<2xf32> into f32
  %r = call @offset(%y) : (f32) -> f32
  linalg.fill ins(%r : f32) outs(%m : memref<?x2xf32>)
  return
}
