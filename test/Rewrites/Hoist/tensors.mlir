// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!t = tensor<16xi32>
!m = tensor<8x8xi32>

// CHECK-LABEL: @slice(
// CHECK-SAME: %[[T:.*]]: tensor<16xi32>,
// CHECK: %[[S:.*]] = tensor.extract_slice %[[T]][2] [4] [1] {note = "in"}
// CHECK-NEXT: %[[R:.*]] = scf.for {{.*}} iter_args(%[[A:.*]] = %[[S]]) -> (tensor<4xi32>)
// CHECK-NEXT: %[[U:.*]] = arith.addi %[[A]], %[[A]]
// CHECK-NEXT: scf.yield %[[U]]
// CHECK-NEXT: } {target}
// CHECK-NEXT: tensor.insert_slice %[[R]] into %[[T]][2] [4] [1] {note = "out"}
// args: _; 0
// args: _; 3
func.func @slice(%t: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %s = tensor.extract_slice %a[2] [4] [1] {note = "in"} : !t to tensor<4xi32>
    %u = arith.addi %s, %s : tensor<4xi32>
    %b = tensor.insert_slice %u into %a[2] [4] [1] {note = "out"} : tensor<4xi32> into !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// Each access has constants of its own, as before CSE.
// CHECK-LABEL: @transposed_transfer(
// CHECK: vector.transfer_read {{.*}}permutation_map
// CHECK-NEXT: scf.for {{.*}} -> (vector<2x4xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// CHECK: vector.transfer_write {{.*}}permutation_map
// args: _; _; 3
func.func @transposed_transfer(%t: !m, %pad: i32, %n: index) -> !m {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !m {
    %x = arith.constant 2 : index
    %v = vector.transfer_read %a[%x, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : !m, vector<2x4xi32>
    %u = arith.addi %v, %v : vector<2x4xi32>
    %y = arith.addi %c1, %c1 : index
    %b = vector.transfer_write %u, %a[%y, %c1] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x4xi32>, !m
    scf.yield %b : !m
  } {target}
  return %r : !m
}

// CHECK-LABEL: @elements_feed_each_other(
// CHECK-COUNT-2: tensor.extract
// CHECK-NEXT: scf.for {{.*}} -> (i32, i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// CHECK-COUNT-2: tensor.insert
// args: _; 5
func.func @elements_feed_each_other(%t: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %x = tensor.extract %a[%c0] : !t
    %y = tensor.extract %a[%c1] : !t
    %z = arith.addi %x, %y : i32
    %b = tensor.insert %y into %a[%c0] : !t
    %c = tensor.insert %z into %b[%c1] : !t
    scf.yield %c : !t
  } {target}
  return %r : !t
}

// A read sees the tensor that it names, even after a later one has been made.
// CHECK-LABEL: @old_and_new(
// CHECK: scf.for {{.*}} iter_args(%[[SUM:.*]] = %{{.*}}, %[[OLD:.*]] = %{{.*}}) -> (i32, i32)
// CHECK-NEXT: %[[NEW:.*]] = arith.subi %[[OLD]], %[[SUM]]
// CHECK-NEXT: scf.yield %[[NEW]], %[[SUM]]
// args: _; _; 4
func.func @old_and_new(%t: !t, %x: i32, %n: index) -> (!t, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %sum = %x) -> (!t, i32) {
    %b = tensor.insert %sum into %a[%c1] : !t
    %new = tensor.extract %b[%c1] : !t
    %old = tensor.extract %a[%c1] : !t
    %next = arith.subi %old, %new : i32
    scf.yield %b, %next : !t, i32
  } {target}
  return %r#0, %r#1 : !t, i32
}

// CHECK-LABEL: @transfer_on_slice_of_slice(
// CHECK-COUNT-2: tensor.extract_slice
// CHECK-NEXT: vector.transfer_read
// CHECK-NEXT: scf.for {{.*}} -> (vector<2xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// CHECK: vector.transfer_write
// CHECK-COUNT-2: tensor.insert_slice
// args: _; _; 3
func.func @transfer_on_slice_of_slice(%t: !m, %pad: i32, %n: index) -> !m {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !m {
    %block = tensor.extract_slice %a[2, 4] [4, 4] [1, 1] : !m to tensor<4x4xi32>
    %row = tensor.extract_slice %block[1, 0] [1, 4] [1, 1] : tensor<4x4xi32> to tensor<4xi32>
    %v = vector.transfer_read %row[%c1], %pad : tensor<4xi32>, vector<2xi32>
    %u = arith.addi %v, %v : vector<2xi32>
    %row2 = vector.transfer_write %u, %row[%c1] : vector<2xi32>, tensor<4xi32>
    %block2 = tensor.insert_slice %row2 into %block[1, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<4x4xi32>
    %b = tensor.insert_slice %block2 into %a[2, 4] [4, 4] [1, 1] : tensor<4x4xi32> into !m
    scf.yield %b : !m
  } {target}
  return %r : !m
}

// The loop goes on writing another part of the tensor.
// CHECK-LABEL: @unwritten_parts(
// CHECK-COUNT-2: tensor.extract %
// CHECK: scf.for {{.*}} -> (tensor<16xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: tensor.insert
// CHECK-NEXT: scf.yield
func.func @unwritten_parts(%t: !t, %other: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %t) -> !t {
    %x = tensor.extract %a[%c8] : !t
    %y = tensor.extract %other[%c1] : !t
    %z = arith.addi %x, %y : i32
    %b = tensor.insert %z into %a[%i] : !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// CHECK-LABEL: @size_from_a_dim(
// CHECK: tensor.extract_slice
// CHECK-NEXT: scf.for {{.*}} -> (tensor<?xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: 4x5; 3
// args: 0x5; 0
func.func @size_from_a_dim(%t: tensor<?x?xi32>, %n: index) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %d = tensor.dim %a, %c1 : tensor<?x?xi32>
    %s = tensor.extract_slice %a[1, 0] [1, %d] [1, 1] : tensor<?x?xi32> to tensor<?xi32>
    %u = arith.addi %s, %s : tensor<?xi32>
    %e = tensor.dim %a, %c1 : tensor<?x?xi32>
    %b = tensor.insert_slice %u into %a[1, 0] [1, %e] [1, 1] : tensor<?xi32> into tensor<?x?xi32>
    scf.yield %b : tensor<?x?xi32>
  } {target}
  return %r : tensor<?x?xi32>
}

// CHECK-LABEL: @write_under_a_condition(
// CHECK: tensor.extract
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK: scf.if {{.*}} -> (i32)
// CHECK-NOT: tensor.
// CHECK: } {target}
// CHECK-NEXT: tensor.insert
// args: _; _; 9
func.func @write_under_a_condition(%t: !t, %values: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %best = tensor.extract %a[%c1] : !t
    %x = tensor.extract %values[%i] : !t
    %better = arith.cmpi sgt, %x, %best : i32
    %b = scf.if %better -> !t {
      %c = tensor.insert %x into %a[%c1] : !t
      scf.yield %c : !t
    } else {
      scf.yield %a : !t
    }
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// Nothing but the pair moves or goes: no LICM, folding or dead code elimination.
// CHECK-LABEL: @only_the_pair(
// CHECK: scf.for
// CHECK-NEXT: arith.muli %{{.*}} {dead}
// CHECK-NEXT: arith.addi %{{.*}} {invariant}
// CHECK: } {target}
// CHECK: scf.for
// CHECK-NEXT: tensor.extract
// args: _; _; 2
func.func @only_the_pair(%t: !t, %x: i32, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %dead = arith.muli %x, %x {dead} : i32
    %twice = arith.addi %x, %x {invariant} : i32
    %v = tensor.extract %a[%c0] : !t
    %u = arith.addi %v, %twice : i32
    %b = tensor.insert %u into %a[%c0] : !t
    scf.yield %b : !t
  } {target}
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %r) -> !t {
    %v = tensor.extract %a[%c0] : !t
    %u = arith.addi %v, %x : i32
    %b = tensor.insert %u into %a[%c0] : !t
    scf.yield %b : !t
  }
  return %s : !t
}
