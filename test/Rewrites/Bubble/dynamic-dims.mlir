// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// Groups whose inner dims are dynamic, and may be 0.

// The element proves that no dim is 0.
// CHECK-LABEL: func @one_element(
// CHECK-NOT: arith.maxsi
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}, %{{.*}}] [1, 1, 1]
// args: 3x2x5; 17
func.func @one_element(%a: tensor<?x?x?xf32>, %o: index) -> tensor<f32> {
  %c = tensor.collapse_shape %a [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  %s = tensor.extract_slice %c[%o] [1] [1] {target} : tensor<?xf32> to tensor<f32>
  return %s : tensor<f32>
}

// CHECK-LABEL: func @one_or_none(
// CHECK: arith.maxsi
// CHECK: extract_slice %arg0[
// args: 3x2; 5; 1
// args: 3x2; 6; 0
// args: 3x0; 0; 0
// args: 0x2; 0; 0
func.func @one_or_none(%a: tensor<?x?xf32>, %o: index, %i: index) -> tensor<?xf32> {
  %n = affine.min affine_map<(d0) -> (d0, 1)>(%i)
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// If rows are empty, those three need not exist.
// CHECK-LABEL: func @rows_two_to_four(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, %{{.*}}] [1, 1]
// args: 5x2
// args: 1x0
func.func @rows_two_to_four(%a: tensor<?x?xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %row = tensor.dim %a, %c1 : tensor<?x?xf32>
  %o = affine.apply affine_map<(d0) -> (d0 * 2)>(%row)
  %n = affine.apply affine_map<(d0) -> (d0 * 3)>(%row)
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @rows_of_zero_or_one(
// CHECK: extract_slice %{{.*}}[0, 0, 0] [%{{.*}}, %{{.*}}, 2] [1, 1, 1] {target}
// args: _; 1; 2
// args: _; 0; 0
func.func @rows_of_zero_or_one(%a: tensor<6x1x2xf32>, %i: index, %rows: index) -> tensor<?xf32> {
  %middle = affine.apply affine_map<(d0) -> (d0 mod 2)>(%i)
  %n = affine.apply affine_map<(d0) -> (d0 * 2)>(%rows)
  %w = tensor.extract_slice %a[0, 0, 0] [6, %middle, 2] [1, 1, 1] : tensor<6x1x2xf32> to tensor<6x?x2xf32>
  %c = tensor.collapse_shape %w [[0, 1, 2]] : tensor<6x?x2xf32> into tensor<?xf32>
  %s = tensor.extract_slice %c[0] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// The start of a row is below the number of elements, so it has not wrapped.
// CHECK-LABEL: func @each_row(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, %{{.*}}] [1, 1] {target}
// args: 3x5; 5
// args: 3x0; 0
func.func @each_row(%a: tensor<?x?xf32>, %start: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %row = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%sum = %start) -> tensor<?xf32> {
    %o = arith.muli %i, %row : index
    %s = tensor.extract_slice %c[%o] [%row] [1] {target} : tensor<?xf32> to tensor<?xf32>
    %more = arith.addf %sum, %s : tensor<?xf32>
    scf.yield %more : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}
