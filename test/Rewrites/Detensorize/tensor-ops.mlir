// Tensor ops, elementwise ops and constants.

// RUN: scalpel-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @elementwise
// CHECK-COUNT-2: arith.cmpi ult, {{.*}} {mine} : i32
// CHECK-COUNT-2: arith.addui_extended {{.*}} : i32, i1
// CHECK-COUNT-4: arith.select {{.*}} : i32
// CHECK-NOT:     arith.{{.*}}tensor<
func.func @elementwise(%a: tensor<2xi32>, %flag: i1) -> (tensor<2xi32>, tensor<2xi1>) {
  %limit = arith.constant dense<[3, -2]> : tensor<2xi32>
  %below = arith.cmpi ult, %a, %limit {mine} : tensor<2xi32>
  %sum, %carry = arith.addui_extended %a, %limit : tensor<2xi32>, tensor<2xi1>
  %each = arith.select %below, %sum, %a : tensor<2xi1>, tensor<2xi32>
  %all = arith.select %flag, %each, %limit : tensor<2xi32>
  return %all, %carry : tensor<2xi32>, tensor<2xi1>
}

// CHECK-LABEL: @rearrange(
// CHECK-SAME:    %[[X:[a-z0-9]+]]: f32, %[[Y:[a-z0-9]+]]: f32, %[[Z:[a-z0-9]+]]: f32
// CHECK-NEXT:    tensor.from_elements %[[X]], %[[Y]], %[[Z]], %[[Z]], %[[Z]], %[[Y]] : tensor<3x2xf32>
// CHECK-NEXT:    return
func.func @rearrange(%x: f32, %y: f32, %z: f32) -> tensor<3x2xf32> {
  %row = tensor.from_elements %x, %y, %z, %x : tensor<4xf32>
  %square = tensor.expand_shape %row [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %column = tensor.splat %z : tensor<2x1xf32>
  %wide = tensor.concat dim(1) %square, %column : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %wide [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %part = tensor.extract_slice %flat[3] [2] [-2] : tensor<6xf32> to tensor<2xf32>
  %new = tensor.insert_slice %part into %wide[1, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<2x3xf32>
  %shape = arith.constant dense<[3, 2]> : tensor<2xindex>
  %tall = tensor.reshape %new(%shape) : (tensor<2x3xf32>, tensor<2xindex>) -> tensor<3x2xf32>
  %same = tensor.cast %tall : tensor<3x2xf32> to tensor<3x2xf32>
  return %same : tensor<3x2xf32>
}

// CHECK-LABEL: @computed_indices
// CHECK-NOT:     tensor.{{insert|dim}}
// CHECK:         arith.select
// CHECK-NOT:     tensor.{{insert|dim|extract}}
// args: _; 0; 0; 9.0
// args: _; 1; 2; 9.0
// args: _; 1; 0; 9.0
// args: _; 0; 1; 9.0
func.func @computed_indices(%a: tensor<2x3xf32>, %i: index, %j: index, %x: f32) -> (tensor<2x3xf32>, f32, f32, index) {
  %c1 = arith.constant 1 : index
  %new = tensor.insert %x into %a[%i, %j] : tensor<2x3xf32>
  %in_row = tensor.extract %new[%c1, %j] : tensor<2x3xf32>
  %in_column = tensor.extract %new[%i, %c1] : tensor<2x3xf32>
  %size = tensor.dim %new, %i : tensor<2x3xf32>
  return %new, %in_row, %in_column, %size : tensor<2x3xf32>, f32, f32, index
}

// CHECK-LABEL: @out_of_range_but_never_run
// CHECK:         scf.if
// CHECK-NOT:     tensor.
// CHECK:         return
// args: false; _
func.func @out_of_range_but_never_run(%never: i1, %x: f32) -> f32 {
  %far = arith.constant 9223372036854775807 : index
  %negative = arith.constant -1 : index
  %r = scf.if %never -> f32 {
    %t = tensor.splat %x : tensor<2x2xf32>
    %u = tensor.insert %x into %t[%far, %negative] : tensor<2x2xf32>
    %i = tensor.dim %u, %far : tensor<2x2xf32>
    %y = tensor.extract %u[%i, %far] : tensor<2x2xf32>
    scf.yield %y : f32
  } else {
    scf.yield %x : f32
  }
  return %r : f32
}

// CHECK-LABEL: @unused_literals
// CHECK-NEXT:    arith.constant dense<1> : tensor<7xi32>
// CHECK-NEXT:    arith.constant 1 : i32
// CHECK-NEXT:    return
func.func @unused_literals(%x: f32) {
  %small = arith.constant dense<1> : tensor<i32>
  %empty = tensor.empty() : tensor<2xf32>
  %splat = tensor.splat %x : tensor<2xf32>
  %big = arith.constant dense<1> : tensor<7xi32>
  %scalar = arith.constant 1 : i32
  return
}

// CHECK-LABEL: @empty_is_zero
// CHECK-NEXT:    arith.constant 0 : i32
// CHECK-NEXT:    complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32]
// CHECK-NEXT:    arith.constant dense<0.000000e+00> : vector<2xf16>
// CHECK-NEXT:    return
// args: none
func.func @empty_is_zero() -> (i32, complex<f32>, vector<2xf16>) {
  %a = tensor.empty() : tensor<i32>
  %b = tensor.empty() : tensor<complex<f32>>
  %c = tensor.empty() : tensor<vector<2xf16>>
  %x = tensor.extract %a[] : tensor<i32>
  %y = tensor.extract %b[] : tensor<complex<f32>>
  %z = tensor.extract %c[] : tensor<vector<2xf16>>
  return %x, %y, %z : i32, complex<f32>, vector<2xf16>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets {max_elements = 6} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
