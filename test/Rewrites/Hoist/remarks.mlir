// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir --remarks-filter=scalpel 2>&1 >/dev/null | FileCheck %s

!t = tensor<16xi32>
!b = memref<16xi32>

// The reasons come in source order, whatever they are about.
func.func @several(%t: !t, %b: !b, %n: index) -> (!t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %t, %q = %t) -> (!t, !t) {
    // CHECK: remarks.mlir:[[@LINE+1]]:{{.*}} [Missed] hoist_subsets {{.*}}this pair stays: its place, mask or padding changes
    %w = memref.load %b[%i] : !b
    // CHECK: remarks.mlir:[[@LINE+1]]:{{.*}} [Missed] hoist_subsets {{.*}}this read stays: its elements (offsets [0] sizes [1]) may meet another access
    %x = tensor.extract %q[%c0] : !t
    // CHECK: remarks.mlir:[[@LINE+1]]:{{.*}} [Missed] hoist_subsets {{.*}}this read stays: its tensor is replaced as a whole
    %y = tensor.extract %p[%c0] : !t
    // CHECK: remarks.mlir:[[@LINE+1]]:{{.*}} [Missed] hoist_subsets {{.*}}this read stays: its tensor is replaced as a whole
    %z = tensor.extract %p[%c1] : !t
    memref.store %x, %b[%i] : !b
    %q2 = tensor.insert %y into %q[%i] : !t
    %p2 = tensor.splat %z : !t
    scf.yield %p2, %q2 : !t, !t
  } {target}
  return %r#0, %r#1 : !t, !t
}

func.func @applies(%b: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // CHECK: remarks.mlir:[[@LINE+1]]:{{.*}} [Passed] hoist_subsets {{.*}}hoists 1 pair and 1 read
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %b[%c0] : !b
    %w = memref.load %b[%c1] : !b
    %u = arith.addi %v, %w : i32
    memref.store %u, %b[%c0] : !b
  } {target}
  return
}

func.func @nothing(%n: index) {
  // CHECK: remarks.mlir:[[@LINE+1]]:{{.*}} [Missed] hoist_subsets {{.*}}this loop itself reads no subset that is the same in every iteration
  affine.for %i = 0 to %n {
  } {target}
  return
}
