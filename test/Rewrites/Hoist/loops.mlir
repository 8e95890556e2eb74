// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

!t = tensor<16xi32>
!b = memref<16xi32>

// CHECK-LABEL: @affine_with_several_bounds(
// CHECK-DAG: affine.max
// CHECK-DAG: affine.min
// CHECK: scf.if
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: affine.yield
// CHECK: affine.store
// args: _; 3; 1; 9
// args: _; 1000000000; 7; 9
func.func @affine_with_several_bounds(%b: !b, %o: index, %from: index, %to: index) {
  affine.for %i = max affine_map<()[s] -> (s, 0)>()[%from] to min affine_map<()[s] -> (s, 5)>()[%to] step 2 {
    %v = affine.load %b[symbol(%o) + 1] : !b
    %u = arith.addi %v, %v : i32
    affine.store %u, %b[symbol(%o) + 1] : !b
  } {target}
  return
}

// CHECK-LABEL: @while_body(
// CHECK: scf.if
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: scf.while {{.*}} : (index, i32) -> (index, i32)
// CHECK-NOT: tensor.
// CHECK: } attributes {target}
// CHECK-NEXT: tensor.insert
// args: _; 3; 4
// args: _; 1000000000; 0
func.func @while_body(%t: !t, %o: index, %n: index) -> (!t, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%i = %c0, %a = %t) : (index, !t) -> (!t, index) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %a, %i : !t, index
  } do {
  ^bb0(%a: !t, %i: index):
    %v = tensor.extract %a[%o] : !t
    %u = arith.addi %v, %v : i32
    %b = tensor.insert %u into %a[%o] : !t
    %j = arith.addi %i, %c1 : index
    scf.yield %j, %b : index, !t
  } attributes {target}
  return %r#0, %r#1 : !t, index
}

// The first region always runs.
// CHECK-LABEL: @do_while(
// CHECK-NOT: scf.if
// CHECK: memref.load
// CHECK-NEXT: scf.while {{.*}} : (i32) -> i32
// CHECK-NOT: memref.
// CHECK: } attributes {target}
// CHECK-NEXT: memref.store
// args: _; 3; 100
// args: _; 3; -100
func.func @do_while(%b: !b, %o: index, %limit: i32) {
  %c7 = arith.constant 7 : i32
  scf.while : () -> () {
    %v = memref.load %b[%o] : !b
    %u = arith.addi %v, %c7 : i32
    memref.store %u, %b[%o] : !b
    %more = arith.cmpi slt, %u, %limit : i32
    scf.condition(%more)
  } do {
    scf.yield
  } attributes {target}
  return
}

// CHECK-LABEL: @counter_in_memory(
// CHECK: scf.while {{.*}} : (i32) -> i32
// CHECK-NOT: memref.
// CHECK: } attributes {target}
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.store
// args: _; 100
// args: _; -100
func.func @counter_in_memory(%counter: memref<i32>, %limit: i32) {
  %c7 = arith.constant 7 : i32
  scf.while : () -> () {
    %v = memref.load %counter[] : memref<i32>
    %more = arith.cmpi slt, %v, %limit : i32
    scf.condition(%more)
  } do {
    %v = memref.load %counter[] : memref<i32>
    %u = arith.addi %v, %c7 : i32
    memref.store %u, %counter[] : memref<i32>
    scf.yield
  } attributes {target}
  return
}

// As a frontend writes it: the buffer and the offset go round unchanged.
// CHECK-LABEL: @passed_on(
// CHECK: memref.load %arg0[%arg1]
// CHECK-NEXT: scf.while
// CHECK-NOT: {{load|store}}
// CHECK: } attributes {target}
// CHECK-NEXT: memref.store %{{.*}}, %arg0[%arg1]
// args: _; 3; 4
// args: _; 1000000000; 0
func.func @passed_on(%buffer: !b, %offset: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:3 = scf.while (%i = %c0, %b = %buffer, %o = %offset) : (index, !b, index) -> (index, !b, index) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %o, %b, %i : index, !b, index
  } do {
  ^bb0(%o: index, %b: !b, %i: index):
    %v = memref.load %b[%o] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %b[%o] : !b
    %j = arith.addi %i, %c1 : index
    scf.yield %j, %b, %o : index, !b, index
  } attributes {target}
  return
}
