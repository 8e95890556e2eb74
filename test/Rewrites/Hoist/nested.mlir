// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!t = tensor<16xi32>
!b = memref<16xi32>

// CHECK-LABEL: @as_far_as_each_can_go(
// CHECK: affine.load %arg1[]
// CHECK-NEXT: affine.for {{.*}} -> (i32)
// CHECK-NEXT: affine.load %arg0
// CHECK-NEXT: affine.for {{.*}} -> (i32, i32)
// CHECK-COUNT-2: arith.addi
// CHECK-NEXT: affine.yield
// CHECK: affine.store %{{.*}}, %arg0
// CHECK: } {nest}
// CHECK-NEXT: affine.store %{{.*}}, %arg1[]
func.func @as_far_as_each_can_go(%rows: !b {llvm.noalias}, %total: memref<i32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 3 {
      %row = affine.load %rows[%i] : !b
      %sum = affine.load %total[] : memref<i32>
      %row2 = arith.addi %row, %row : i32
      %sum2 = arith.addi %sum, %row : i32
      affine.store %row2, %rows[%i] : !b
      affine.store %sum2, %total[] : memref<i32>
    }
  } {nest}
  return
}

// CHECK-LABEL: @guards_move_out(
// CHECK: scf.if
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK: } {nest}
// CHECK-NEXT: tensor.insert
// args: _; 3; 2; 2; 2
// args: _; 1000000000; 0; 2; 2
// args: _; 1000000000; 2; 0; 2
// args: _; 1000000000; 2; 2; 0
func.func @guards_move_out(%t: !t, %o: index, %l: index, %m: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %l step %c1 iter_args(%a = %t) -> !t {
    %s = scf.for %j = %c0 to %m step %c1 iter_args(%b = %a) -> !t {
      %q = scf.for %k = %c0 to %n step %c1 iter_args(%c = %b) -> !t {
        %v = tensor.extract %c[%o] : !t
        %u = arith.addi %v, %v : i32
        %d = tensor.insert %u into %c[%o] : !t
        scf.yield %d : !t
      }
      scf.yield %q : !t
    }
    scf.yield %s : !t
  } {nest}
  return %r : !t
}

// The inner guard changes with the outer loop.
// CHECK-LABEL: @triangle(
// CHECK: memref.load
// CHECK: scf.for
// CHECK-NOT: memref.
// CHECK: } {nest}
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.store
// args: _; 1
// args: _; 4
func.func @triangle(%b: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %v = memref.load %b[%c1] : !b
      %u = arith.addi %v, %v : i32
      memref.store %u, %b[%c1] : !b
    }
  } {nest}
  return
}

// The same at an offset that is not proven to be in bounds, so the load tests it.
// CHECK-LABEL: @triangle_at_any_offset(
// CHECK: arith.cmpi sle
// CHECK: scf.if
// CHECK-NEXT: memref.load
// CHECK: scf.for
// CHECK-NOT: memref.
// CHECK: } {nest}
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.store
// args: _; 1000000000; 1
// args: _; -1; 1
// args: _; 0; 4
// args: _; 15; 4
func.func @triangle_at_any_offset(%b: !b, %o: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %v = memref.load %b[%o] : !b
      %u = arith.addi %v, %v : i32
      memref.store %u, %b[%o] : !b
    }
  } {nest}
  return
}

// CHECK-LABEL: @siblings_share_a_pair(
// CHECK: memref.load
// CHECK: scf.for
// CHECK-NOT: memref.
// CHECK: } {nest}
// args: _; 3; 2; 0
// args: _; 3; 0; 2
// args: _; 1000000000; 0; 0
func.func @siblings_share_a_pair(%b: !b, %o: index, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      %v = memref.load %b[%o] : !b
      %u = arith.addi %v, %v : i32
      memref.store %u, %b[%o] : !b
    }
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %b[%o] : !b
      %u = arith.muli %v, %v : i32
      memref.store %u, %b[%o] : !b
    }
  } {nest}
  return
}

// CHECK-LABEL: @without_nested(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.load
// args: _; 3
func.func @without_nested(%b: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %own = memref.load %b[%c0] : !b
    %next = arith.addi %own, %own : i32
    memref.store %next, %b[%c0] : !b
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %b[%c1] : !b
      %u = arith.addi %v, %own : i32
      memref.store %u, %b[%c1] : !b
    }
  } {target}
  return
}
