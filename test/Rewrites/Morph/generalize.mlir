// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @attributes
//       CHECK: linalg.generic
//  CHECK-SAME:   (d0, d1 * 3 + d3 * 2, d4)
//  CHECK-SAME:   attrs = {stage = 7 : i64, target} {
func.func @attributes(%a: tensor<1x9x2xf32>, %w: tensor<2x2x3xf32>, %c: tensor<1x3x3xf32>) -> tensor<1x3x3xf32> {
  %r = linalg.conv_1d_nwc_wcf {target, stage = 7, strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %w : tensor<1x9x2xf32>, tensor<2x2x3xf32>) outs(%c : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  return %r : tensor<1x3x3xf32>
}

// CHECK-LABEL: @map_reads_its_init
//       CHECK: linalg.generic
//  CHECK-NEXT: ^bb0(%[[X:.+]]: f32, %[[OLD:.+]]: f32):
//  CHECK-NEXT:   arith.subf %[[OLD]], %[[X]] fastmath<nnan>
func.func @map_reads_its_init(%a: memref<3xf32>, %c: memref<3xf32>) {
  linalg.map ins(%a : memref<3xf32>) outs(%c : memref<3xf32>) {target}
    (%x: f32, %old: f32) {
      %v = arith.subf %old, %x fastmath<nnan> : f32
      linalg.yield %v : f32
    }
  return
}

// A generic target and an op that is no target stay.
// CHECK-LABEL: @categories
//       CHECK: linalg.generic {{.*}} iterator_types = ["reduction"]
//       CHECK:   arith.extui
//       CHECK: linalg.generic {{.*}} iterator_types = []
//       CHECK:   arith.maxui
//       CHECK: linalg.generic {doc = "stays"
//       CHECK: linalg.add
func.func @categories(%a: tensor<4xi8>, %c: tensor<i32>) -> tensor<i32> {
  %0 = linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
      {target, cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : tensor<4xi8>, tensor<4xi8>) outs(%c : tensor<i32>) -> tensor<i32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> {target}
      ins(%0, %c : tensor<i32>, tensor<i32>) outs(%c : tensor<i32>) -> tensor<i32>
  %2 = linalg.generic {doc = "stays", indexing_maps = [affine_map<() -> ()>], iterator_types = [], target} outs(%1 : tensor<i32>) {
  ^bb0(%x: i32):
    linalg.yield %x : i32
  } -> tensor<i32>
  %3 = linalg.add ins(%0, %2 : tensor<i32>, tensor<i32>) outs(%c : tensor<i32>) -> tensor<i32>
  return %3 : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.generalize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
