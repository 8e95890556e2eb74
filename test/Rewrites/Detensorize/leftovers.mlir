// What a conversion leaves behind, and what it must not touch.

// RUN: scalpel-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @attributes(
//       CHECK:   arith.mulf %{{[^ ]*}}, %{{[^ ]*}} : f32
//  CHECK-NEXT:   arith.cmpf olt, {{.*}} {layer = "head", owner = "body"} : f32
func.func @attributes(%a: tensor<f32>, %out: tensor<i1>) -> tensor<i1> {
  %r = linalg.map ins(%a : tensor<f32>) outs(%out : tensor<i1>) {layer = "head", owner = "map", predicate = 1}
      (%x: f32, %old: i1) {
    %square = arith.mulf %x, %x : f32
    %less = arith.cmpf olt, %square, %x {owner = "body"} : f32
    linalg.yield %less : i1
  }
  return %r : tensor<i1>
}

// CHECK-LABEL: @table_that_is_not_small(
//       CHECK:   %[[TABLE:.*]] = tensor.from_elements {{.*}} : tensor<3xf32>
//   CHECK-NOT:   arith.select
//       CHECK:   tensor.extract %[[TABLE]]
// args: _; _; dense<1>; _
func.func @table_that_is_not_small(%x: f32, %y: f32, %at: tensor<i32>, %out: tensor<f32>) -> tensor<f32> {
  %table = tensor.from_elements %x, %y, %x : tensor<3xf32>
  %r = linalg.map ins(%at : tensor<i32>) outs(%out : tensor<f32>) (%i: i32, %old: f32) {
    %index = arith.index_cast %i : i32 to index
    %entry = tensor.extract %table[%index] : tensor<3xf32>
    linalg.yield %entry : f32
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: @allocation_and_rank(
//       CHECK:   scf.for {{.*}} -> (f32, index)
//  CHECK-NEXT:     arith.addf
//  CHECK-NEXT:     arith.constant 2 : index
//  CHECK-NEXT:     scf.yield
// args: _; 3
func.func @allocation_and_rank(%a: tensor<1x1xf32>, %n: index) -> (tensor<1x1xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %k = %c0) -> (tensor<1x1xf32>, index) {
    %new = bufferization.alloc_tensor() : tensor<1x1xf32>
    %q = linalg.add ins(%p, %a : tensor<1x1xf32>, tensor<1x1xf32>) outs(%new : tensor<1x1xf32>) -> tensor<1x1xf32>
    %rank = tensor.rank %q : tensor<1x1xf32>
    scf.yield %q, %rank : tensor<1x1xf32>, index
  }
  return %r#0, %r#1 : tensor<1x1xf32>, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
