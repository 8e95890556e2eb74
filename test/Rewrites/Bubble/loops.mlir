// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// Offsets that come from loops. every-tile-size.test has plain tiling.

// CHECK-LABEL: func @affine_for(
// CHECK: affine.for
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, 3] [1, 1]
func.func @affine_for(%a: tensor<4x6xf32>) -> memref<3xf32> {
  %out = memref.alloc() : memref<3xf32>
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  affine.for %i = 3 to 22 step 3 {
    %s = tensor.extract_slice %c[%i] [3] [1] {target} : tensor<24xf32> to tensor<3xf32>
    bufferization.materialize_in_destination %s in writable %out : (tensor<3xf32>, memref<3xf32>) -> ()
  }
  return %out : memref<3xf32>
}

// The product cannot wrap, since it is below the number of elements.
// CHECK-LABEL: func @rows_then_columns(
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}] [1, %{{.*}}] [1, 1]
// args: 3x6; 18
func.func @rows_then_columns(%a: tensor<?x6xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %rows = tensor.dim %a, %c0 : tensor<?x6xf32>
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %r = scf.forall (%i, %j) = (0, 0) to (%rows, 6) step (1, 4) shared_outs(%t = %out) -> tensor<?xf32> {
    %row = arith.muli %i, %c6 : index
    %o = arith.addi %row, %j : index
    %n = affine.min affine_map<(d0) -> (6 - d0, 4)>(%j)
    %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %t[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @threads_without_work(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, 6] [1, 1]
// args: 2x6; 12
// args: 0x6; 0
func.func @threads_without_work(%a: tensor<?x6xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %end = tensor.dim %c, %c0 : tensor<?xf32>
  %r = scf.forall (%i) in (3) shared_outs(%t = %out) -> tensor<?xf32> {
    %o = affine.min affine_map<(d0)[s0] -> (d0 * 12, s0)>(%i)[%end]
    %left = affine.min affine_map<(d0)[s0] -> (s0 - d0 * 12, 12)>(%i)[%end]
    %n = affine.max affine_map<(d0) -> (0, d0)>(%left)
    %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %t[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @bound_from_a_carried_tensor(
// CHECK: extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, 6] [1, 1]
// args: 3x6
func.func @bound_from_a_carried_tensor(%a: tensor<?x6xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c12 = arith.constant 12 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %end = tensor.dim %c, %c0 : tensor<?xf32>
  %out = tensor.empty(%end) : tensor<?xf32>
  %r = scf.for %i = %c0 to %end step %c12 iter_args(%t = %out) -> tensor<?xf32> {
    %length = tensor.dim %t, %c0 : tensor<?xf32>
    %n = affine.min affine_map<(d0, d1) -> (d1 - d0, 12)>(%i, %length)
    %s = tensor.extract_slice %c[%i] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
    %u = tensor.insert_slice %s into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %u : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @dynamic_rows_two_at_a_time(
// CHECK: tensor.dim %arg0
// CHECK: scf.for
// CHECK: extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, %{{.*}}] [1, 1]
// args: 5x3; 15
// args: 1x1; 1
func.func @dynamic_rows_two_at_a_time(%a: tensor<?x?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %end = tensor.dim %c, %c0 : tensor<?xf32>
  %row = tensor.dim %a, %c1 : tensor<?x?xf32>
  %step = affine.apply affine_map<(d0) -> (d0 * 2)>(%row)
  %r = scf.for %i = %c0 to %end step %step iter_args(%t = %out) -> tensor<?xf32> {
    %n = affine.min affine_map<(d0)[s0, s1] -> (s0 - d0, s1)>(%i)[%end, %step]
    %s = tensor.extract_slice %c[%i] [%n] [1] {target} : tensor<?xf32> to tensor<?xf32>
    %u = tensor.insert_slice %s into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %u : tensor<?xf32>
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
