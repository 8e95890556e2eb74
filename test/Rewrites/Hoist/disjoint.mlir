// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!t = tensor<32xi32>
!s = tensor<4xi32>
!d = tensor<?xi32>

// CHECK-LABEL: @constant_distance(
// CHECK: scf.for {{.*}} -> (tensor<4xi32>, tensor<4xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: _; 7; 3
// args: _; 1000; 0
func.func @constant_distance(%t: !t, %o: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %c4 = arith.constant 4 : index
    %p = arith.addi %o, %c4 : index
    %q = affine.apply affine_map<()[o] -> (o + 4)>()[%o]
    %x = tensor.extract_slice %a[%o] [4] [1] : !t to !s
    %y = tensor.extract_slice %a[%q] [4] [1] : !t to !s
    %z = arith.addi %x, %y : !s
    %b = tensor.insert_slice %y into %a[%o] [4] [1] : !s into !t
    %c = tensor.insert_slice %z into %b[%p] [4] [1] : !s into !t
    scf.yield %c : !t
  } {target}
  return %r : !t
}

// CHECK-LABEL: @dynamic_size(
// CHECK: scf.for {{.*}} -> (tensor<?xi32>, tensor<?xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: _; 7; 5; 3
func.func @dynamic_size(%t: !t, %o: index, %size: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.addi %o, %size : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %x = tensor.extract_slice %a[%o] [%size] [1] : !t to !d
    %y = tensor.extract_slice %a[%p] [%size] [1] : !t to !d
    %z = arith.addi %x, %y : !d
    %b = tensor.insert_slice %y into %a[%o] [%size] [1] : !d into !t
    %c = tensor.insert_slice %z into %b[%p] [%size] [1] : !d into !t
    scf.yield %c : !t
  } {target}
  return %r : !t
}

// CHECK-LABEL: @interleaved(
// CHECK: scf.for {{.*}} -> (tensor<4xi32>, tensor<4xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: _; 3; 3
func.func @interleaved(%t: !t, %o: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.addi %o, %c1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %x = tensor.extract_slice %a[%o] [4] [2] : !t to !s
    %y = tensor.extract_slice %a[%p] [4] [6] : !t to !s
    %z = arith.addi %x, %y : !s
    %b = tensor.insert_slice %y into %a[%o] [4] [2] : !s into !t
    %c = tensor.insert_slice %z into %b[%p] [4] [6] : !s into !t
    scf.yield %c : !t
  } {target}
  return %r : !t
}

// The other access takes the odd elements.
// CHECK-LABEL: @between_the_steps(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
func.func @between_the_steps(%b: memref<32xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  scf.for %i = %c1 to %c32 step %c2 {
    %s = memref.load %b[%c2] : memref<32xi32>
    %x = memref.load %b[%i] : memref<32xi32>
    %u = arith.addi %s, %x : i32
    memref.store %u, %b[%c2] : memref<32xi32>
  } {target}
  return
}

// Forward substitution: the loop reads only what lies before the accumulator.
// CHECK-LABEL: @below_the_bound(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.subi
// CHECK-NEXT: scf.yield
// args: 9; 6
// args: 0; 0
func.func @below_the_bound(%b: memref<?xi32>, %row: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %row step %c1 {
    %s = memref.load %b[%row] : memref<?xi32>
    %x = memref.load %b[%i] : memref<?xi32>
    %u = arith.subi %s, %x : i32
    memref.store %u, %b[%row] : memref<?xi32>
  } {target}
  return
}

// CHECK-LABEL: @above_the_bound(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.subi
// CHECK-NEXT: scf.yield
// args: 9; 3; 9
func.func @above_the_bound(%b: memref<?xi32>, %row: index, %n: index) {
  %c1 = arith.constant 1 : index
  %next = arith.addi %row, %c1 overflow<nsw> : index
  scf.for %i = %next to %n step %c1 {
    %s = memref.load %b[%row] : memref<?xi32>
    %x = memref.load %b[%i] : memref<?xi32>
    %u = arith.subi %s, %x : i32
    memref.store %u, %b[%row] : memref<?xi32>
  } {target}
  return
}

// One dim that keeps them apart is enough. The first pair leaves, though the second cannot.
// CHECK-LABEL: @other_row(
// CHECK: scf.for {{.*}} -> (tensor<2x8xi32>, i32)
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: arith.addi
// CHECK-NEXT: tensor.insert
// CHECK-NEXT: scf.yield
// args: _; 2; 5
func.func @other_row(%t: tensor<2x8xi32>, %o: index, %n: index) -> tensor<2x8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<2x8xi32> {
    %x = tensor.extract %a[%c0, %o] : tensor<2x8xi32>
    %y = tensor.extract %a[%c1, %i] : tensor<2x8xi32>
    %z = arith.addi %x, %y : i32
    %b = tensor.insert %z into %a[%c0, %o] : tensor<2x8xi32>
    %c = tensor.insert %x into %b[%c1, %i] : tensor<2x8xi32>
    scf.yield %c : tensor<2x8xi32>
  } {target}
  return %r : tensor<2x8xi32>
}

// Both products may wrap, but not one without the other.
// CHECK-LABEL: @neighbouring_tiles(
// CHECK: scf.for {{.*}} -> (vector<3xi32>, vector<3xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: _; 2; 3
func.func @neighbouring_tiles(%b: memref<32xi32>, %tile: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %next = arith.addi %tile, %c1 : index
  %o = arith.muli %tile, %c3 : index
  %p = arith.muli %next, %c3 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = vector.load %b[%o] : memref<32xi32>, vector<3xi32>
    %y = vector.load %b[%p] : memref<32xi32>, vector<3xi32>
    %z = arith.addi %x, %y : vector<3xi32>
    vector.store %y, %b[%o] : memref<32xi32>, vector<3xi32>
    vector.store %z, %b[%p] : memref<32xi32>, vector<3xi32>
  } {target}
  return
}
