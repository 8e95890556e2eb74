// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!t = tensor<16xi32>
!b = memref<16xi32>

// CHECK-LABEL: @in_bounds_tensor(
// CHECK-NOT: scf.if
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NOT: scf.if
// args: _; 99; 0
// args: _; 99; 2
func.func @in_bounds_tensor(%t: !t, %o: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %at = arith.remui %o, %c16 : index
    %v = tensor.extract %a[%at] : !t
    %u = arith.addi %v, %v : i32
    %b = tensor.insert %u into %a[%at] : !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// The load is harmless, but a store is not.
// CHECK-LABEL: @in_bounds_buffer(
// CHECK: %[[RUNS:.*]] = arith.cmpi slt
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK: scf.if %[[RUNS]] {
// CHECK-NEXT: memref.store
// args: _; 0
// args: _; 2
func.func @in_bounds_buffer(%b: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %b[%c1] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %b[%c1] : !b
  } {target}
  return
}

// CHECK-LABEL: @division_and_far_offset(
// CHECK: scf.if
// CHECK-NEXT: arith.divui
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK: tensor.insert
// CHECK: } else {
// CHECK-NEXT: scf.yield %arg0
// args: _; 9; 0; 0
// args: _; 1000000000; 1; -1
// args: _; 9; 2; 3
func.func @division_and_far_offset(%t: !t, %o: index, %by: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    %at = arith.divui %o, %by : index
    %v = tensor.extract %a[%at] : !t
    %u = arith.addi %v, %v : i32
    %b = tensor.insert %u into %a[%at] : !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// The inner loop runs over a tile, which is never empty.
// CHECK-LABEL: @proven_to_run(
// CHECK-NOT: scf.if
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NOT: scf.if
// args: _; 3; 7
// args: _; 99; 0
func.func @proven_to_run(%b: !b, %o: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min affine_map<(i)[n] -> (n - i, 4)>(%i)[%n]
    scf.for %j = %c0 to %size step %c1 {
      %v = memref.load %b[%o] : !b
      %u = arith.addi %v, %v : i32
      memref.store %u, %b[%o] : !b
    } {target}
  }
  return
}

// CHECK-LABEL: @unsigned_bounds(
// CHECK: arith.cmpi ult
// CHECK-NEXT: scf.if
// args: _; 99; -1; 3
// args: _; 2; 1; 3
func.func @unsigned_bounds(%b: !b, %o: index, %from: i32, %to: i32) {
  %c1 = arith.constant 1 : i32
  scf.for unsigned %i = %from to %to step %c1 : i32 {
    %v = memref.load %b[%o] : !b
    %u = arith.addi %v, %i : i32
    memref.store %u, %b[%o] : !b
  } {target}
  return
}

// The loop carries a flag that tells whether it has stored.
// CHECK-LABEL: @store_that_may_not_happen(
// CHECK: %[[R:.*]]:2 = scf.for {{.*}} -> (i32, i1)
// CHECK: } {target}
// CHECK-NEXT: scf.if %[[R]]#1 {
// CHECK-NEXT: memref.store %[[R]]#0
// args: _; 1
// args: _; 9
func.func @store_that_may_not_happen(%b: !b, %when: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %v = memref.load %b[%c1] : !b
    %now = arith.cmpi eq, %i, %when : index
    scf.if %now {
      %u = arith.addi %v, %v : i32
      memref.store %u, %b[%c1] : !b
    }
  } {target}
  return
}

// CHECK-LABEL: @invariant_condition(
// CHECK: scf.if
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// args: _; 3; 2
// args: _; 1000000000; 2
func.func @invariant_condition(%b: !b, %o: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %n step %c1 {
    %fits = arith.cmpi ult, %o, %c16 : index
    scf.if %fits {
      %v = memref.load %b[%o] : !b
      %u = arith.addi %v, %v : i32
      memref.store %u, %b[%o] : !b
    }
  } {target}
  return
}

// CHECK-LABEL: @lone_read(
// CHECK: scf.if
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.for
// args: _; _; 3; 2
// args: _; _; 1000000000; 0
func.func @lone_read(%t: !t, %x: i32, %o: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %x) -> i32 {
    %v = tensor.extract %t[%o] : !t
    %u = arith.addi %v, %sum : i32
    scf.yield %u : i32
  } {target}
  return %r : i32
}

// Nothing tells ahead whether the branch is taken, so the reads test their bounds.
// CHECK-LABEL: @tested_bounds(
// CHECK: tensor.dim
// CHECK: scf.if
// CHECK-NEXT: tensor.extract_slice
// CHECK-NEXT: vector.transfer_read
// CHECK: scf.for {{.*}} -> (vector<2xi32>, i1)
// CHECK-NOT: tensor
// CHECK: } {target}
// args: 9; _; 2; 1
// args: 9; _; 0; 1
// args: 9; _; 3; 7
// args: 0; _; -5; 7
func.func @tested_bounds(%t: tensor<?xi32>, %pad: i32, %o: index, %when: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> tensor<?xi32> {
    %now = arith.cmpi sge, %i, %when : index
    %next = scf.if %now -> tensor<?xi32> {
      %s = tensor.extract_slice %a[%o] [4] [2] : tensor<?xi32> to tensor<4xi32>
      %v = vector.transfer_read %s[%c1], %pad : tensor<4xi32>, vector<2xi32>
      %u = arith.addi %v, %v : vector<2xi32>
      %w = vector.transfer_write %u, %s[%c1] : vector<2xi32>, tensor<4xi32>
      %b = tensor.insert_slice %w into %a[%o] [4] [2] : tensor<4xi32> into tensor<?xi32>
      scf.yield %b : tensor<?xi32>
    } else {
      scf.yield %a : tensor<?xi32>
    }
    scf.yield %next : tensor<?xi32>
  } {target}
  return %r : tensor<?xi32>
}

// The assertion may be what keeps the reads in bounds. The pair tests its own, and the lone read stays.
// CHECK-LABEL: @behind_an_assertion(
// CHECK: scf.if
// CHECK-NEXT: tensor.extract
// CHECK: scf.for {{.*}} -> (i32
// CHECK: cf.assert
// CHECK: tensor.extract %arg1
// args: _; _; 3
func.func @behind_an_assertion(%t: !t, %other: !t, %o: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %r = scf.for %i = %c0 to %c16 step %c1 iter_args(%a = %t) -> !t {
    %fits = arith.cmpi ult, %o, %c16 : index
    cf.assert %fits, "out of bounds"
    %v = tensor.extract %a[%o] : !t
    %x = tensor.extract %other[%o] : !t
    %u = arith.addi %v, %x : i32
    %b = tensor.insert %u into %a[%o] : !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

// Two reads under different guards each need a copy of the view that they share.
// CHECK-LABEL: @one_view_under_two_guards(
// CHECK: scf.if
// CHECK-NEXT: memref.subview
// CHECK: scf.if
// CHECK-NEXT: memref.subview
// CHECK: scf.for
// args: _; 3; true; false
// args: _; 3; true; true
func.func @one_view_under_two_guards(%m: !b, %o: index, %outer: i1, %inner: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %c0) -> index {
    scf.if %outer {
      %view = memref.subview %m[%o] [2] [1] : !b to memref<2xi32, strided<[1], offset: ?>>
      %v = memref.load %view[%c0] : memref<2xi32, strided<[1], offset: ?>>
      %u = arith.addi %v, %v : i32
      memref.store %u, %view[%c0] : memref<2xi32, strided<[1], offset: ?>>
      scf.if %inner {
        %w = memref.load %view[%c1] : memref<2xi32, strided<[1], offset: ?>>
        %x = arith.addi %w, %u : i32
        memref.store %x, %view[%c1] : memref<2xi32, strided<[1], offset: ?>>
      }
    }
    %more = arith.addi %sum, %i : index
    scf.yield %more : index
  } {target}
  return %r : index
}
