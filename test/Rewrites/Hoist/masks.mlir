// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!t = tensor<?xi32>
!v = vector<4xi32>

// Only the write sees the masked-off lanes, so they need no padding.
// CHECK-LABEL: @operand(
// CHECK: vector.create_mask
// CHECK: vector.transfer_read
// CHECK-NEXT: scf.for {{.*}} -> (vector<4xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: 3; _; 3
// args: 0; _; 0
func.func @operand(%t: !t, %pad: i32, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %d = tensor.dim %a, %c0 : !t
    %mask = vector.create_mask %d : vector<4xi1>
    %v = vector.transfer_read %a[%c0], %pad, %mask {in_bounds = [true]} : !t, !v
    %u = arith.addi %v, %v : !v
    %twin = vector.create_mask %d : vector<4xi1>
    %b = vector.transfer_write %u, %a[%c0], %twin {in_bounds = [true]} : !v, !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// CHECK-LABEL: @region_and_reduction(
// CHECK: vector.mask %[[M:.*]] { vector.transfer_read
// CHECK-NEXT: scf.for {{.*}}, %[[A:.*]] = %{{.*}}) -> (i32, vector<4xi32>)
// CHECK-NEXT: %[[PAD:.*]] = vector.broadcast
// CHECK-NEXT: arith.select %[[M]], %[[A]], %[[PAD]]
// CHECK-NOT: vector.transfer
// CHECK: } {target}
// CHECK: vector.mask %[[M]] { vector.transfer_write
// args: _; _; 2; 3
// args: _; _; 0; 3
func.func @region_and_reduction(%b: memref<8xi32>, %pad: i32, %count: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %pad) -> i32 {
    %mask = vector.create_mask %count : vector<4xi1>
    %v = vector.mask %mask { vector.transfer_read %b[%c1], %pad : memref<8xi32>, !v } : vector<4xi1> -> !v
    %next = vector.reduction <add>, %v, %sum : !v into i32
    %u = arith.addi %v, %v : !v
    vector.mask %mask { vector.transfer_write %u, %b[%c1] : !v, memref<8xi32> } : vector<4xi1>
    scf.yield %next : i32
  } {target}
  return %r : i32
}

// The shuffle moves padding into a lane that is written.
// CHECK-LABEL: @past_the_end(
// CHECK: %[[LIVE:.*]] = vector.create_mask
// CHECK-NEXT: scf.for {{.*}} -> (vector<4xi32>)
// CHECK: arith.select %[[LIVE]]
// CHECK-NOT: vector.transfer
// CHECK: } {target}
// args: 3; _; 3
// args: 9; _; 3
func.func @past_the_end(%t: !t, %pad: i32, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %v = vector.transfer_read %a[%c1], %pad : !t, !v
    %w = vector.shuffle %v, %v [3, 2, 1, 0] : !v, !v
    %u = arith.addi %v, %w : !v
    %b = vector.transfer_write %u, %a[%c1] : !v, !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// A mask's dims are in the order of the source's, and the vector's are not.
// CHECK-LABEL: @transposed(
// CHECK: %[[LIVE:.*]] = vector.transpose %{{.*}} : vector<2x4xi1> to vector<4x2xi1>
// CHECK-NEXT: scf.for
// CHECK: arith.select %[[LIVE]]
// args: _; _; 1; 3
func.func @transposed(%b: memref<2x4xi32>, %pad: i32, %rows: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant dense<0> : vector<4x2xi32>
  %mask = vector.create_mask %rows, %n : vector<2x4xi1>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %zero) -> vector<4x2xi32> {
    %v = vector.transfer_read %b[%c0, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<2x4xi32>, vector<4x2xi32>
    %u = arith.addi %v, %v : vector<4x2xi32>
    vector.transfer_write %u, %b[%c0, %c0], %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
      : vector<4x2xi32>, memref<2x4xi32>
    scf.yield %v : vector<4x2xi32>
  } {target}
  %flat = vector.shape_cast %r : vector<4x2xi32> to vector<8xi32>
  %hash = vector.reduction <add>, %flat : vector<8xi32> into i32
  return %hash : i32
}

// CHECK-LABEL: @one_in_bounds_flag(
// CHECK: vector.transfer_read
// CHECK-NEXT: scf.for {{.*}} -> (vector<4xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: 6; _; 3
// args: 2; _; 0
func.func @one_in_bounds_flag(%b: memref<?xi32>, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = vector.transfer_read %b[%c1], %pad {in_bounds = [true]} : memref<?xi32>, !v
    %u = arith.addi %v, %v : !v
    vector.transfer_write %u, %b[%c1] : !v, memref<?xi32>
  } {target}
  return
}

// The inner loop keeps the lanes apart, so the outer one needs no padding either.
// CHECK-LABEL: @through_an_inner_loop(
// CHECK: vector.transfer_read
// CHECK-NEXT: scf.for
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// args: 3; _; 3
func.func @through_an_inner_loop(%b: memref<?xi32>, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = vector.transfer_read %b[%c1], %pad : memref<?xi32>, !v
      %u = arith.addi %v, %v : !v
      vector.transfer_write %u, %b[%c1] : !v, memref<?xi32>
    }
  } {nest}
  return
}
