// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!b = memref<16xi32>
!m = memref<8x8xi32>

// CHECK-LABEL: @every_kind(
// CHECK: vector.transfer_read
// CHECK-NEXT: vector.load
// CHECK-NEXT: memref.load
// CHECK-NEXT: affine.load
// CHECK-NEXT: scf.for {{.*}} -> (vector<4xi32>, vector<4xi32>, i32, i32)
// CHECK-COUNT-4: arith.
// CHECK-NEXT: scf.yield
// CHECK-NEXT: } {target}
// CHECK-NEXT: vector.transfer_write
// CHECK-NEXT: vector.store
// CHECK-NEXT: memref.store
// CHECK-NEXT: affine.store
func.func @every_kind(%b: !b, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %p = vector.transfer_read %b[%c0], %pad : !b, vector<4xi32>
    %q = vector.load %b[%c4] : !b, vector<4xi32>
    %x = memref.load %b[%c8] : !b
    %y = affine.load %b[9] : !b
    %p2 = arith.addi %p, %q : vector<4xi32>
    %q2 = arith.subi %q, %p : vector<4xi32>
    %x2 = arith.addi %x, %y : i32
    %y2 = arith.muli %x, %y : i32
    vector.transfer_write %p2, %b[%c0] : vector<4xi32>, !b
    vector.store %q2, %b[%c4] : !b, vector<4xi32>
    memref.store %x2, %b[%c8] : !b
    affine.store %y2, %b[9] : !b
  } {target}
  return
}

// The read goes through a row's view, and the write to the buffer itself.
// CHECK-LABEL: @through_a_subview(
// CHECK: memref.subview
// CHECK: vector.load
// CHECK-NEXT: scf.for {{.*}} -> (vector<4xi32>)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// CHECK: vector.store
// args: _; 5
func.func @through_a_subview(%b: !m, %row: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %view = memref.subview %b[%row, 2] [1, 6] [1, 1] : !m to memref<6xi32, strided<[1], offset: ?>>
    %v = vector.load %view[%c1] : memref<6xi32, strided<[1], offset: ?>>, vector<4xi32>
    %u = arith.addi %v, %v : vector<4xi32>
    vector.store %u, %b[%row, %c3] : !m, vector<4xi32>
  } {target}
  return
}

// CHECK-LABEL: @noalias(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: memref.load %arg1
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
func.func @noalias(%sum: memref<i32> {llvm.noalias}, %b: !b) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    %s = memref.load %sum[] : memref<i32>
    %x = memref.load %b[%i] : !b
    %u = arith.addi %s, %x : i32
    memref.store %u, %sum[] : memref<i32>
  } {target}
  return
}

// The select is one of two arguments, so it is not the allocation.
// CHECK-LABEL: @allocation_and_select(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: memref.store
// CHECK-NEXT: scf.yield
// args: _; _; true; 3
func.func @allocation_and_select(%a: !b, %b: !b, %which: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = memref.alloca() : memref<i32>
  memref.store %x, %sum[] : memref<i32>
  %either = arith.select %which, %a, %b : !b
  scf.for %i = %c0 to %c4 step %c1 {
    %s = memref.load %sum[] : memref<i32>
    %u = arith.addi %s, %s : i32
    memref.store %u, %sum[] : memref<i32>
    memref.store %u, %either[%i] : !b
  } {target}
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}

memref.global "private" @total : memref<i32> = dense<1>
memref.global "private" @step : memref<i32> = dense<3>

func.func private @triple(%x: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %y = arith.muli %x, %c3 : i32
  return %y : i32
}

// CHECK-LABEL: @globals_and_a_pure_call(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: func.call @triple
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
func.func @globals_and_a_pure_call() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %from = memref.get_global @total : memref<i32>
    %by = memref.get_global @step : memref<i32>
    %s = memref.load %from[] : memref<i32>
    %d = memref.load %by[] : memref<i32>
    %t = func.call @triple(%s) : (i32) -> i32
    %u = arith.addi %t, %d : i32
    %to = memref.get_global @total : memref<i32>
    memref.store %u, %to[] : memref<i32>
  } {target}
  %total = memref.get_global @total : memref<i32>
  %r = memref.load %total[] : memref<i32>
  return %r : i32
}

func.func private @log(%b: !b, %i: index, %x: i32) {
  memref.store %x, %b[%i] : !b
  return
}

// No callee is ever given the accumulator.
// CHECK-LABEL: @call_on_another_buffer(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: func.call @log
// CHECK-NEXT: scf.yield
func.func @call_on_another_buffer(%sum: memref<i32> {llvm.noalias}, %b: !b) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %s = memref.load %sum[] : memref<i32>
    %u = arith.addi %s, %s : i32
    func.call @log(%b, %i, %u) : (!b, index, i32) -> ()
    memref.store %u, %sum[] : memref<i32>
  } {target}
  return
}

// CHECK-LABEL: @linalg_on_another_part(
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: scf.yield
func.func @linalg_on_another_part(%b: !b) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %rest = memref.subview %b[1] [15] [1] : !b to memref<15xi32, strided<[1], offset: 1>>
  scf.for %i = %c0 to %c4 step %c1 {
    %s = memref.load %b[%c0] : !b
    %u = arith.addi %s, %s : i32
    linalg.fill ins(%s : i32) outs(%rest : memref<15xi32, strided<[1], offset: 1>>)
    memref.store %u, %b[%c0] : !b
  } {target}
  return
}

// The callee is given the accumulator later, but keeps to its arguments.
// CHECK-LABEL: @callee_keeps_to_its_arguments(
// CHECK: affine.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: func.call @log
// CHECK-NEXT: affine.yield
func.func @callee_keeps_to_its_arguments(%b: !b) -> i32 {
  %c0 = arith.constant 0 : index
  %own = memref.alloc() : !b
  memref.copy %b, %own : !b to !b
  affine.for %i = 0 to 4 {
    %s = affine.load %own[1] : !b
    %u = arith.addi %s, %s : i32
    func.call @log(%b, %i, %u) : (!b, index, i32) -> ()
    affine.store %u, %own[1] : !b
  } {target}
  %r = affine.load %own[1] : !b
  func.call @log(%own, %c0, %r) : (!b, index, i32) -> ()
  return %r : i32
}

memref.global "private" constant @weights : !b = dense<3>

// CHECK-LABEL: @constant_table(
// CHECK: affine.for {{.*}} -> (vector<4xi32>)
// CHECK-NEXT: affine.vector_load
// CHECK-NEXT: arith.muli
// CHECK-NEXT: affine.yield
func.func @constant_table(%b: !b) {
  %weights = memref.get_global @weights : !b
  affine.for %i = 0 to 4 {
    %v = affine.vector_load %b[4] : !b, vector<4xi32>
    %w = affine.vector_load %weights[%i] : !b, vector<4xi32>
    %u = arith.muli %v, %w : vector<4xi32>
    affine.vector_store %u, %b[4] : !b, vector<4xi32>
  } {target}
  return
}
