// Structured ops unroll into their bodies.

// RUN: scalpel-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s --implicit-check-not=linalg. --implicit-check-not=tensor.empty < %t
// RUN: %same-results %s %t

#point = affine_map<() -> ()>
#each = affine_map<(i) -> (i)>

// CHECK-LABEL: @unread_init(
// CHECK-SAME:    %[[A:[a-z0-9]+]]: tensor<f32>
// CHECK-NEXT:    %[[X:.+]] = tensor.extract %[[A]][]
// CHECK-NEXT:    %[[Y:.+]] = arith.mulf %[[X]], %[[X]] fastmath<nnan> : f32
// CHECK-NEXT:    tensor.from_elements %[[Y]]
func.func @unread_init(%a: tensor<f32>, %out: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [#point, #point], iterator_types = []}
      ins(%a : tensor<f32>) outs(%out : tensor<f32>) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.mulf %x, %x fastmath<nnan> : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @named
func.func @named(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %bias: f32, %start: tensor<2xf32>) -> tensor<2x2xf32> {
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%bias : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %m = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %t = linalg.transpose ins(%m : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) permutation = [1, 0]
  %q = linalg.map { arith.subf } ins(%t, %m : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e : tensor<2x2xf32>)
  %s = linalg.reduce { arith.addf } ins(%q : tensor<2x2xf32>) outs(%start : tensor<2xf32>) dimensions = [0]
  %r = linalg.broadcast ins(%s : tensor<2xf32>) outs(%e : tensor<2x2xf32>) dimensions = [1]
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @windows
func.func @windows(%image: tensor<1x7x1xf32>, %filter: tensor<2x1x1xf32>, %out: tensor<1x3x1xf32>)
    -> (tensor<1x3x1xf32>, tensor<1x3x1xf32>) {
  %c = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%image, %filter : tensor<1x7x1xf32>, tensor<2x1x1xf32>) outs(%out : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  %window = tensor.empty() : tensor<3xf32>
  %p = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%image, %window : tensor<1x7x1xf32>, tensor<3xf32>) outs(%out : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %c, %p : tensor<1x3x1xf32>, tensor<1x3x1xf32>
}

// The body ignores the init, but the elements off the diagonal come from it.
// Stock bufferization leaves them uninitialized, so the original is not run.
// CHECK-LABEL: @partial_write(
// CHECK-SAME:    %[[X:[a-z0-9]+]]: f32
// CHECK:         %[[ABOVE:.+]] = tensor.extract %{{.*}}[%c0, %c1]
// CHECK:         %[[BELOW:.+]] = tensor.extract %{{.*}}[%c1, %c0]
// CHECK:         tensor.from_elements %[[X]], %[[ABOVE]], %[[BELOW]], %[[X]]
// args: none
func.func @partial_write(%out: tensor<2x2xf32>, %x: f32) -> tensor<2x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%out : tensor<2x2xf32>) {
  ^bb0(%unused: f32):
    linalg.yield %x : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @divided_indices
func.func @divided_indices(%a: tensor<2x3xi32>, %out: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 3, i mod 3)>, #each], iterator_types = ["parallel"]}
      ins(%a : tensor<2x3xi32>) outs(%out : tensor<6xi32>) {
  ^bb0(%x: i32, %old: i32):
    %y = arith.subi %x, %old : i32
    linalg.yield %y : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// Side effects happen once for each iteration, in order.
// CHECK-LABEL: @effects
// CHECK-COUNT-3: memref.store
// CHECK-NOT:     memref.store
func.func @effects(%a: tensor<3xi32>, %cell: memref<i32>) {
  linalg.generic {indexing_maps = [#each], iterator_types = ["reduction"]} ins(%a : tensor<3xi32>) {
  ^bb0(%x: i32):
    %old = memref.load %cell[] : memref<i32>
    %new = arith.subi %x, %old : i32
    memref.store %new, %cell[] : memref<i32>
    linalg.yield
  }
  return
}

// An index that follows from linalg.index needs no select.
// CHECK-LABEL: @reverse
// CHECK-NOT:     arith.s
// CHECK:         %[[FIRST:.+]] = tensor.extract
// CHECK:         %[[SECOND:.+]] = tensor.extract
// CHECK:         %[[THIRD:.+]] = tensor.extract
// CHECK-NOT:     arith.s
// CHECK:         tensor.from_elements %[[THIRD]], %[[SECOND]], %[[FIRST]]
func.func @reverse(%a: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<3xf32>
  %r = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%e : tensor<3xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %size = tensor.dim %a, %c0 : tensor<3xf32>
    %left = arith.subi %size, %i : index
    %j = affine.apply affine_map<(d) -> (d - 1)>(%left)
    %x = tensor.extract %a[%j] : tensor<3xf32>
    linalg.yield %x : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @gather
// CHECK-COUNT-4: arith.select
// args: _; dense<[2, 0]>
// args: _; dense<[1, 1]>
func.func @gather(%table: tensor<3xf32>, %at: tensor<2xindex>) -> tensor<2xf32> {
  %e = tensor.empty() : tensor<2xf32>
  %r = linalg.map ins(%at : tensor<2xindex>) outs(%e : tensor<2xf32>) (%i: index, %unused: f32) {
    %x = tensor.extract %table[%i] : tensor<3xf32>
    linalg.yield %x : f32
  }
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @nested
// CHECK-NOT:     tensor.splat
// CHECK-COUNT-6: arith.mulf
func.func @nested(%a: tensor<2xf32>, %b: tensor<3xf32>, %start: tensor<f32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%a : tensor<2xf32>) {
  ^bb0(%x: f32):
    %same = tensor.splat %x : tensor<3xf32>
    %dot = linalg.dot ins(%same, %b : tensor<3xf32>, tensor<3xf32>) outs(%start : tensor<f32>) -> tensor<f32>
    %y = tensor.extract %dot[] : tensor<f32>
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets {max_elements = 8} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
