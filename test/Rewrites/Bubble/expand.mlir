// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// Dynamic slices of expands. every-static-slice.test has the static ones.

// CHECK-LABEL: func @whole_rows(
// CHECK-NOT: affine.min
// CHECK: extract_slice %arg0[0, %{{.*}}] [3, %{{.*}}] [1, 1]
// CHECK-NEXT: output_shape [3, %arg2, 5]
// args: _; 1; 2
// args: _; 4; 0
func.func @whole_rows(%a: tensor<3x20xf32>, %i: index, %n: index) -> tensor<3x?x5xf32> {
  %e = tensor.expand_shape %a [[0], [1, 2]] output_shape [3, 4, 5] : tensor<3x20xf32> into tensor<3x4x5xf32>
  %s = tensor.extract_slice %e[0, %i, 0] [3, %n, 5] [1, 1, 1] {target} : tensor<3x4x5xf32> to tensor<3x?x5xf32>
  return %s : tensor<3x?x5xf32>
}

// Empty and after the last row, it would start beyond the source.
// CHECK-LABEL: func @column(
// CHECK: affine.min affine_map<(d0) -> (d0, 20)>
// CHECK: extract_slice %arg0[0, %{{.*}}] [3, %arg2] [1, 5]
// CHECK-NEXT: into tensor<3x?xf32>
// args: _; 1; 3
// args: _; 4; 0
func.func @column(%a: tensor<3x20xf32>, %i: index, %n: index) -> tensor<3x?xf32> {
  %e = tensor.expand_shape %a [[0], [1, 2]] output_shape [3, 4, 5] : tensor<3x20xf32> into tensor<3x4x5xf32>
  %s = tensor.extract_slice %e[0, %i, 4] [3, %n, 1] [1, 1, 1] {target} : tensor<3x4x5xf32> to tensor<3x?xf32>
  return %s : tensor<3x?xf32>
}

// CHECK-LABEL: func @group_is_dropped(
// CHECK: extract_slice %arg0[%arg1, 6] [1, 3] [1, 1]
// CHECK-NEXT: tensor.expand_shape
// CHECK-NEXT: tensor<1x1x3xf32> into tensor<3xf32>
// args: _; 2
func.func @group_is_dropped(%a: tensor<3x20xf32>, %i: index) -> tensor<3xf32> {
  %e = tensor.expand_shape %a [[0], [1, 2]] output_shape [3, 4, 5] : tensor<3x20xf32> into tensor<3x4x5xf32>
  %s = tensor.extract_slice %e[%i, 1, 1] [1, 1, 3] [1, 1, 1] {target} : tensor<3x4x5xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// MLIR could not lower an expand into ?x?.
// CHECK-LABEL: func @two_dynamic_sizes(
// CHECK: extract_slice %arg0[%arg1] [%{{.*}}] [1]
// CHECK: tensor.reshape
// args: 12; 3; 2
func.func @two_dynamic_sizes(%a: tensor<?xf32>, %row: index, %n: index) -> tensor<?x?xf32> {
  %e = tensor.expand_shape %a [[0, 1]] output_shape [4, %row] : tensor<?xf32> into tensor<4x?xf32>
  %s = tensor.extract_slice %e[1, 0] [%n, %row] [1, 1] {target} : tensor<4x?xf32> to tensor<?x?xf32>
  return %s : tensor<?x?xf32>
}

// CHECK-LABEL: func @rank_zero(
// CHECK: extract_slice %arg0[] [] []
// CHECK-NEXT: tensor<f32> into tensor<1xf32>
func.func @rank_zero(%a: tensor<f32>) -> tensor<1xf32> {
  %e = tensor.expand_shape %a [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %s = tensor.extract_slice %e[0, 0] [1, 1] [1, 1] {target} : tensor<1x1xf32> to tensor<1xf32>
  return %s : tensor<1xf32>
}

// CHECK-LABEL: func @down_to_rank_zero_again(
// CHECK-NEXT: extract_slice %arg0[] [] []
func.func @down_to_rank_zero_again(%a: tensor<f32>) -> tensor<f32> {
  %e = tensor.expand_shape %a [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %s = tensor.extract_slice %e[0, 0] [1, 1] [1, 1] {target} : tensor<1x1xf32> to tensor<f32>
  return %s : tensor<f32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}
