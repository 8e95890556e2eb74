// RUN: scalpel-opt %s --transform-interpreter --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @carried_over(
// CHECK-NEXT: extract_slice %arg0[1, 0] [2, 6] [1, 1] {kept = 2 : i64, target} : tensor<4x6xf32, "a"> to tensor<2x6xf32, "a"> loc("slice")
// CHECK-NEXT: {kept = 1 : i64} : tensor<2x6xf32, "a"> into tensor<12xf32, "b"> loc("reshape")
// CHECK-NEXT: return
func.func @carried_over(%a: tensor<4x6xf32, "a">) -> tensor<12xf32, "b"> {
  %c = tensor.collapse_shape %a [[0, 1]] {kept = 1} : tensor<4x6xf32, "a"> into tensor<24xf32, "b"> loc("reshape")
  %s = tensor.extract_slice %c[6] [12] [1] {kept = 2, target} : tensor<24xf32, "b"> to tensor<12xf32, "b"> loc("slice")
  return %s : tensor<12xf32, "b">
}

// What only the reshape needed goes; what was dead before stays.
// CHECK-LABEL: func @dead_ops(
// CHECK-NEXT: arith.constant 7
// CHECK-NEXT: extract_slice %arg0[5] [5] [1]
// CHECK-NEXT: tensor.expand_shape
// CHECK-NEXT: return
func.func @dead_ops(%a: tensor<?xf32>) -> tensor<1x5xf32> {
  %unused = arith.constant 7 : index
  %c0 = arith.constant 0 : index
  %length = tensor.dim %a, %c0 : tensor<?xf32>
  %rows = affine.apply affine_map<(d0) -> (d0 floordiv 5)>(%length)
  %e = tensor.expand_shape %a [[0, 1]] output_shape [%rows, 5] : tensor<?xf32> into tensor<?x5xf32>
  %s = tensor.extract_slice %e[1, 0] [1, 5] [1, 1] {target} : tensor<?x5xf32> to tensor<1x5xf32>
  return %s : tensor<1x5xf32>
}

// As a static offset it would not verify.
// CHECK-LABEL: func @out_of_bounds_if_reached(
// CHECK: %[[ROW:.*]] = arith.constant 5
// CHECK: extract_slice %arg0[%[[ROW]], 0] [1, 6]
func.func @out_of_bounds_if_reached(%a: tensor<4x6xf32>) -> tensor<6xf32> {
  %o = arith.constant 30 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// The verifier would reject a static offset into a dim of 0.
// CHECK-LABEL: func @static_zero(
// CHECK: %[[ZERO:.*]] = arith.constant 0
// CHECK: extract_slice %arg0[0, %[[ZERO]]] [0, 0] [1, 1]
func.func @static_zero(%a: tensor<?x0xf32>) -> tensor<0xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %s = tensor.extract_slice %c[0] [0] [1] {target} : tensor<?xf32> to tensor<0xf32>
  return %s : tensor<0xf32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}
