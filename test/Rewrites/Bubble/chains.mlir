// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: func @three_reshapes(
// CHECK-NOT: _shape
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}, 0] [1, 1, 4] [1, 1, 1]
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: tensor.expand_shape
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: return
// args: 2x3x4; 1
func.func @three_reshapes(%a: tensor<2x3x4xf32>, %i: index) -> tensor<4xf32> {
  %c = tensor.collapse_shape %a [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %e = tensor.expand_shape %c [[0, 1, 2]] output_shape [6, 2, 2] : tensor<24xf32> into tensor<6x2x2xf32>
  %d = tensor.collapse_shape %e [[0, 1, 2]] : tensor<6x2x2xf32> into tensor<24xf32>
  %o = affine.apply affine_map<(d0) -> (d0 * 4)>(%i)
  %s = tensor.extract_slice %d[%o] [4] [1] {target} : tensor<24xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}

// A dim of the first collapse would keep it alive.
// CHECK-LABEL: func @dims_come_from_above(
// CHECK-NOT: _shape
// CHECK: extract_slice %arg0[%{{.*}}, %{{.*}}, %{{.*}}] [1, 1, 1]
// args: 2x3x4; 17
func.func @dims_come_from_above(%a: tensor<2x?x4xf32>, %o: index) -> tensor<1xf32> {
  %c = tensor.collapse_shape %a [[0], [1, 2]] : tensor<2x?x4xf32> into tensor<2x?xf32>
  %loose = tensor.cast %c : tensor<2x?xf32> to tensor<?x?xf32>
  %d = tensor.collapse_shape %loose [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %s = tensor.extract_slice %d[%o] [1] [1] {target} : tensor<?xf32> to tensor<1xf32>
  return %s : tensor<1xf32>
}

// CHECK-LABEL: func @casts(
// CHECK-NEXT: extract_slice %arg0[1, 0] [1, 6]
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: return
func.func @casts(%a: tensor<4x6xf32>) -> tensor<6xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %loose = tensor.cast %c : tensor<24xf32> to tensor<?xf32>
  %tight = tensor.cast %loose : tensor<?xf32> to tensor<24xf32>
  %s = tensor.extract_slice %tight[6] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return %s : tensor<6xf32>
}

// The inner slice reads a reshape once the outer one has moved.
// CHECK-LABEL: func @tile_of_a_tile(
// CHECK: scf.for
// CHECK: %[[TILE:.*]] = tensor.extract_slice %arg0[%{{.*}}, 0] [%{{.*}}, 6]
// CHECK: scf.for
// CHECK: extract_slice %[[TILE]][%{{.*}}, %{{.*}}] [1, 3]
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: tensor.cast
// args: 5x6; 30
func.func @tile_of_a_tile(%a: tensor<?x6xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %r = linalg.negf {consumer} ins(%c : tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @cycle(
// CHECK: extract_slice %{{.*}}[0, 0] [1, 2] [1, 1] {target}
// args: none
func.func @cycle() {
  return
^unreachable:
  %e = tensor.expand_shape %c [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %c = tensor.collapse_shape %e [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %d = tensor.collapse_shape %e [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %s = tensor.extract_slice %d[0] [2] [1] {target} : tensor<4xf32> to tensor<2xf32>
  return
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %consumer = transform.structured.match attributes {consumer} in %root : (!any) -> !any
    %big:2 = transform.structured.tile_using_for %consumer tile_sizes [12] : (!any) -> (!any, !any)
    %outer = transform.get_producer_of_operand %big#0[0] : (!any) -> !any
    %small:2 = transform.structured.tile_using_for %big#0 tile_sizes [3] : (!any) -> (!any, !any)
    %inner = transform.get_producer_of_operand %small#0[0] : (!any) -> !any
    %all = transform.merge_handles %slices, %outer, %inner : !any
    %r:2 = transform.scalpel.bubble_up_extract_slice %all : (!any) -> (!any, !any)
    transform.yield
  }
}
