// RUN: scalpel-opt %s --entry=bubble_all -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// Proofs that need an offset, a size or a step not to be negative, and offsets put together from bits.

// CHECK-LABEL: func @rest_of_row_unsigned(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, %{{.*}}] [1, 1]
// args: _; 0
// args: _; 8
// args: _; 23
func.func @rest_of_row_unsigned(%a: tensor<4x6xf32>, %o: index) -> tensor<?xf32> {
  %c6 = arith.constant 6 : index
  %column = arith.remui %o, %c6 : index
  %n = arith.subi %c6, %column : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @rest_of_row_signed(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, %{{.*}}] [1, 1]
// args: _; -1
// args: _; 9
func.func @rest_of_row_signed(%a: tensor<4x6xf32>, %i: index) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %o = arith.addi %i, %c4 : index
  %column = arith.remsi %o, %c6 : index
  %rest = arith.subi %c6, %column : index
  %n = arith.minsi %rest, %c4 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @rest_of_dynamic_row(
// CHECK: extract_slice %arg0
// args: 4x5; 7
// args: 3x1; 2
func.func @rest_of_dynamic_row(%a: tensor<?x?xf32>, %o: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %row = tensor.dim %a, %c1 : tensor<?x?xf32>
  %column = arith.remui %o, %row : index
  %n = arith.subi %row, %column : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// At -1 the remainder is -1, and the slice takes 7 elements from 5.
// CHECK-LABEL: func @remainder_of_what_may_be_negative(
// CHECK: extract_slice %collapsed
// args: _; -1
func.func @remainder_of_what_may_be_negative(%a: tensor<4x6xf32>, %i: index) -> tensor<?xf32> {
  %c6 = arith.constant 6 : index
  %o = affine.apply affine_map<(i) -> (i + 6)>(%i)
  %column = arith.remsi %i, %c6 : index
  %n = arith.subi %c6, %column : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[%o] [%n] [1] : tensor<24xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// CHECK-LABEL: func @two_dynamic_rows_a_trip(
// CHECK: extract_slice %arg0[%{{.*}}, 0]
// args: 5x3
// args: 0x2
func.func @two_dynamic_rows_a_trip(%a: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %end = tensor.dim %c, %c0 : tensor<?xf32>
  %row = tensor.dim %a, %c1 : tensor<?x?xf32>
  %step = arith.muli %row, %c2 : index
  %r = scf.for %i = %c0 to %end step %step iter_args(%all = %c) -> tensor<?xf32> {
    %n = affine.min affine_map<(i, end, step) -> (step, end - i)>(%i, %end, %step)
    %s = tensor.extract_slice %c[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    %t = arith.negf %s : tensor<?xf32>
    %next = tensor.insert_slice %t into %all[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @bits(
// CHECK: extract_slice %arg0[%{{.*}}, 4] [1, 4] [1, 1]
// CHECK: extract_slice %collapsed
// args: _; 1
// args: _; 3
func.func @bits(%a: tensor<4x8xf32>, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c13 = arith.constant 13 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %row = arith.shli %i, %c3 : index
  %filled = arith.ori %row, %c4 : index
  %s = tensor.extract_slice %c[%filled] [4] [1] : tensor<32xf32> to tensor<4xf32>
  %flipped = arith.xori %row, %c13 : index
  %t = tensor.extract_slice %c[%flipped] [4] [1] : tensor<32xf32> to tensor<4xf32>
  return %s, %t : tensor<4xf32>, tensor<4xf32>
}
