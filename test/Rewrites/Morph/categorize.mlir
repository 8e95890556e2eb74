// RUN: scalpel-opt %s --transform-interpreter --split-input-file --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @transposed_minus_broadcast(
//       CHECK: elementwise_kind<sub>
//  CHECK-SAME: [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>]
//  CHECK-SAME: ins(%arg1, %arg0
func.func @transposed_minus_broadcast(%B: tensor<5x3xf32>, %A: tensor<3xf32>, %C: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(j, i) -> (j, i)>, affine_map<(j, i) -> (i)>, affine_map<(j, i) -> (i, j)>]}
      ins(%B, %A : tensor<5x3xf32>, tensor<3xf32>) outs(%C : tensor<3x5xf32>) {
  ^bb0(%b: f32, %a: f32, %c: f32):
    %t = arith.subf %a, %b : f32
    linalg.yield %t : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK-LABEL: @select_with_a_scalar_arm(
//       CHECK: elementwise_kind<select>
//  CHECK-SAME: ins(%arg1, %arg3, %arg0
func.func @select_with_a_scalar_arm(%A: memref<3x5xf32>, %ON: memref<3x5xi1>, %C: memref<3x5xf32>, %k: f32) {
  linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A, %ON : memref<3x5xf32>, memref<3x5xi1>) outs(%C : memref<3x5xf32>) {
  ^bb0(%a: f32, %on: i1, %c: f32):
    %t = arith.select %on, %k, %a : f32
    linalg.yield %t : f32
  }
  return
}

// CHECK-LABEL: @rank_0(
//       CHECK: elementwise_kind<square>
func.func @rank_0(%A: tensor<f32>, %C: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {target, iterator_types = [],
      indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>]}
      ins(%A : tensor<f32>) outs(%C : tensor<f32>) {
  ^bb0(%a: f32, %c: f32):
    %t = arith.mulf %a, %a : f32
    linalg.yield %t : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @two_contracted_loops(
//       CHECK: linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d0, d2)>
// args: 2x3x4; 4x3; 2
func.func @two_contracted_loops(%A: tensor<?x?x?xf32>, %B: tensor<?x?xf32>, %C: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {target, iterator_types = ["reduction", "parallel", "reduction"],
      indexing_maps = [affine_map<(k, m, l) -> (m, k, l)>, affine_map<(k, m, l) -> (l, k)>, affine_map<(k, m, l) -> (m)>]}
      ins(%A, %B : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%C : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// The bodies sign-extend, whatever the attributes say.
// CHECK-LABEL: @ignored_casts(
// CHECK-COUNT-2: linalg.contract {{.*}}] {target} ins
func.func @ignored_casts(%a: tensor<2x3x3xi8>, %m: tensor<3x3xi8>, %v: tensor<3xi8>, %c: tensor<3x3xi32>, %d: tensor<3xi32>)
    -> (tensor<3x3xi32>, tensor<3xi32>) {
  %0 = linalg.batch_reduce_matmul {target, cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : tensor<2x3x3xi8>, tensor<2x3x3xi8>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>
  %1 = linalg.matvec {target, cast = #linalg.type_fn<cast_unsigned>}
      ins(%m, %v : tensor<3x3xi8>, tensor<3xi8>) outs(%d : tensor<3xi32>) -> tensor<3xi32>
  return %0, %1 : tensor<3x3xi32>, tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.categorize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
