// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// Offsets that arith and affine ops compute.

// If the sum wrapped it would be negative, so out of bounds.
// CHECK-LABEL: func @no_signed_wrap(
// CHECK: extract_slice %arg0[%{{.*}}, 3] [1, 3] [1, 1]
// args: _; 0
// args: _; 3
func.func @no_signed_wrap(%a: tensor<4x6xf32>, %i: index) -> tensor<3xf32> {
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %row = arith.muli %i, %c6 overflow<nsw> : index
  %o = arith.addi %row, %c3 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [3] [1] {target} : tensor<24xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// CHECK-LABEL: func @no_unsigned_wrap(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [1, 6] [1, 1]
// args: _; 2
func.func @no_unsigned_wrap(%a: tensor<4x6xf32>, %i: index) -> tensor<6xf32> {
  %c6 = arith.constant 6 : index
  %o = arith.muli %c6, %i overflow<nuw> : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// CHECK-LABEL: func @bounded_factor(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, 3] [1, 1]
// args: _; 5
func.func @bounded_factor(%a: tensor<4x6xf32>, %i: i32) -> tensor<3xf32> {
  %c3 = arith.constant 3 : index
  %wide = arith.index_cast %i : i32 to index
  %o = arith.muli %wide, %c3 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [3] [1] {target} : tensor<24xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// CHECK-LABEL: func @shift(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, 2] [1, 1]
// args: _; 11
func.func @shift(%a: tensor<4x6xf32>, %i: index) -> tensor<2xf32> {
  %c1 = arith.constant 1 : index
  %o = arith.shli %i, %c1 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [2] [1] {target} : tensor<24xf32> to tensor<2xf32>
  return %s : tensor<2xf32>
}

// CHECK-LABEL: func @minus_remsi(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [1, 6] [1, 1]
// args: _; 23
// args: _; 5
func.func @minus_remsi(%a: tensor<4x6xf32>, %i: index) -> tensor<6xf32> {
  %c6 = arith.constant 6 : index
  %rest = arith.remsi %i, %c6 : index
  %o = arith.subi %i, %rest : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// CHECK-LABEL: func @minus_remui(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [1, 6] [1, 1]
// args: _; 23
// args: _; 5
func.func @minus_remui(%a: tensor<4x6xf32>, %i: index) -> tensor<6xf32> {
  %c6 = arith.constant 6 : index
  %rest = arith.remui %i, %c6 : index
  %o = arith.subi %i, %rest : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// CHECK-LABEL: func @rounded_up(
// CHECK: extract_slice %arg0[0, %{{.*}}] [1, 3] [1, 1]
// args: _; 7
func.func @rounded_up(%a: tensor<4x6xf32>, %i: index) -> tensor<3xf32> {
  %c3 = arith.constant 3 : index
  %j = arith.minui %i, %c3 : index
  %k = arith.ceildivsi %j, %c3 : index
  %o = arith.muli %k, %c3 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [3] [1] {target} : tensor<24xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// CHECK-LABEL: func @masked(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [1, 6] [1, 1]
// args: _; 6
func.func @masked(%a: tensor<4x6xf32>, %i: index) -> tensor<6xf32> {
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %j = arith.andi %i, %c3 : index
  %o = arith.muli %j, %c6 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// CHECK-LABEL: func @selected(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [1, 6] [1, 1]
// args: _; true
// args: _; false
func.func @selected(%a: tensor<4x6xf32>, %b: i1) -> tensor<6xf32> {
  %c6 = arith.constant 6 : index
  %c18 = arith.constant 18 : index
  %o = arith.select %b, %c6, %c18 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// CHECK-LABEL: func @linearized(
// CHECK: extract_slice %arg0[%{{.*}}, 2] [1, 4] [1, 1]
// args: _; 2
func.func @linearized(%a: tensor<4x6xf32>, %i: index) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %o = affine.linearize_index [%i, %c2] by (4, 6) : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [4] [1] {target} : tensor<24xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}

// CHECK-LABEL: func @to_the_end_of_the_row(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, %{{.*}}] [1, 1]
// args: _; 4
// args: _; 13
func.func @to_the_end_of_the_row(%a: tensor<4x6xf32>, %o: index) -> tensor<?xf32> {
  %n = affine.min affine_map<(d0) -> (4, 6 - d0 mod 6)>(%o)
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// In bounds, a slice cannot leave the last row.
// CHECK-LABEL: func @in_the_last_row(
// CHECK: extract_slice %arg0[3, 1] [%{{.*}}, %arg1] [1, 1]
// args: _; 5
// args: _; 0
func.func @in_the_last_row(%a: tensor<4x6xf32>, %n: index) -> tensor<?xf32> {
  %o = arith.constant 19 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @everything(
// CHECK: extract_slice %arg0[0, 0] [4, 6] [1, 1]
// args: _; 0
func.func @everything(%a: tensor<4x6xf32>, %o: index) -> tensor<24xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [24] [1] {target} : tensor<24xf32> to tensor<24xf32>
  return %s : tensor<24xf32>
}

// CHECK-LABEL: func @empty_at_the_end(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [%{{.*}}, 1] [1, 1]
// args: _; 24; 0
// args: _; 23; 1
func.func @empty_at_the_end(%a: tensor<4x6xf32>, %o: index, %i: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %n = arith.minui %i, %c1 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @column(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [%arg2, 1] [1, 1]
// args: _; 5; 4
// args: _; 8; 2
func.func @column(%a: tensor<4x6xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [6] {target} : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @broadcast(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [7, 1] [0, 1]
// args: _; 13
func.func @broadcast(%a: tensor<4x6xf32>, %o: index) -> tensor<7xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [7] [0] {target} : tensor<24xf32> to tensor<7xf32>
  return %s : tensor<7xf32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}
